"""Running the contract, and saying what failed."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from ...engine.errors import MinesweeperError, PlacementError, UnsupportedBoardError
from ...engine.geometry import Position, Spec
from ...placement.options import as_text
from ...tilings import load_tiling
from .checks import CHECKS, Check
from .hash_seeds import NotPortableError, differing
from .meter import EndlessHook
from .suspicions import SUSPICIONS
from .trials import Subject, Trial

_NO_OPTION = "has_its_options"


@dataclass(frozen=True, slots=True)
class Failure:
    """A broken rule or a warning, with the deal that shows it if there is one."""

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
        elif self.spec is not None:
            lines.append(f"  on {self.spec.width}x{self.spec.height}")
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
    warnings: tuple[Failure, ...] = ()
    """What is suspect, but may be meant. It fails no check."""

    @property
    def ok(self) -> bool:
        return not self.failures

    def __str__(self) -> str:
        if self.failures and (first := self.failures[0]).check == _NO_OPTION:
            return f"FAILED: {first.message}; {first.cause}"
        summary = f"({self.served} boards served, {self.refused} refused)"
        lines = [f"ok {summary}"] if self.ok else [f"FAILED {summary}", digest(self.failures)]
        return "\n".join([*lines, *(f"warning: {warning}" for warning in self.warnings)])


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


def check_policy(
    policy: object,
    options: Mapping[str, object] | None = None,
    *,
    boards: Iterable[Spec] | None = None,
    tiling: object = "square",
) -> Report:
    """Run every check on a policy or a combination, given as `new_game` takes it.

    A member that is given `options` is tried with those, in place of its examples. `boards` take
    the place of the contract's own, which are on `tiling`.
    """
    try:
        subject = Subject(policy, options, boards, load_tiling(tiling))
        trials = subject.trials
    except PlacementError as error:
        cause = "the policy's module, its hook names or its describe_policy"
        return Report((Failure("loads", str(error), cause),), 0, 0)
    if missing := has_its_options(subject):
        return Report(tuple(missing), 0, 0)
    failures: list[Failure] = []
    warnings: list[Failure] = []
    try:
        with subject.supervised():
            for check in CHECKS:
                failures += run_check(check, trials)
            failures += serves_a_board(subject)
            if not failures:  # The warnings take a sound policy for granted.
                warnings += find_warnings(subject)
                failures += same_in_every_process(subject)
    except NotPortableError as error:
        warnings.append(Failure("same_in_every_process", str(error), error.cause))
    except EndlessHook as error:
        failures.append(endless(subject, error))
    except KeyboardInterrupt as error:
        if trial := subject.last_trial:
            error.add_note(f"the last hook called was {subject.meter.hook}, on {trial.spec}")
        raise
    dealt = [trial for trial in trials if trial.was_dealt]
    served, refused = sum(not t.error for t in dealt), sum(t.refused for t in dealt)
    return Report(tuple(failures), served, refused, tuple(warnings))


def has_its_options(subject: Subject) -> list[Failure]:
    cause = "give the option to the check, or give PolicyInfo some examples"
    return [Failure(_NO_OPTION, why, cause)] if (why := subject.missing_option()) else []


def endless(subject: Subject, error: EndlessHook) -> Failure:
    cause = "a loop may look for what the board lacks: limit its tries, and then refuse"
    return _failure("finishes", f"{error}, so the checks were stopped", cause, subject.last_trial)


def same_in_every_process(subject: Subject) -> list[Failure]:
    """A failure if the policy's results depend on `PYTHONHASHSEED`.

    Raises `NotPortableError` if the policy cannot be run in another process.
    """
    cause = "it may loop over a set of strings, or call hash(): sort the set, or use a tuple"
    for trial in differing(subject):
        message = "one seed gave different results in processes with different PYTHONHASHSEEDs"
        return [_failure("same_in_every_process", message, cause, trial)]
    return []


def serves_a_board(subject: Subject) -> list[Failure]:
    """A failure if the policy refused every board."""
    trials = subject.trials
    has_mines = any(spec.mines for spec in subject.boards)
    if any(bool(trial.spec.mines) == has_mines and not trial.refused for trial in trials):
        return []
    message = "the policy refused every board that has a mine"
    for reason, _ in Counter(str(t.error) for t in trials if t.refused).most_common(1):
        message += f", as in: {reason}"
    cause = "the options, or examples(spec), may fit no board tried; or check_board is too strict"
    return [Failure("serves_a_board", message, cause)]


def run_check(check: Check, trials: Iterable[Trial]) -> list[Failure]:
    chosen = [t for trial in trials if not trial.refused for t in check.trials_from(trial)]
    faults = ((trial, _fault(check, trial)) for trial in chosen)
    return [_failure(check.name, fault, check.cause, t) for t, fault in faults if fault]


def find_warnings(subject: Subject) -> list[Failure]:
    """The warnings about a policy. A refusal during a suspicion's test leaves it undecided."""
    warnings = []
    for suspicion in SUSPICIONS:
        with suppress(MinesweeperError):
            for words, trial in suspicion.findings(subject):
                warnings.append(_failure(suspicion.name, words, suspicion.cause, trial))
    return warnings


def _fault(check: Check, trial: Trial) -> str | None:
    try:
        return next(check.faults(trial), None)
    except UnsupportedBoardError:
        return None
    except MinesweeperError as error:
        return str(error)


def _failure(check: str, message: str, cause: str, trial: Trial | None) -> Failure:
    if trial is None:
        return Failure(check, message, cause)
    options = {name: as_text(value) for name, value in trial.options.items()}
    deal = trial.spec, trial.seed, trial.click, trial.first_click
    return Failure(check, message, cause, *deal, options)
