"""Two front ends on one folder do anything in any order, and the books stay true.

The model knows a game by its seed, and what is stored only by reading the folder.
"""

from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from minesweeper_core.play.live import keeper, session
from minesweeper_core.play.live.timer import Timer
from minesweeper_core.storage import SaveFolder
from tests.play.front_ends import Machine, Page, Terminal
from tests.players import cells

EITHER = st.integers(0, 1)
ANY = st.integers(0, 400)


class Books(RuleBasedStateMachine):
    FRONT_ENDS = Page, Terminal

    def __init__(self):
        super().__init__()
        self.scratch, self.patch = TemporaryDirectory(), pytest.MonkeyPatch()
        self.machine = Machine(self.patch)
        self.store = SaveFolder(Path(self.scratch.name))
        self.fronts = [make(self.store.path) for make in self.FRONT_ENDS]
        self.warned = [False, False]
        self.ends = defaultdict(Counter)
        self.seconds_in_sight = Counter()
        self.touched, self.shown_in = set(), defaultdict(set)
        self.final = {}

    def teardown(self):
        self.patch.undo()
        self.scratch.cleanup()

    def rows(self):
        return [(entry, *self.store.finished(entry.id)) for entry in self.store.games()]

    def saves(self):
        return [self.store.load(name) for name in self.store.names()]

    def is_stored(self, game):
        rows = self.rows()
        won = [each.seed for entry, each, _ in rows if entry.figures.helps and each.status == "won"]
        if game.is_over and game.seed in won:
            return True  # A helped win stands, whatever end follows an undo of it.
        stored = [each for _, each, _ in rows] + [each.game for each in self.saves()]
        return (game.seed, game.history) in [(each.seed, each.history) for each in stored]

    def move(self, which, make):
        """A move that is shown is stored, or the player was told since storing last worked."""
        front = self.fronts[which]
        if not front.is_present:
            front.attend(True)
        before = front.session.game.copy()
        self.touched.add(before.seed)
        make(front)
        game, notices = front.session.game, " ".join(front.take_notices())
        if game.seed != before.seed:
            assert "elsewhere" in notices, "a game vanished"
        elif game.history != before.history:
            if game.is_over:
                self.ends[game.seed][game.status] += 1
            is_stored = self.is_stored(game)
            assert is_stored or self.machine.is_full, "a move is not stored"
            assert is_stored or self.warned[which] or "saved" in notices, "a silent loss"
            self.warned[which] &= self.machine.is_full
        self.warned[which] |= "saved" in notices

    def click(self, which, gesture, pick, wanted):
        game = self.fronts[which].session.game
        hidden = [cell for cell in cells(game.spec) if game.cell(*cell).state != "revealed"]
        choice = [cell for cell in hidden if not game.layout or wanted(game.layout.is_mine(*cell))]
        if choice:
            self.move(which, lambda front: front.click(gesture, *choice[pick % len(choice)]))

    @initialize(pick=ANY)
    def both_show_one_game(self, pick):
        self.fronts[0].new()
        self.reveal(0, pick)
        self.come_back(1)

    @rule(which=EITHER, pick=ANY)
    def reveal(self, which, pick):
        self.click(which, "reveal", pick, lambda is_mine: not is_mine)

    @rule(which=EITHER, pick=ANY)
    def flag(self, which, pick):
        self.click(which, "flag", pick, lambda is_mine: is_mine)

    @rule(which=EITHER, pick=ANY, undo=st.booleans())
    def lose(self, which, pick, undo):
        self.click(which, "reveal", pick, lambda is_mine: is_mine)
        if undo:
            self.undo(which)

    @rule(which=EITHER)
    def try_to_win(self, which):
        for _ in range(14):
            if not self.fronts[which].session.game.is_over:
                self.reveal(which, 0)

    @rule(which=EITHER)
    def undo(self, which):
        self.move(which, lambda front: front.undo())

    @rule(which=EITHER)
    def pause(self, which):
        self.move(which, lambda front: front.pause())

    @rule(which=EITHER, present=st.booleans())
    def look_away_or_back(self, which, present):
        self.fronts[which].attend(present)

    @rule(which=EITHER)
    def start_again(self, which):
        self.ends[self.fronts[which].session.game.seed]["given_up"] += 1
        self.fronts[which].start_again()

    @rule(which=EITHER, way=st.sampled_from(["new", "daily", "resume"]), pick=ANY)
    def open_another(self, which, way, pick):
        front, names = self.fronts[which], sorted(self.store.names())
        if way != "resume":
            getattr(front, way)()
        elif names:
            front.resume(names[pick % len(names)])

    @rule(pick=ANY)
    def delete(self, pick):
        if (names := sorted(self.store.names())) and hasattr(self.fronts[1], "delete"):
            name = names[pick % len(names)]
            self.ends[self.store.load(name).game.seed]["given_up"] += 1
            with suppress(OSError):
                self.fronts[1].delete(name)

    @rule(which=EITHER)
    def leave_and_come_back(self, which):
        front = self.fronts[which]
        game = front.session.game
        front.take_notices()
        front.leave()
        is_own = game.seed in self.touched and self.shown_in[game.seed] == {which}
        if is_own and game.moves > 1 and not self.is_stored(game):
            assert self.machine.is_full, "a debt is not paid on leaving"
            assert "not saved" in " ".join(front.take_notices()), "a silent loss on leaving"
        self.come_back(which)

    @rule(which=EITHER)
    def come_back(self, which):
        """On its own, this is a kill."""
        self.fronts[which] = self.FRONT_ENDS[which](self.store.path)
        self.warned[which] = False

    @rule(is_full=st.booleans())
    def fill_or_empty_the_disk(self, is_full):
        self.machine.is_full = is_full

    @rule(seconds=st.integers(1, 5))
    def think(self, seconds):
        for _ in range(seconds):
            watching = [each for each in self.fronts if each.shows_a_board]
            before = [(each, each.session.game.seed, each.seconds) for each in watching]
            self.seconds_in_sight.update({seed for _, seed, _ in before})
            self.machine.now += 1
            for front in self.fronts:
                front.tick()
            for front, seed, shown in before:
                if front.session.game.seed == seed and front.shows_a_board:
                    assert front.seconds >= shown + 1, "a clock stood while its board was shown"
                    self.check_that_the_time_is_stored(front)

    def check_that_the_time_is_stored(self, front):
        seed = front.session.game.seed
        stored = [each.played.seconds for each in self.saves() if each.game.seed == seed]
        if stored and not self.machine.is_full:
            assert max(stored) >= front.seconds - 3, "a stored clock is behind"

    @invariant()
    def no_clock_ran_unseen(self):
        for which, front in enumerate(self.fronts):
            seed = front.session.game.seed
            self.shown_in[seed].add(which)
            assert front.seconds <= self.seconds_in_sight[seed], "a clock ran unseen"

    @invariant()
    def the_history_is_true(self):
        by_seed = defaultdict(list)
        for entry, game, played in self.rows():
            by_seed[game.seed].append((entry.figures, played))
            if not entry.figures.helps:
                self.final.setdefault(entry.id, entry)
        now = {entry.id: entry for entry in self.store.games()}
        assert self.final.items() <= now.items(), "an unhelped result has changed"
        for seed, rows in by_seed.items():
            assert seed in self.touched, "an untouched game is in the history"
            results = Counter(figures.result for figures, _ in rows)
            assert results <= self.ends[seed], "the player did not end this game"
            unhelped = [figures.result for figures, _ in rows if not figures.helps]
            assert len(unhelped) <= 1, "a game counts twice"
            if not seed.startswith("daily"):  # The daily board can be tried again.
                assert len(rows) <= 1 + (unhelped in (["won"], ["lost"])), "a game counts twice"
        assert {each.game.seed for each in self.saves()} <= self.touched, "an untouched save"


def test_the_books_stay_true():
    run_state_machine_as_test(Books, settings=settings(max_examples=30, stateful_step_count=25))


@pytest.mark.parametrize(
    ("owner", "name", "broken", "complaint"),
    [
        (session.Session, "close", session.Session.give_up, "did not end"),
        (keeper.Keeper, "_warn", lambda self, text: None, "silent loss"),
        (session, "_MOST_UNSTORED_SECONDS", 60, "clock is behind"),
        (Timer, "run", lambda self, running, run=Timer.run: run(self, True), "unseen"),
    ],
)
def test_the_model_finds_a_broken_rule(monkeypatch, owner, name, broken, complaint):
    def play():
        books = Books()
        try:
            books.both_show_one_game(0)
            books.think(5)
            books.pause(0)
            books.think(2)
            books.no_clock_ran_unseen()
            books.leave_and_come_back(1)
            books.the_history_is_true()
            books.pause(0)
            books.fill_or_empty_the_disk(True)
            books.flag(0, 0)
        finally:
            books.teardown()

    play()
    monkeypatch.setattr(owner, name, broken)
    with pytest.raises(AssertionError, match=complaint):
        play()
