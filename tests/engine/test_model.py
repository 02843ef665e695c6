"""Every action, undo and redo, against a naive model of the rules."""

import pickle
import random
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from minesweeper_core import (
    Cell,
    CellState,
    Chord,
    Flag,
    Game,
    InvalidBoardError,
    Layout,
    Reveal,
    Spec,
    Status,
    Unflag,
    fixed_game,
    flood,
    load_tiling,
    single_cell,
)
from minesweeper_core.formats import dump_game, load_game
from tests.oracles import all_cells, around, cascade, clues_of
from tests.tilings.boards import BUILT_IN, graph_of, tilings


class State(NamedTuple):
    mines: frozenset | None = None
    opened: frozenset = frozenset()
    flags: frozenset = frozenset()
    history: tuple = ()


def listed_flood(board, x, y):
    return list(flood(board, x, y))


@dataclass
class Scatter:
    spec: Spec

    def __call__(self, click, _keep_clear=None):
        size = self.spec.width, self.spec.height
        others = [cell for cell in all_cells(*size) if cell != click]
        return Layout(
            *size,
            random.Random(str(tuple(click))).sample(others, self.spec.mines),
            tiling=self.spec.tiling,
        )


class Model:
    def __init__(self, spec, strategy, open_share=0):
        self.spec, self.size = spec, (spec.width, spec.height, graph_of(spec))
        self.cascades = strategy is not single_cell
        self.state, self.past, self.future = State(), [], []
        self.place = Scatter(spec)
        self.start = frozenset()
        game = Game(spec, self.place, reveal=strategy)
        if open_share:
            layout, rng = self.place((0, 0)), random.Random(1)
            safe = [cell for cell in all_cells(*self.size) if cell not in layout.mines]
            self.start = frozenset(rng.sample(safe, ceil(open_share * len(safe))))
            self.state = State(layout.mines, self.start)
            game = fixed_game(layout, reveal=strategy, opened=iter(self.start))
        self.heard, self.untold = [], []
        self.go_on_with(game)

    def go_on_with(self, game):
        self.game = game
        game.subscribe(self.untold.append)

    def rearrange(self, rng):
        """Move one mine. The game must accept that just if it shows in no open cell."""
        mines, opened = self.state.mines or self.place((0, 0)).mines, self.state.opened
        empty = [cell for cell in all_cells(*self.size) if cell not in mines]
        moved = mines ^ {rng.choice(sorted(mines)), rng.choice(empty)} if mines else mines
        looks_alike = clues_of(moved, opened, *self.size) == clues_of(mines, opened, *self.size)
        layout = Layout(*self.size[:2], moved, tiling=self.spec.tiling)
        if self.status is not Status.IN_PROGRESS or moved & opened or not looks_alike:
            with pytest.raises(InvalidBoardError):
                self.game.rearrange(layout)
            return
        self.game.rearrange(layout)
        self.state, self.future = self.state._replace(mines=moved), []
        self.past = [s if s.mines is None else s._replace(mines=moved) for s in self.past]

    @property
    def status(self):
        mines, opened = self.state[:2]
        if mines is None:
            return Status.NOT_STARTED
        if mines & opened:
            return Status.LOST
        won = len(mines | opened) == self.spec.width * self.spec.height
        return Status.WON if won else Status.IN_PROGRESS

    def after(self, action):
        """The state after an action, or None if it does not apply."""
        state, cell = self.state, (action.x, action.y)
        if self.status in (Status.WON, Status.LOST):
            return None
        hidden = set(all_cells(*self.size)) - state.opened - state.flags
        if isinstance(action, Flag):
            return state._replace(flags=state.flags | {cell}) if cell in hidden else None
        if isinstance(action, Unflag):
            return state._replace(flags=state.flags - {cell}) if cell in state.flags else None
        near, targets = around(cell, *self.size), hidden & {cell}
        if isinstance(action, Chord):
            ready = cell in state.opened and len(near & state.flags) == len(near & state.mines)
            targets = hidden & near if ready else set()
        if not targets:
            return None
        mines = self.place(cell).mines if state.mines is None else state.mines
        opened = state.opened | targets
        for target in targets - mines if self.cascades else ():
            opened |= cascade(target, mines, state.opened | state.flags, *self.size)
        return state._replace(mines=mines, opened=opened)

    def act(self, action):
        before, after = self.state, self.after(action)
        if after:
            self.past.append(before)
            self.state, self.future = after._replace(history=(*before.history, action)), []
        self.compare(self.game.apply(action), before, "move", action)

    def travel(self, kind):
        source, target = (self.past, self.future) if kind == "undo" else (self.future, self.past)
        before, action = self.state, None
        if source:
            target.append(before)
            self.state = source.pop()
            action = max(before.history, self.state.history, key=len)[-1]
        self.compare(getattr(self.game, kind)(), before, kind, action)

    def compare(self, outcome, before, kind, action):
        changed = (before.opened ^ self.state.opened) | (before.flags ^ self.state.flags)
        assert (outcome.kind, outcome.action, outcome.status) == (kind, action, self.status)
        assert (outcome.ignored is None) == bool(changed)
        assert self.untold == [outcome] * bool(changed)
        self.untold.clear()
        self.heard.append((outcome, tuple(sorted(changed, key=lambda cell: cell[::-1]))))

    def check(self):
        game, (mines, opened, flags, history) = self.game, self.state
        over = self.status in (Status.WON, Status.LOST)
        assert (game.status, game.history, game.moves) == (self.status, history, len(history))
        assert (game.can_undo, game.can_redo) == (bool(self.past), bool(self.future))
        assert game.mines_left == self.spec.mines - len(flags)
        assert (game.is_over, game.opened_at_start, self.untold) == (over, self.start, [])
        assert game.safe_left == (
            self.spec.width * self.spec.height - self.spec.mines - len(opened - (mines or set()))
        )
        assert (game.layout and game.layout.mines) == mines
        view = game.view()
        for cell in all_cells(*self.size):
            if cell in opened:
                number = None if cell in mines else len(around(cell, *self.size) & mines)
                known = truth = Cell(CellState.REVEALED, number, cell in mines)
            else:
                known = Cell(CellState.FLAGGED if cell in flags else CellState.HIDDEN)
                truth = Cell(known.state, None, cell in mines) if over else known
            assert (game.cell(*cell), view.cell(*cell)) == (truth, known)

    def check_outcomes(self):
        assert all(outcome.cells == cells for outcome, cells in self.heard)


class Machine(RuleBasedStateMachine):
    @initialize(
        board=st.tuples(st.integers(1, 7), st.integers(1, 6), st.just(load_tiling("square")))
        | tilings(7, 6),
        density=st.sampled_from([0.2, 0.1, 0.3, 0, 0.9]),
        strategy=st.sampled_from([flood, single_cell, listed_flood]),
        open_share=st.sampled_from([0, 0, 0, 0.2, 0.6, 1]),
    )
    def start(self, board, density, strategy, open_share):
        width, height, tiling = board
        spec = Spec(width, height, int(width * height * density), tiling=tiling)
        self.model = Model(spec, strategy, open_share)

    @rule(
        verb=st.sampled_from([Reveal, Flag, Unflag, Chord]),
        x=st.integers(0, 6),
        y=st.integers(0, 5),
    )
    def act(self, verb, x, y):
        self.model.act(verb(x % self.model.spec.width, y % self.model.spec.height))

    @rule(rng=st.randoms(use_true_random=True))
    def flag_and_chord(self, rng):
        flag_and_chord(self.model, rng)

    @rule(kind=st.sampled_from(["undo", "redo"]))
    def travel(self, kind):
        self.model.travel(kind)

    @rule()
    def go_on_with_a_copy(self):
        original = self.model.game
        self.model.go_on_with(original.copy())
        original.undo()
        original.reveal(0, 0)
        self.model.untold.clear()

    @rule()
    def go_on_with_a_pickle(self):
        self.model.go_on_with(pickle.loads(pickle.dumps(self.model.game)))

    @rule(rng=st.randoms(use_true_random=True))
    def rearrange(self, rng):
        self.model.rearrange(rng)

    @rule()
    def save_and_load(self):
        """A loaded game cannot deal again, so it is only looked at, from its start to its end."""
        game = self.model.game.copy()
        if game.layout is None or game.setup.reveal is listed_flood:
            return
        loaded = load_game(dump_game(game, redo=True))
        assert (loaded.layout, loaded.opened_at_start) == (game.layout, self.model.start)
        for step in ["undo"] * game.moves + ["redo"] * (game.moves + len(self.model.future)):
            assert getattr(loaded, step)().status == getattr(game, step)().status
            assert loaded.view() == game.view()

    @invariant()
    def agrees(self):
        self.model.check()
        self.model.check_outcomes()


def flag_and_chord(model, rng):
    """Random play seldom gets a chord to apply. These flags may be right or wrong."""
    if model.status is Status.IN_PROGRESS:
        cell = rng.choice(sorted(model.state.opened))
        near = around(cell, *model.size)
        for flag in rng.sample(sorted(near - model.state.opened), len(near & model.state.mines)):
            model.act(Flag(*flag))
        model.act(Chord(*cell))


TestMachine = Machine.TestCase
TestMachine.settings = settings(max_examples=150, stateful_step_count=30)


@pytest.mark.parametrize("strategy", [flood, listed_flood])
@pytest.mark.parametrize(
    "spec",
    [
        Spec(45, 30, 110),
        Spec(200, 7, 20),
        Spec(1, 700, 9),
        Spec(700, 1, 3),
        *(Spec(14, 10, 6, tiling=load_tiling(name)) for name in BUILT_IN),
    ],
    ids=str,
)
def test_large_boards_and_each_built_in_tiling(spec, strategy):
    rng, model = random.Random(1), Model(spec, strategy)
    for _ in range(120):
        verb = rng.choice([Reveal, Flag, Flag, Flag, "undo", "undo", "redo", Chord])
        if verb is Chord:
            flag_and_chord(model, rng)
        elif isinstance(verb, str):
            model.travel(verb)
        else:
            model.act(verb(rng.randrange(spec.width), rng.randrange(spec.height)))
        if rng.random() < 0.2:
            model.check()
    model.check_outcomes()
    assert max(len(cells) for _, cells in model.heard) > 30
