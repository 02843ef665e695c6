"""The contract: small named checks, each of one trial. `CHECKS` feeds every way to run them."""

import random
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeAlias

from ..engine.errors import MinesweeperError, UnsupportedBoardError
from ..engine.layout import Layout
from ..engine.states import Status
from ..solver import is_solvable
from .trials import EXTREME, Trial

Faults: TypeAlias = Callable[[Trial], Iterator[str]]
Narrow: TypeAlias = Callable[[Trial], list[Trial]]


@dataclass(frozen=True, slots=True)
class Check:
    name: str
    faults: Faults
    """Yields what is wrong. An error from the policy is a fault too, and a refusal is none."""
    on: Narrow
    """The trials to run it on. None where an earlier check fails, so a fault is told once."""
    cause: str


CHECKS: list[Check] = []


def _check(on: Narrow, cause: str) -> Callable[[Faults], None]:
    return lambda faults: CHECKS.append(Check(faults.__name__, faults, on, cause))


def _ordinary(trial: Trial) -> list[Trial]:
    return [] if trial.spec in EXTREME else [trial]


def _extreme(trial: Trial) -> list[Trial]:
    return [trial] if trial.spec in EXTREME else []


def _proposed(trial: Trial) -> list[Trial]:
    try:
        return [trial] if trial.proposed is not None else []
    except MinesweeperError:
        return []


def _valid(trial: Trial) -> list[Trial]:
    try:
        return [trial] if _proposed_layout(trial).spec == trial.spec else []
    except MinesweeperError:
        return []


def _clicks_on_mines(trial: Trial) -> list[Trial]:
    """The first, middle and last mine, each as the click, if the board still has a mine there."""
    mines = trial.proposed if _valid(trial) else []
    picks = dict.fromkeys(mines[:1] + mines[len(mines) // 2 :][:1] + mines[-1:])
    moved = [replace(trial, click=mine) for mine in picks]
    return [other for other in moved if _valid(other) and other.click in other.proposed]


def _served(trial: Trial) -> list[Trial]:
    return [trial] if trial.result == "served" else []


def _proposed_layout(trial: Trial) -> Layout:
    return Layout(trial.spec.width, trial.spec.height, trial.proposed)


def _must_not_raise(_result: object) -> Iterator[str]:
    """For a check whose only fault is an error in getting a result, which `run_check` reports."""
    return iter(())


@_check(_ordinary, "a hook raised or gave no positions, or a required option has no examples")
def gives_positions(trial: Trial) -> Iterator[str]:
    return _must_not_raise(trial.proposed)


@_check(_extreme, "thin, empty and nearly full boards need serving, or an UnsupportedBoardError")
def serves_or_refuses_extremes(trial: Trial) -> Iterator[str]:
    return _must_not_raise(trial.proposed)


@_check(_proposed, "place_mines must give exactly request.spec.mines positions")
def exact_count(trial: Trial) -> Iterator[str]:
    count, due = len(trial.proposed), trial.spec.mines
    if count != due:
        yield f"place_mines gave {f'more than {due}' if count > due else count} mines, not {due}"


@_check(_proposed, "x and y may be swapped: positions are (column, row), from 0")
def on_the_board(trial: Trial) -> Iterator[str]:
    for x, y in trial.proposed:
        if not (0 <= x < trial.spec.width and 0 <= y < trial.spec.height):
            yield f"place_mines gave ({x},{y}), which is off the board"


@_check(_proposed, "cells may be drawn with replacement: use sample, not choice or choices")
def distinct(trial: Trial) -> Iterator[str]:
    for (x, y), times in Counter(trial.proposed).items():
        if times > 1:
            yield f"place_mines gave ({x},{y}) {times} times"


@_check(_valid, "the repair may clear only request.click: clear all of request.keep_clear")
def keeps_clear(trial: Trial) -> Iterator[str]:
    # The engine itself refuses a board with a mine in `keep_clear`.
    return _must_not_raise(trial.layout)


@_check(_clicks_on_mines, "repair_first_click must return all the mines, none in keep_clear")
def repairs_a_mined_click(trial: Trial) -> Iterator[str]:
    return _must_not_raise(trial.layout)


@_check(_served, "the policy may keep state between calls, or not draw only from request.rng")
def repeatable(trial: Trial) -> Iterator[str]:
    with suppress(MinesweeperError):
        replace(trial, seed=f"{trial.seed} and another").deal()
    try:
        if trial.deal() != trial.layout:
            yield "the same seed gave two different boards"
    except UnsupportedBoardError:
        yield "the same seed gave a board, and then a refusal"


@_check(_served, "the policy may call the random module's functions: call those of request.rng")
def leaves_global_random_alone(trial: Trial) -> Iterator[str]:
    layouts = []
    for global_seed in (1, 2):
        random.seed(global_seed)
        before = random.getstate()
        layouts.append(trial.deal())
        if random.getstate() != before:
            yield "dealing changed the state of the global random module"
    if layouts[0] != layouts[1] and trial.deal() == layouts[1]:
        yield "the board depends on the state of the global random module"


@_check(_served, "a game deals again after an undo of its first reveal: do not use up the options")
def can_be_won(trial: Trial) -> Iterator[str]:
    game = trial.game()
    game.reveal(*trial.click)
    game.undo()
    game.reveal(*trial.click)
    assert game.layout is not None
    for y in range(trial.spec.height):
        for x in range(trial.spec.width):
            if not game.layout.is_mine(x, y):
                game.reveal(x, y)
    if game.status is not Status.WON:
        yield f"revealing every safe cell left the game {game.status}"


@_check(_served, "no_guess=True is promised: test each board with the solver, after any repair")
def no_guess_holds(trial: Trial) -> Iterator[str]:
    if trial.policy.info.no_guess and not is_solvable(trial.layout, trial.click):
        yield "the board needs a guess"
