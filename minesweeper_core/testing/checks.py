"""The contract: small named checks, each of one trial. `CHECKS` feeds every way to run them."""

import random
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import TypeAlias

from ..engine.errors import MinesweeperError, UnsupportedBoardError
from ..engine.layout import Layout
from ..engine.states import Status
from ..placement.search import Jury
from ..solver import is_solvable
from . import stages
from .trials import Trial

Faults: TypeAlias = Callable[[Trial], Iterator[str]]


@dataclass(frozen=True, slots=True)
class Check:
    name: str
    faults: Faults
    """Yields what is wrong. An error from the policy is a fault too, and a refusal is none."""
    on: stages.Narrow
    """The trials to run it on."""
    cause: str


CHECKS: list[Check] = []
_CHANGES = 12


def _check(on: stages.Narrow, cause: str) -> Callable[[Faults], None]:
    return lambda faults: CHECKS.append(Check(faults.__name__, faults, on, cause))


def _must_not_raise(_result: object) -> Iterator[str]:
    """For a check whose only fault is an error in getting a result, which `run_check` reports."""
    return iter(())


@_check(stages.ordinary, "a hook raised or gave no positions, or a required option has no examples")
def gives_positions(trial: Trial) -> Iterator[str]:
    return _must_not_raise(trial.proposed)


@_check(
    stages.extreme, "thin, empty and nearly full boards need serving, or an UnsupportedBoardError"
)
def serves_or_refuses_extremes(trial: Trial) -> Iterator[str]:
    return _must_not_raise(trial.proposed)


@_check(stages.proposed, "place_mines must give exactly request.spec.mines positions")
def exact_count(trial: Trial) -> Iterator[str]:
    count, due = len(trial.proposed), trial.spec.mines
    if count != due:
        yield f"place_mines gave {f'more than {due}' if count > due else count} mines, not {due}"


@_check(stages.proposed, "x and y may be swapped: positions are (column, row), from 0")
def on_the_board(trial: Trial) -> Iterator[str]:
    for x, y in trial.proposed:
        if not (0 <= x < trial.spec.width and 0 <= y < trial.spec.height):
            yield f"place_mines gave ({x},{y}), which is off the board"


@_check(stages.proposed, "cells may be drawn with replacement: use sample, not choice or choices")
def distinct(trial: Trial) -> Iterator[str]:
    for (x, y), times in Counter(trial.proposed).items():
        if times > 1:
            yield f"place_mines gave ({x},{y}) {times} times"


@_check(stages.valid, "the repair may clear only request.click: clear all of request.keep_clear")
def keeps_clear(trial: Trial) -> Iterator[str]:
    # The core itself refuses a repair that leaves a mine in `keep_clear`.
    return _must_not_raise(trial.placed)


@_check(stages.clicks_on_mines, "repair_first_click must return all the mines, none in keep_clear")
def repairs_a_mined_click(trial: Trial) -> Iterator[str]:
    return _must_not_raise(trial.placed)


@_check(stages.served, "the policy may keep state between calls, or not draw only from request.rng")
def repeatable(trial: Trial) -> Iterator[str]:
    with suppress(MinesweeperError):
        replace(trial, seed=f"{trial.seed} and another").deal()
    try:
        if trial.deal() != trial.layout:
            yield "the same seed gave two different boards"
    except UnsupportedBoardError:
        yield "the same seed gave a board, and then a refusal"


@_check(
    stages.served, "the policy may call the random module's functions: call those of request.rng"
)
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


@_check(
    stages.served, "a game deals again after an undo of its first reveal: do not use up the options"
)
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


@_check(
    stages.served, "no_guess=True is promised: test each board with the solver, after any repair"
)
def no_guess_holds(trial: Trial) -> Iterator[str]:
    if trial.policy.info.no_guess and not is_solvable(trial.layout, trial.click):
        yield "the board needs a guess"


def _variations(trial: Trial) -> list[Layout]:
    """The placer's board, and a few changes of it, one after another."""
    request, layouts = trial.request(trial.placer), [trial.placed]
    for _ in range(_CHANGES if trial.placer.varies else 0):
        layouts.append(trial.placer.vary(request, layouts[-1]))
    return layouts


def _verdicts(trial: Trial) -> list[int]:
    """Each judge's distance for the placer's board, and for one that no care went into."""
    spec, clear = trial.spec, trial.request(trial.placer).keep_clear
    cells = ((x, y) for y in range(spec.height) for x in range(spec.width) if (x, y) not in clear)
    heap = Layout(spec.width, spec.height, islice(cells, spec.mines))
    juries = [Jury({judge: trial.request(judge)}) for judge in trial.judges]
    return [jury.distance(layout) for layout in (trial.placed, heap) for jury in juries]


def _depends_on_more_than_its_request(trial: Trial, result: Callable[[Trial], object]) -> bool:
    results = []
    for global_seed in (1, 2):
        random.seed(global_seed)
        before = random.getstate()
        results.append(result(trial))
        if random.getstate() != before:
            return True
    return results[0] != results[1]


@_check(stages.judged, "judge_layout must return an int, 0 to accept: no bool, and no draws")
def judge_gives_a_distance(trial: Trial) -> Iterator[str]:
    return _must_not_raise(_verdicts(trial))


@_check(
    stages.passing(stages.judged, _verdicts),
    "judge_layout may keep state between calls, or call the random module",
)
def judge_is_repeatable(trial: Trial) -> Iterator[str]:
    if _depends_on_more_than_its_request(trial, _verdicts):
        yield "judging depends on more than the request and the layout"


@_check(
    stages.passing(stages.judged, _verdicts),
    "place_mines, or the repair, may not keep the rule that judge_layout checks",
)
def judge_accepts_its_own_boards(trial: Trial) -> Iterator[str]:
    if trial.placer.judges:
        distance = Jury({trial.placer: trial.request(trial.placer)}).distance(trial.placed)
        if distance:
            yield f"judge_layout puts the policy's own board at a distance of {distance}"


@_check(stages.varied, "vary_layout must return all the mines, none of them in keep_clear")
def vary_gives_a_valid_layout(trial: Trial) -> Iterator[str]:
    return _must_not_raise(_variations(trial))


@_check(
    stages.passing(stages.varied, _variations),
    "vary_layout may keep state between calls, or not draw only from request.rng",
)
def vary_is_repeatable(trial: Trial) -> Iterator[str]:
    if _depends_on_more_than_its_request(trial, _variations):
        yield "varying depends on more than the request and the layout"


@_check(
    stages.passing(stages.varied, _variations),
    "no_guess=True is promised and no judge checks it, so vary_layout must keep it",
)
def vary_keeps_the_promise(trial: Trial) -> Iterator[str]:
    unjudged = trial.placer.info.no_guess and not trial.placer.judges
    if unjudged and is_solvable(trial.placed, trial.click):
        for layout in _variations(trial):
            if not is_solvable(layout, trial.click):
                yield "after vary_layout, the board needs a guess"


@_check(
    stages.passing(stages.failed_after_placing, _verdicts, _variations),
    "a hook may fail on some layouts only",
)
def survives_a_search(trial: Trial) -> Iterator[str]:
    return _must_not_raise(trial.layout)
