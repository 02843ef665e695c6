"""Running the contract, and saying what failed."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from ..engine.errors import MinesweeperError, PlacementError, UnsupportedBoardError
from ..engine.geometry import Position, Spec
from ..placement.options import as_text
from .checks import CHECKS, Check
from .subject import Subject
from .trials import Trial, standard_trials


@dataclass(frozen=True, slots=True)
class Failure:
    """One broken rule, and the deal that shows it. There is no deal if the whole policy failed."""

    check: str
    message: str
    cause: str
    """The likely cause."""
    spec: Spec | None = None
    seed: str | None = None
    click: Position | None = None
    first_click: str | None = None
    options: dict[str, str] = field(default_factory=dict, hash=False)

    def __str__(self) -> str:
        lines = [f"{self.check}: {self.message}"]
        if self.click is not None:
            options = "".join(f", {name}={value}" for name, value in self.options.items())
            lines.append(
                f"  on {self.spec}, seed {self.seed}, click ({self.click.x},{self.click.y}), "
                f"first_click={self.first_click}{options}"
            )
        lines.append(f"  likely cause: {self.cause}")
        return "\n".join(line.replace("\n", r"\n") for line in lines)


@dataclass(frozen=True, slots=True)
class Report:
    """The result of the contract for one policy."""

    failures: tuple[Failure, ...]
    served: int
    """How many of the boards tried were dealt."""
    refused: int
    """How many were refused with `UnsupportedBoardError`, which is allowed."""

    @property
    def ok(self) -> bool:
        return not self.failures

    def __str__(self) -> str:
        summary = f"({self.served} boards served, {self.refused} refused)"
        return f"ok {summary}" if self.ok else f"FAILED {summary}\n{digest(self.failures)}"


def digest(failures: Sequence[Failure]) -> str:
    """The first failure of each check, and how many more it had."""
    counts = Counter(failure.check for failure in failures)
    lines = []
    for failure in failures:
        if count := counts.pop(failure.check, 0):
            lines.append(str(failure))
            if count > 1:
                lines.append(f"  and on {count - 1} more boards")
    return "\n".join(lines)


def check_policy(policy: object, options: Mapping[str, object] | None = None) -> Report:
    """Run every check on a policy or a combination, given as `new_game` takes it.

    A member that is given `options` is tried with those, in place of its examples.
    """
    try:
        trials = list(standard_trials(Subject(policy, options)))
    except PlacementError as error:
        cause = "the policy's module, its hook names or its describe_policy"
        return Report((Failure("loads", str(error), cause),), 0, 0)
    failures = [failure for check in CHECKS for failure in run_check(check, trials)]
    served, refused = sum(not t.error for t in trials), sum(t.refused for t in trials)
    return Report((*failures, *serves_a_board(trials)), served, refused)


def serves_a_board(trials: Sequence[Trial]) -> list[Failure]:
    """The one check of the policy as a whole: refusing everything is no way to pass."""
    with _global_random_restored():
        if any(trial.spec.mines and not trial.refused for trial in trials):
            return []
    reasons = Counter(str(trial.error) for trial in trials if trial.refused).most_common(1)
    message = "".join(
        [
            "the policy refused every board that has a mine",
            *(f", as in: {reason}" for reason, _ in reasons),
        ]
    )
    cause = "the options, or examples(spec), may fit no board tried; or check_board is too strict"
    return [Failure("serves_a_board", message, cause)]


def run_check(check: Check, trials: Iterable[Trial]) -> list[Failure]:
    with _global_random_restored():
        chosen = [t for trial in trials if not trial.refused for t in check.on(trial)]
        return [_failure(check, t, fault) for t in chosen if (fault := _fault(check, t))]


def _fault(check: Check, trial: Trial) -> str | None:
    try:
        return next(check.faults(trial), None)
    except UnsupportedBoardError:
        return None
    except MinesweeperError as error:
        return str(error)


def _failure(check: Check, trial: Trial, fault: str) -> Failure:
    options = {name: as_text(value) for name, value in trial.options.items()}
    deal = trial.spec, trial.seed, trial.click, trial.first_click
    return Failure(check.name, fault, check.cause, *deal, options)


@contextmanager
def _global_random_restored() -> Iterator[None]:
    state = random.getstate()
    try:
        yield
    finally:
        random.setstate(state)
