"""Every action, undo and redo, against a naive model of the rules."""

import random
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
    Layout,
    Reveal,
    Spec,
    Status,
    Unflag,
    flood,
    single_cell,
)
from tests.oracles import all_cells, around, cascade


class State(NamedTuple):
    mines: frozenset | None = None
    opened: frozenset = frozenset()
    flags: frozenset = frozenset()
    history: tuple = ()


def listed_flood(board, x, y):
    return list(flood(board, x, y))


class Model:
    def __init__(self, spec, strategy):
        self.spec, self.size = spec, (spec.width, spec.height)
        self.cascades = strategy is not single_cell
        self.state, self.past, self.future = State(), [], []
        self.game = Game(spec, self.place, reveal=strategy)
        self.heard = []

    def place(self, click, _keep_clear=None):
        others = [cell for cell in all_cells(*self.size) if cell != click]
        return Layout(*self.size, random.Random(str(tuple(click))).sample(others, self.spec.mines))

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
        self.heard.append((outcome, tuple(sorted(changed, key=lambda cell: cell[::-1]))))

    def check(self):
        game, (mines, opened, flags, history) = self.game, self.state
        over = self.status in (Status.WON, Status.LOST)
        assert (game.status, game.history, game.moves) == (self.status, history, len(history))
        assert (game.can_undo, game.can_redo) == (bool(self.past), bool(self.future))
        assert game.mines_left == self.spec.mines - len(flags)
        assert game.is_over == over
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
        width=st.integers(1, 7),
        height=st.integers(1, 6),
        density=st.sampled_from([0.2, 0.1, 0.3, 0, 0.9]),
        strategy=st.sampled_from([flood, single_cell, listed_flood]),
    )
    def start(self, width, height, density, strategy):
        self.model = Model(Spec(width, height, int(width * height * density)), strategy)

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
        original, self.model.game = self.model.game, self.model.game.copy()
        original.undo()
        original.reveal(0, 0)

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
    "spec", [Spec(45, 30, 110), Spec(200, 7, 20), Spec(1, 700, 9), Spec(700, 1, 3)], ids=str
)
def test_large_boards_which_flood_by_runs(spec, strategy):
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
