import os
import random
import signal

import pytest

from minesweeper_core import Chord, Flag, Reveal, fixed_game, new_game
from minesweeper_core.cli.home import save_folder
from minesweeper_core.cli.playing import launch
from minesweeper_core.play.live.session import MovedOnError, Session
from minesweeper_core.play.played import Played
from minesweeper_core.play.study.moments import undone_moments
from minesweeper_core.play.study.recorded_games import from_history
from minesweeper_core.solver import analyze
from tests.players import cells, safe_cells

BOARD = "*.*.*."


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def folder():
    return save_folder()


@pytest.fixture
def session(folder, clock):
    return Session(fixed_game(BOARD), folder, clock=clock)


def results(folder):
    return [(game.figures.result, game.figures.helps) for game in folder.history.games()]


def test_every_click_is_kept_with_its_time_across_a_resume(session, folder, clock):
    session.chord(5, 0)
    assert folder.names() == []
    clock.now = 100
    session.reveal(1, 0)
    clock.now = 101.5
    session.reveal(1, 0)
    session.close()
    clock.now = 500
    saved = folder.load(session.name)
    session = Session.resume(saved, folder, clock)
    for act, x in [(session.toggle_flag, 2), (session.reveal, 3), (session.reveal, 5)]:
        clock.now += 1
        act(x, 0)
    session.reveal(0, 0)
    replay = from_history(folder, 1).replay
    assert [(click.milliseconds, click.button, click.action) for click in replay.clicks] == [
        (0, "middle", Chord(5, 0)),
        (0, "left", Reveal(1, 0)),
        (1500, "left", Reveal(1, 0)),
        (2500, "right", Flag(2, 0)),
        (3500, "left", Reveal(3, 0)),
        (4500, "left", Reveal(5, 0)),
    ]
    assert session.result.headline == "You won in 4.5 s."
    assert session.result.details == "3BV 3, 0.67 3BV/s, 6 clicks, efficiency 50%"


def test_a_loss_says_how_far_you_came(session, clock):
    session.reveal(1, 0)
    clock.now = 2
    session.reveal(2, 0)
    assert session.result.headline == "Lost after 2.0 s, 33% of the way."
    assert session.result.details == "3BV 1 of 3, 0.50 3BV/s, 2 clicks, efficiency 50%"
    session.undo()
    assert session.result is None


@pytest.mark.parametrize("seed", range(6))
def test_the_disk_follows_any_play(folder, seed):
    """After each move, the save is the game, and its replay plays through to the same moves."""
    rng = random.Random(seed)
    session = Session(new_game(5, 4, 4, seed=seed), folder, "any")
    for _ in range(50):
        act = rng.choice(["reveal", "reveal", "toggle_flag", "chord", "undo", "undo", "redo"])
        where = () if act in ("undo", "redo") else rng.choice(cells(session.game.spec))
        getattr(session, act)(*where)
        game = session.game
        if game.is_over:
            assert folder.names() == []
            continue
        saved = folder.load("any") if folder.names() else None
        if saved:
            assert (saved.game.history, saved.game.layout) == (game.history, game.layout)
            assert saved.played.events == session.played.events
        if game.layout:
            again = fixed_game(game.layout)
            for action in session.recorded().replay.actions:
                again.apply(action)
            assert again.history == game.history
        if saved and rng.random() < 0.2:
            if rng.random() < 0.5:  # Else it is as if killed.
                session.close()
            session = Session.resume(folder.load("any"), folder)
    assert len(folder.history.games()) <= 1


def test_a_pause_stops_the_timer_whatever_else_does(session, clock):
    session.reveal(1, 0)
    session.pause()
    session.attend(False)
    session.attend(True)
    clock.now = 50
    session.end_pause()
    clock.now = 53
    assert session.timer.seconds == 3


def test_only_help_during_play_counts_and_a_kill_does_not_hide_it(session, folder):
    session.odds()
    session.reveal(1, 0)
    session.reveal(0, 0)
    session.odds()
    session.undo()
    assert not folder.load(session.name).played.hints
    session.odds()
    assert folder.load(session.name).played.hints


def test_a_helped_loss_that_is_undone_and_won_is_one_game(session, folder):
    session.reveal(1, 0)
    session.reveal(2, 0)
    assert results(folder) == [("lost", ("board",))]
    session.undo()
    session.close()
    session = Session.resume(folder.load(session.name), folder)
    session.reveal(3, 0)
    session.reveal(5, 0)
    assert results(folder) == [("won", ("undo", "board"))]
    assert [standing.tally for standing in folder.history.standings()] == [(1, 1, 1, 1)]


def test_only_a_quicker_unhelped_win_is_a_new_best_and_no_undo_spoils_it(folder, clock):
    def win(seconds, **how):
        session = Session(new_game(5, 5, 12, seed=1), folder, None, Played(**how), clock=clock)
        session.reveal(0, 0)
        clock.now += seconds
        for cell in safe_cells(session.game.layout):
            session.reveal(*cell)
        new_best = session.result.new_best
        session.undo()
        session.give_up()
        return new_best

    assert [win(9), win(12), win(1, seeded=True), win(9), win(8)] == [1, 0, 0, 0, 1]
    assert folder.history.standings()[0].best_times == [8, 9, 9]


@pytest.mark.parametrize(
    ("name", "reveals", "restart", "stays"),
    [(None, 1, False, 1), (None, 1, True, 0), (None, 2, False, 1), ("dear", 1, True, 1)],
)
def test_only_starting_again_gives_a_game_up_and_never_a_named_one(
    folder, name, reveals, restart, stays
):
    session = Session(fixed_game(BOARD), folder, name)
    for x in (1, 3)[:reveals]:
        session.reveal(x, 0)
    session.leave_for(Session(fixed_game(BOARD), folder), restart=restart)
    session.close()
    assert len(folder.names()) == stays
    assert results(folder) == [("given_up", ("board",))] * (not stays)
    assert not list(folder.path.glob("*.journal"))


def test_a_game_that_never_began_is_not_kept(session, folder):
    session.toggle_flag(0, 0)
    session.give_up()
    assert (folder.names(), results(folder)) == ([], [])


def test_a_game_that_another_terminal_has_ended_takes_no_move(session, folder):
    session.reveal(1, 0)
    other = Session.resume(folder.load(session.name), folder)
    session.reveal(0, 0)
    with pytest.raises(MovedOnError):
        other.reveal(2, 0)
    other.give_up()
    assert (len(results(folder)), other.is_saved) == (1, False)
    assert other.take_notices() == ["the game that you were playing was ended elsewhere"]


@pytest.mark.skipif(not hasattr(signal, "SIGTSTP"), reason="Windows cannot suspend")
def test_ctrl_z_stops_the_timer_in_line_mode(session, clock, monkeypatch):
    from minesweeper_core.cli.playing import line_mode

    def suspended(number):
        assert (number, signal.getsignal(number)) == (signal.SIGTSTP, signal.SIG_DFL)
        clock.now += 1000

    def read():
        os.kill(os.getpid(), signal.SIGTSTP)
        clock.now += 2
        return "quit"

    session.reveal(1, 0)
    monkeypatch.setattr(signal, "raise_signal", suspended)
    monkeypatch.setattr(line_mode, "_read", read)
    before = signal.signal(signal.SIGTSTP, lambda *_: pytest.fail("nobody minds Ctrl-Z"))
    try:
        line_mode.play(session)
    finally:
        signal.signal(signal.SIGTSTP, before)
    assert (clock.now, session.timer.seconds) == (1002, 2)


def test_the_timer_waits_for_the_screen_to_come_up(session, clock, monkeypatch):
    def come_up(app):
        clock.now += 5

    session.reveal(1, 0)
    monkeypatch.setattr(launch, "is_full_screen", lambda plain: True)
    monkeypatch.setattr("minesweeper_core.cli.screen.app.MinesweeperApp.run", come_up)
    launch.run(session, plain=False)
    assert (clock.now, session.timer.seconds) == (5, 0)


def test_the_first_save_is_not_on_the_clock(session, clock, monkeypatch):
    def slow_disk(_):
        clock.now += 1

    monkeypatch.setattr(os, "fsync", slow_disk)
    session.reveal(1, 0)
    assert (clock.now, session.timer.seconds) == (1, 0)


@pytest.mark.parametrize("guesses", ["forgiven", "strict"])
def test_an_undone_move_is_judged_as_it_was_seen_though_the_mines_moved_since(folder, guesses):
    moved_since = 0
    for seed in range(60):
        rng, standing, undone = random.Random(seed), [], []
        session = Session(new_game(5, 4, 4, seed=seed), folder, None, Played(guesses=guesses))
        session.reveal(0, 0)
        for step in "rruurruur":
            view = session.game.view()
            if step == "u" and standing:
                session.undo()
                undone.append((*standing.pop(), session.game.layout))
            elif step == "r" and not session.game.is_over:
                cell = rng.choice([c for c in cells(view.spec) if view.cell(*c).state == "hidden"])
                session.reveal(*cell)
                standing.append((view, cell))
        session.give_up()
        moments = undone_moments(from_history(folder, folder.history.games()[-1].id))
        found = [(each.view, (each.move.action.x, each.move.action.y)) for each in moments]
        risky = [(view, cell) for view, cell, _ in undone if cell not in analyze(view).safe]
        assert sorted(found, key=repr) == sorted(risky, key=repr)
        moved_since += any(layout != session.game.layout for *_, layout in undone)
    assert moved_since > 5
