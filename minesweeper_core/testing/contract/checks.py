"""The checks that a policy must pass. Each tests one trial, and `CHECKS` lists them all.

A check skips a trial that does not meet its conditions, so that each fault is reported once.
"""

import random
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeAlias

from ...engine.errors import MinesweeperError, UnsupportedBoardError
from ...engine.layout import Layout
from ...engine.states import Status
from ...solver import is_solvable
from .probes import FORCING
from .trials import Trial, changes_of, is_extreme

Faults: TypeAlias = Callable[[Trial], Iterator[str]]
Condition: TypeAlias = Callable[[Trial], object]


@dataclass(frozen=True, slots=True)
class Check:
    name: str
    faults: Faults
    """Yields what is wrong. An error from the policy is a fault too, and a refusal is none."""
    conditions: tuple[Condition, ...]
    cause: str
    at_mines: bool
    """Whether the click is first moved onto some of the mines that the trial proposes."""

    def trials_from(self, trial: Trial) -> list[Trial]:
        """The trials on which to run the check: none, this one, or this one with other clicks."""
        if not _holds(self.conditions, trial):
            return []
        if not self.at_mines:
            return [trial]
        mines = trial.proposed
        clicks = dict.fromkeys(mines[:1] + mines[len(mines) // 2 :][:1] + mines[-1:])
        moved = (replace(trial, click=click) for click in clicks)
        return [t for t in moved if _holds(self.conditions, t) and t.click in t.proposed]


CHECKS: list[Check] = []


def _check(*conditions: Condition, cause: str, at_mines: bool = False) -> Callable[[Faults], None]:
    return lambda faults: CHECKS.append(Check(faults.__name__, faults, conditions, cause, at_mines))


def _holds(conditions: tuple[Condition, ...], trial: Trial) -> bool:
    """A condition that raises does not hold."""
    with suppress(MinesweeperError):
        return all(condition(trial) for condition in conditions)
    return False


def _must_not_raise(_result: object) -> Iterator[str]:
    """For a check whose only fault is an error in getting a result, which `run_check` reports."""
    return iter(())


def _is_ordinary(trial: Trial) -> bool:
    return not is_extreme(trial.spec)


def _is_extreme(trial: Trial) -> bool:
    return is_extreme(trial.spec)


def _proposes(trial: Trial) -> bool:
    return trial.proposed is not None


def _proposes_a_layout(trial: Trial) -> bool:
    spec = trial.spec
    return Layout(spec.width, spec.height, trial.proposed, tiling=spec.tiling).spec == spec


def _is_served(trial: Trial) -> bool:
    return trial.error is None


def _is_quick_to_deal_again(trial: Trial) -> bool:
    return _is_served(trial) and trial.is_quick


def _fails_after_placing(trial: Trial) -> bool:
    return bool(trial.error and trial.placed)


def _has_judges(trial: Trial) -> bool:
    return bool(trial.judges and trial.placed)


def _judging_works(trial: Trial) -> bool:
    return trial.verdicts() is not None


def _varies(trial: Trial) -> bool:
    return bool(trial.varies and trial.placed)


def _weighs(trial: Trial) -> bool:
    return bool(trial.policy.weighers)


def _weighing_works(trial: Trial) -> bool:
    return not _weighs(trial) or trial.weights() is not None


def _says_it_follows_weights(trial: Trial) -> bool:
    return trial.placer.info.follows_weights and trial.placer in trial.policy.members


@_check(_weighs, cause="weigh_cells must map cells on the board to numbers from 0 to math.inf")
def gives_weights(trial: Trial) -> Iterator[str]:
    return _must_not_raise(trial.weights())


@_check(
    _weighs,
    _weighing_works,
    cause="weigh_cells may keep state between calls, or call the random module",
)
def weights_are_repeatable(trial: Trial) -> Iterator[str]:
    if _depends_on_more_than_its_request(trial, Trial.weights):
        yield "the weights depend on more than the spec and the options"


@_check(
    _is_ordinary,
    _weighing_works,
    cause="a hook raised or gave no positions, or an example lacks a required option",
)
def gives_positions(trial: Trial) -> Iterator[str]:
    return _must_not_raise(trial.proposed)


@_check(
    _is_extreme,
    _weighing_works,
    cause="thin, empty and nearly full boards need serving, or an UnsupportedBoardError",
)
def serves_or_refuses_extremes(trial: Trial) -> Iterator[str]:
    return _must_not_raise(trial.proposed)


@_check(_proposes, cause="place_mines must give exactly request.spec.mines positions")
def exact_count(trial: Trial) -> Iterator[str]:
    count, due = len(trial.proposed), trial.spec.mines
    if count != due:
        yield f"place_mines gave {f'more than {due}' if count > due else count} mines, not {due}"


@_check(_proposes, cause="x and y may be swapped: positions are (column, row), from 0")
def on_the_board(trial: Trial) -> Iterator[str]:
    for x, y in trial.proposed:
        if not (0 <= x < trial.spec.width and 0 <= y < trial.spec.height):
            yield f"place_mines gave ({x},{y}), which is off the board"


@_check(_proposes, cause="cells may be drawn with replacement: use sample, not choice or choices")
def distinct(trial: Trial) -> Iterator[str]:
    for (x, y), times in Counter(trial.proposed).items():
        if times > 1:
            yield f"place_mines gave ({x},{y}) {times} times"


@_check(
    _proposes_a_layout,
    cause="the repair may clear only request.click: clear all of request.keep_clear",
)
def keeps_clear(trial: Trial) -> Iterator[str]:
    # The core itself refuses a repair that leaves a mine in `keep_clear`.
    return _must_not_raise(trial.placed)


@_check(
    _proposes_a_layout,
    cause="repair_first_click must return all the mines, none in keep_clear",
    at_mines=True,
)
def repairs_a_mined_click(trial: Trial) -> Iterator[str]:
    return _must_not_raise(trial.placed)


@_check(
    _is_quick_to_deal_again,
    cause="the policy may keep state between calls, or not draw only from request.rng",
)
def repeatable(trial: Trial) -> Iterator[str]:
    with suppress(MinesweeperError):
        # A placer that is also a judge might keep state from judging, so judge another board first.
        replace(trial, seed=f"{trial.seed} and another").verdicts()
    try:
        if trial.deal() != trial.layout:
            yield "the same seed gave two different boards"
    except UnsupportedBoardError:
        yield "the same seed gave a board, and then a refusal"


@_check(
    _is_quick_to_deal_again,
    cause="the policy may call the random module's functions: call those of request.rng",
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
    _is_quick_to_deal_again,
    cause="a game deals again after an undo of its first reveal: do not use up the options",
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
    _is_served, cause="no_guess=True is promised: test each board with the solver, after any repair"
)
def no_guess_holds(trial: Trial) -> Iterator[str]:
    if trial.policy.info.no_guess and not is_solvable(trial.layout, trial.click):
        yield "the board needs a guess"


def _depends_on_more_than_its_request(trial: Trial, result: Callable[[Trial], object]) -> bool:
    results = []
    for global_seed in (1, 2):
        random.seed(global_seed)
        before = random.getstate()
        results.append(result(trial))
        if random.getstate() != before:
            return True
    return results[0] != results[1]


@_check(
    _has_judges,
    cause="judge_layout must return cells, or an int with 0 to accept: no bool, and no draws",
)
def judge_gives_a_distance(trial: Trial) -> Iterator[str]:
    return _must_not_raise(trial.verdicts())


@_check(
    _has_judges,
    _judging_works,
    cause="judge_layout may keep state between calls, or call the random module",
)
def judge_is_repeatable(trial: Trial) -> Iterator[str]:
    if _depends_on_more_than_its_request(trial, Trial.verdicts):
        yield "judging depends on more than the request and the layout"


@_check(
    _has_judges,
    _judging_works,
    cause="place_mines, or the repair, may not keep the rule that judge_layout checks",
)
def judge_accepts_its_own_boards(trial: Trial) -> Iterator[str]:
    if trial.placer.judges:
        distance = trial.verdict(trial.placer, trial.placed).distance
        if distance:
            yield f"judge_layout puts the policy's own board at a distance of {distance}"


@_check(_varies, cause="vary_layout must return all the mines, none of them in keep_clear")
def vary_gives_a_valid_layout(trial: Trial) -> Iterator[str]:
    return _must_not_raise(trial.variations())


@_check(
    _varies,
    Trial.variations,
    cause="vary_layout may keep state between calls, or not draw only from request.rng",
)
def vary_is_repeatable(trial: Trial) -> Iterator[str]:
    if _depends_on_more_than_its_request(trial, Trial.variations):
        yield "varying depends on more than the request and the layout"


@_check(
    _varies,
    Trial.variations,
    cause="no_guess=True is promised and no judge checks it, so vary_layout must keep it",
)
def vary_keeps_the_promise(trial: Trial) -> Iterator[str]:
    unjudged = trial.placer.info.no_guess and not trial.placer.judges
    if unjudged and is_solvable(trial.placed, trial.click):
        for layout in trial.variations():
            if not is_solvable(layout, trial.click):
                yield "after vary_layout, the board needs a guess"


@_check(
    _says_it_follows_weights,
    _is_ordinary,
    Trial.variations,
    cause="follows_weights=True is promised: read request.weights to place, repair and vary",
)
def obeys_zero_and_inf(trial: Trial) -> Iterator[str]:
    plan, request = trial.start(FORCING)
    layout = plan.placer.draw(request)
    return _must_not_raise(list(changes_of(layout, plan, request)) if trial.varies else layout)


@_check(_proposes_a_layout, cause="link_cells must give only the cells that are mined together")
def links_hold(trial: Trial) -> Iterator[str]:
    if trial.placer.links:
        mines = set(trial.proposed)
        for x, y in sorted(trial.start()[0].linked(mines) - mines):
            yield f"({x},{y}) is linked to a mine, but place_mines left it safe"


@_check(
    _fails_after_placing,
    _judging_works,
    Trial.variations,
    cause="a hook may fail on some layouts only",
)
def survives_a_search(trial: Trial) -> Iterator[str]:
    return _must_not_raise(trial.layout)
