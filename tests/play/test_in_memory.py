"""Whole games through `play`, with no disk and no terminal."""

from contextlib import nullcontext
from copy import deepcopy

import pytest

from minesweeper_core import Spec, Status, fixed_game
from minesweeper_core.play.kinds import Kind
from minesweeper_core.play.live import new_games
from minesweeper_core.play.live.session import Session
from minesweeper_core.play.store import Kept, Saved
from minesweeper_core.play.study.recorded_games import from_history
from minesweeper_core.series import Choices
from minesweeper_core.solver import hint


class Memory:
    """As much of a store as these games use."""

    def __init__(self):
        self.saves, self.history = {}, []

    lock = nullcontext

    def names(self):
        return list(self.saves)

    def holds(self, name):
        return name in self.saves

    def load(self, name):
        return Saved(*deepcopy(self.saves[name]), Slot(self.saves, name, name))

    def new_save(self, name, stem):
        return Slot(self.saves, name, stem)

    def keep(self, game, played, category, figures):
        self.history.append(deepcopy((game, played)))
        return Kept(len(self.history), new_best=not category.helped)

    def finished_as(self, key):
        return next((each for each in self.history if each[1].key == key), None)

    def finished(self, game_id):
        return self.history[game_id - 1]


class Slot:
    def __init__(self, saves, name, stem):
        self.saves, self.name, self.stem = saves, name, stem

    @property
    def exists(self):
        return self.name in self.saves

    def has_changed(self):
        return False

    def write(self, game, played, event=None):
        self.name = self.name or self.stem
        self.saves[self.name] = deepcopy((game, played))

    def remove(self):
        self.saves.pop(self.name, None)


def test_a_whole_game_with_a_break_in_it(home):
    store = Memory()
    session = Session(fixed_game("..*./..../*..."), store)
    session.click("reveal", 0, 0)
    session.click("flag", 0, 2)
    session.close()
    session, notices = new_games.latest(store)
    assert session.click("reveal", 0, 1).cells == ((1, 2),)  # On a number, a reveal chords.
    for cell in (3, 2), (3, 0):
        session.click("reveal", *cell)
    assert (session.result.won, session.result.figures.clicks, notices) == (True, 5, [])
    assert from_history(store, 1).replay.score().result == "won"
    assert (store.names(), home.exists()) == ([], False)


@pytest.mark.parametrize("guesses", ["forgiven", "strict"])
def test_a_player_who_guesses_only_when_forced_wins_and_each_save_has_the_mines(guesses):
    redeals = 0
    for seed in "abcdef":
        store = Memory()
        session = new_games.chosen(store, Kind(Choices(Spec(6, 6, 12)), guesses), seed)
        while advice := hint(session.game.view()):
            assert all(game.layout == session.game.layout for game, _ in store.saves.values())
            session.click("reveal", *advice.position)
        result = session.result
        assert (result.won, result.category.guesses) == (True, guesses)
        assert (session.seed is None) == bool(result.remarks) == bool(result.redeals)
        redeals += result.redeals
    assert redeals


@pytest.mark.parametrize(("guesses", "status"), [("forgiven", "in_progress"), ("strict", "lost")])
def test_only_the_strict_rule_punishes_a_needless_guess(guesses, status):
    game = fixed_game(".*...*.*..", opened=[(0, 0), (2, 0)])
    assert new_games.given(Memory(), game, guesses).reveal(9, 0).status is Status(status)


def test_starting_again_asks_first_only_if_a_long_game_would_be_given_up():
    sessions = [Session(fixed_game("*.*.*."), Memory(), name) for name in (None, "kept")]
    for session in sessions:
        session.reveal(1, 0)
        assert not session.restart_needs_asking
        for _ in range(10):
            session.toggle_flag(0, 0)
    assert [session.restart_needs_asking for session in sessions] == [True, False]


def test_thirty_seconds_make_a_game_long_too():
    now = [0]
    session = Session(fixed_game("*.*.*."), Memory(), clock=lambda: now[0])
    session.reveal(1, 0)
    asks = []
    for now[0] in (29, 30):
        asks.append(session.restart_needs_asking)
    assert asks == [False, True]
