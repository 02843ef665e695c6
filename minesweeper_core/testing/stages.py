"""How far a trial got. A check runs only where the earlier stages held, so a fault is told once."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeAlias

from ..engine.errors import MinesweeperError
from ..engine.layout import Layout
from .trials import EXTREME, Trial

Narrow: TypeAlias = Callable[[Trial], list[Trial]]


def ordinary(trial: Trial) -> list[Trial]:
    return [] if trial.spec in EXTREME else [trial]


def extreme(trial: Trial) -> list[Trial]:
    return [trial] if trial.spec in EXTREME else []


def proposed(trial: Trial) -> list[Trial]:
    try:
        _ = trial.proposed
    except MinesweeperError:
        return []
    return [trial]


def valid(trial: Trial) -> list[Trial]:
    try:
        return [trial] if _proposed_layout(trial).spec == trial.spec else []
    except MinesweeperError:
        return []


def clicks_on_mines(trial: Trial) -> list[Trial]:
    """The first, middle and last mine, each as the click, if the board still has a mine there."""
    mines = trial.proposed if valid(trial) else []
    picks = dict.fromkeys(mines[:1] + mines[len(mines) // 2 :][:1] + mines[-1:])
    moved = [replace(trial, click=mine) for mine in picks]
    return [other for other in moved if valid(other) and other.click in other.proposed]


def placed(trial: Trial) -> list[Trial]:
    try:
        _ = trial.placed
    except MinesweeperError:
        return []
    return [trial]


def judged(trial: Trial) -> list[Trial]:
    return placed(trial) if trial.judges else []


def varied(trial: Trial) -> list[Trial]:
    return placed(trial) if trial.placer.varies else []


def failed_after_placing(trial: Trial) -> list[Trial]:
    return placed(trial) if trial.error and not trial.refused else []


def passing(narrow: Narrow, *earlier: Callable[[Trial], object]) -> Narrow:
    """Narrow further, to the trials on which these raise nothing."""

    def on(trial: Trial) -> list[Trial]:
        try:
            for step in earlier if narrow(trial) else ():
                step(trial)
        except MinesweeperError:
            return []
        return narrow(trial)

    return on


def served(trial: Trial) -> list[Trial]:
    return [trial] if trial.error is None else []


def _proposed_layout(trial: Trial) -> Layout:
    return Layout(trial.spec.width, trial.spec.height, trial.proposed)
