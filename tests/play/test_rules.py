"""The rules of a person's game, a case at a time."""

import errno
import json
import os
import shutil
from pathlib import Path

import pytest

from minesweeper_core import FormatError, fixed_game
from minesweeper_core.play.live.session import Session
from minesweeper_core.storage import SaveFolder
from tests.play.front_ends import Machine, Page, Terminal
from tests.players import cells
from tests.web.caller import CODE, Caller

SAMPLES = Path(__file__).parents[1] / "storage" / "samples"


@pytest.fixture
def machine(monkeypatch):
    return Machine(monkeypatch)


@pytest.fixture
def store(home):
    return SaveFolder(home)


@pytest.fixture(params=[Page, Terminal])
def front_end(request, machine, home):
    return lambda: request.param(home)


@pytest.fixture
def front(front_end):
    """A small game that has had its first reveal."""
    front = front_end()
    front.new()
    front.click("reveal", 0, 0)
    assert front.shows_a_board
    return front


def hidden(front, *, mines):
    game = front.session.game
    unopened = [cell for cell in cells(game.spec) if game.cell(*cell).state == "hidden"]
    return [cell for cell in unopened if game.layout.is_mine(*cell) == mines]


def win(front):
    while safe := hidden(front, mines=False):
        front.click("reveal", *safe[0])


def lose(front):
    front.click("reveal", *hidden(front, mines=True)[0])


def think(machine, seconds, *fronts):
    for _ in range(seconds):
        machine.now += 1
        for front in fronts:
            front.tick()


def rows(store):
    return [(entry.figures.result, entry.category.helped) for entry in store.games()]


def warnings(front):
    return [notice for notice in front.take_notices() if "saved" in notice]


# One game, one row


@pytest.mark.parametrize("then", ["start_again", "leave", "new", "tick"])
def test_a_game_that_was_won_elsewhere_is_one_row(front, front_end, store, then):
    other = front_end()
    win(front)
    getattr(other, then)()
    assert (rows(store), store.names()) == ([("won", False)], [])
    assert "ended elsewhere" in " ".join(other.take_notices())


def test_the_save_that_a_kill_left_of_a_counted_game_is_not_played_again(front, store, home, run):
    files = {file: file.read_bytes() for file in home.glob("custom-1.*")}
    lose(front)
    for file, content in files.items():
        file.write_bytes(content)
    result = run("resume", "custom-1")
    assert ("ended elsewhere" in result.err, "Mines left" in result.out) == (True, False)
    assert (rows(store), store.names()) == ([("lost", False)], [])


def test_a_save_of_release_1_0_is_one_game_for_two_terminals(store, home):
    home.mkdir()
    shutil.copy(SAMPLES.parents[1] / "formats/samples/v1-command.json", home / "a.json")
    left, right = (Session.resume(store.load("a"), store) for _ in range(2))
    right.give_up()
    left.give_up()
    assert (len(store.games()), store.names()) == (1, [])


def test_two_windows_that_wait_for_the_daily_board_play_one_first_try(front_end, store, machine):
    first, second = front_end(), front_end()
    for each in first, second:
        each.daily()
    first.pause()
    think(machine, 10, first)
    second.pause()
    assert (len(store.names()), second.seconds) == (1, 10)


# The clock


def test_a_pause_and_its_time_outlast_a_kill(front, front_end, machine):
    think(machine, 21, front)
    front.pause()
    machine.now += 500
    later = front_end()
    think(machine, 5, later)
    assert (later.seconds, later.shows_a_board) == (21, False)
    later.pause()
    win(later)
    assert later.session.result.outcome == "You won in 21.0 s"


def test_the_daily_board_waits_and_then_keeps_the_time_without_a_move(front_end, store, machine):
    front = front_end()
    front.daily()
    think(machine, 5, front)
    assert (front.seconds, front.shows_a_board, store.names()) == (0, False, [])
    front.pause()
    think(machine, 30, front)
    later = front_end()
    later.daily()
    assert 27 <= later.seconds <= 30


def test_of_two_times_the_larger_stands(front, front_end, machine):
    other = front_end()
    other.attend(False)
    think(machine, 10, front)
    front.leave()
    other.attend(True)
    other.click("flag", *hidden(other, mines=True)[0])
    assert (other.seconds, other.take_notices()) == (10, [])


def test_the_clock_runs_while_any_tab_shows_the_board(machine, home):
    tab = Caller(home)
    tab.call("new_game.board", code=CODE)
    machine.now += 2  # As when the page opens at another view.
    assert tab.call("game.attend", tab="a")["seconds"] == 0
    assert not tab.call("game.attend", tab="b", present=False)["covered"]
    assert tab.call("game.attend", tab="a", present=False)["covered"]


def test_journal_2_and_a_paused_named_save_of_a_known_kind(store, home):
    shutil.copytree(SAMPLES / "folder-1.3", home)
    game, played, _ = store.load("paused")
    assert (game.moves, played.seconds, played.paused, played.named) == (2, 20, True, True)
    assert (played.came_from.policy, played.guesses) == ("no-guess", "strict")


# Only the player ends a game


def test_another_game_leaves_this_one_saved(front, store):
    front.daily()
    front.new()
    assert (rows(store), len(store.names())) == ([], 1)


def test_the_daily_board_pressed_again_after_a_win_records_nothing(front_end, store):
    front = front_end()
    front.daily()
    front.pause()
    win(front)
    for _ in range(3):
        front.daily()
    front.start_again()
    assert (rows(store), store.names()) == ([("won", False)], [])


@pytest.mark.parametrize("started", [False, True])
def test_starting_again_asks_about_the_daily_board_exactly_if_it_counts(front_end, store, started):
    front = front_end()
    front.daily()
    if started:
        front.pause()
        front = front_end()
    assert front.session.restart_needs_asking == started
    front.start_again()
    assert rows(store) == [("given_up", False)] * started


@pytest.mark.parametrize("name", ["lunch", "beginner-1"])
def test_starting_again_keeps_a_named_game_after_a_restart(front_end, store, name):
    Session(fixed_game("*.*.*."), store, name).reveal(1, 0)
    front_end().start_again()
    assert (rows(store), store.names()) == ([], [name])


@pytest.mark.parametrize("flags", [["--board", CODE], ["--position", "F1HHH", "--mines", "2"]])
def test_a_game_that_was_only_looked_at_leaves_nothing(run, home, flags):
    assert "Saved" not in run("play", *flags, stdin="c 0 0").out
    assert not home.exists()


# An unhelped result is final


def test_play_after_an_undone_loss_is_one_new_helped_game(front, front_end, store):
    for _ in range(2):
        lose(front)
        front.undo()
    win(front_end())
    assert rows(store) == [("lost", False), ("won", True)]


def test_a_loss_that_release_1_2_undid_under_the_same_key_stands(front, front_end, store, home):
    lose(front)
    game, played = store.finished(1)
    game.undo()
    played.note(played.events[-1]._replace(what="undo"))
    store.new_save("old", "").write(game, played)
    win(front_end())
    assert rows(store) == [("lost", False), ("won", True)]


# What could not be stored is still owed


def test_the_player_is_told_each_time_that_storing_stops(front, machine):
    told = []
    for machine.is_full in (True, True, False):
        front.click("flag", *hidden(front, mines=True)[0])
        told.append(len(warnings(front)))
    machine.is_full = True
    win(front)
    assert [*told, len(warnings(front))] == [1, 0, 0, 1]
    front.leave()
    assert "result is not saved" in warnings(front)[0]


@pytest.mark.parametrize("meanwhile", ["tick", "undo", "start_again", "new"])
def test_a_loss_on_a_full_disk_is_stored_on_leaving(front, machine, store, meanwhile):
    machine.is_full = True
    lose(front)
    getattr(front, meanwhile)()
    machine.is_full = False
    front.take_notices()
    front.leave()
    assert (rows(store), warnings(front)) == ([("lost", False)], [])
    assert len(store.names()) == (meanwhile == "undo")


def test_unsaved_moves_give_way_to_another_window_s_with_a_message(front, front_end, machine):
    other = front_end()
    first, second, *_ = hidden(front, mines=True)
    machine.is_full = True
    front.click("flag", *first)
    machine.is_full = False
    other.click("flag", *second)
    front.tick()
    assert front.session.game.history == other.session.game.history
    assert "went on elsewhere" in warnings(front)[-1]


@pytest.mark.parametrize(("lines", "opens"), [(1, True), (2, False), (5, False)])
def test_zeros_in_place_of_more_than_the_last_line_of_a_journal(store, home, lines, opens):
    shutil.copytree(SAMPLES / "folder-1.1", home)
    whole = (journal := home / "killed.journal").read_bytes()
    kept = b"".join(whole.splitlines(keepends=True)[:-lines])
    journal.write_bytes(kept.ljust(len(whole), b"\0"))
    if opens:
        assert store.load("killed").game.moves == 3
    else:
        with pytest.raises(FormatError, match=f"line {6 - lines} of its journal"):
            store.load("killed")


@pytest.mark.parametrize("name", ["boards.txt", "boards.svg"])
def test_a_full_disk_spares_the_old_output(run, tmp_path, name):
    resource = pytest.importorskip("resource")
    (folder := tmp_path / "out").mkdir()
    (old := folder / name).write_text("old")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (200, limits[1]))
    try:
        result = run("generate", "--count", 9, "--output", old)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (result.status, os.strerror(errno.EFBIG) in result.err) == (1, True)
    assert (old.read_text(), list(folder.iterdir())) == ("old", [old])


# A kind of game travels whole


@pytest.fixture
def lost_fair_and_strict(machine, home):
    """A needless guess at a safe cell has lost, so the mines have moved."""
    page = Page(home)
    page.tab.start(width=16, height=16, mines=40, judges=["no-guess"], guesses="strict")
    page.click("reveal", 0, 0)
    page.click("reveal", *hidden(page, mines=False)[-1])
    assert page.session.played.redeals == 1
    return page.tab


@pytest.mark.parametrize("way", ["same board", "review"])
def test_the_kind_outlasts_a_second_try_and_a_restart(lost_fair_and_strict, home, way):
    tab = lost_fair_and_strict
    if way == "review":
        tab.call("review.play_on", source=1, rows="/".join(["H" * 16] * 16))
        tab.call("game.attend")
    else:
        tab.move("new_game.same_board")
    tab.click(15, 15, "flag")
    later = Caller(home)
    later.call("game.attend")
    assert later.move("new_game.like_this")["subtitle"] == "Fair, strict guesses"


def test_a_code_a_link_and_the_daily_board_keep_the_rule_for_guesses(lost_fair_and_strict):
    tab = lost_fair_and_strict
    assert "strict guesses" in tab.move("game.share")["left_out"]
    assert "strict" in tab.call("new_game.board", code=CODE)["subtitle"]
    assert "forgiven" in tab.call("new_game.board", code=CODE, guesses="forgiven")["subtitle"]
    assert tab.call("new_game.daily")["subtitle"].endswith(", forgiven guesses")


def test_the_command_to_deal_again_has_the_rule_for_guesses(run):
    told = run("play", "--board", "*.*.", "--guesses", "strict", stdin="r 1 0\nr 0 0").out
    assert "--guesses strict" in told


def test_playing_on_from_an_undone_move_shows_its_numbers(machine, home):
    page, moved = Page(home), 0
    for _ in range(25):
        page.tab.start(width=5, height=4, mines=5, guesses="forgiven")
        page.click("reveal", 0, 0)
        for step in "ssuummm":
            if step == "u":
                page.undo()
            elif page.shows_a_board:
                page.click("reveal", *hidden(page, mines=step == "m")[-1])
        page.start_again()
        source = page.tab.store.games()[-1].id
        moved += bool(page.tab.store.finished(source)[1].old_layouts)
        for moment in page.tab.call("review.moments", source=source)["moments"]:
            if shown := moment["undone"]:
                rows = "/".join(shown[start : start + 5] for start in range(0, 20, 5))
                page.tab.call("review.play_on", source=source, rows=rows)
                assert page.tab.call("game.attend")["cells"] == shown
    assert moved > 3


@pytest.mark.parametrize("command", ["analyze", "review"])
def test_a_save_that_was_copied_with_its_journal_has_all_its_moves(run, tmp_path, command):
    copy = shutil.copytree(SAMPLES / "folder-1.1", tmp_path / "copy") / "killed.json"
    with_journal = json.loads(run(command, copy, "--json").out)
    Session.resume((store := SaveFolder(copy.parent)).load("killed"), store).close()
    assert with_journal == json.loads(run(command, copy, "--json").out)
