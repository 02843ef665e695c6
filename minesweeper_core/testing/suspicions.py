"""The contract's warnings: what is suspect, but may be meant."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from operator import sub
from typing import TypeAlias

from ..engine.errors import MinesweeperError
from ..engine.presets import PRESETS
from ..placement.search import Jury
from .bias import BiasTest
from .trials import Subject, Trial, first_of_each

Findings: TypeAlias = Iterator[tuple[str, Trial | None]]


@dataclass(frozen=True, slots=True)
class Suspicion:
    name: str
    findings: Callable[[Subject], Findings]
    """Yields what is suspect, with a deal that shows it if there is one."""
    cause: str


SUSPICIONS: list[Suspicion] = []
_OTHER_SEEDS = 6
# The test of a bias makes this many changes in all, for each of a few examples.
_CHANGES, _MOST_EXAMPLES = 4000, 4
_FEWEST_BOARDS = 20
_FALSE_ALARMS = 1e-5


def _suspicion(cause: str) -> Callable[[Callable[[Subject], Findings]], None]:
    return lambda findings: SUSPICIONS.append(Suspicion(findings.__name__, findings, cause))


@_suspicion("a combination calls only the hooks that have @hookimpl above them")
def hooks_are_marked(subject: Subject) -> Findings:
    for member in subject.policy.members:
        for hook in member.unmarked_hooks:
            yield f"{hook} of {member.label} is not marked with @hookimpl, so it is not used", None


@_suspicion("check_board or place_mines may be too strict, or examples(spec) may fit no preset")
def serves_a_preset(subject: Subject) -> Findings:
    presets = [trial for trial in subject.trials if trial.spec in PRESETS.values()]
    if subject.should_serve_a_preset and all(trial.refused for trial in presets):
        reason = "".join(f", as in: {trial.error}" for trial in presets[:1])
        yield f"the policy served none of the three presets{reason}", None


@_suspicion("it may draw from a generator of its own; to deal one layout, say given_layout=True")
def uses_its_seed(subject: Subject) -> Findings:
    trials = [] if subject.policy.info.given_layout else subject.roomy_trials()
    trials = first_of_each(trials, lambda trial: trial.spec)
    others = ((t, replace(t, seed=f"{t.seed}/{n}")) for t in trials for n in range(_OTHER_SEEDS))
    # The default repair draws from the seed, so the mines are compared before it.
    if trials and all(set(other.proposed) == set(trial.proposed) for trial, other in others):
        yield "every seed gave the same board", trials[0]


@_suspicion("it may always return its layout; the search can then improve nothing")
def vary_changes_the_layout(subject: Subject) -> Findings:
    trials = [trial for trial in subject.roomy_trials() if trial.varies]
    if trials and all(len(set(trial.variations())) == 1 for trial in trials):
        yield "vary_layout never changed a layout", trials[0]


@_suspicion("if place_mines favours some cells, draw a mine's new cell by the same weights")
def vary_keeps_the_bias(subject: Subject) -> Findings:
    most_mines = _CHANGES // (2 * _FEWEST_BOARDS)
    trials = [t for t in subject.roomy_trials() if t.varies and t.spec.mines <= most_mines]
    for trial in first_of_each(trials, lambda t: t.request(t.placer).options)[:_MOST_EXAMPLES]:
        if _drift(trial).p_value < _FALSE_ALARMS:
            yield "after many changes by vary_layout, the mines favour other cells", trial
            return


def _drift(trial: Trial) -> BiasTest:
    """Compare placed boards with the same boards after two changes for each mine."""
    test, changes = BiasTest(trial.spec.width * trial.spec.height), 2 * trial.spec.mines
    placer, request = trial.placer, trial.request(trial.placer)
    jury = Jury({placer: request} if placer.judges else {})
    for _ in range(_CHANGES // changes):
        with suppress(MinesweeperError):
            before = after = placer.deal(request)
            for _ in range(changes):
                varied = placer.vary(request, after)
                # A search keeps a change only if the placer's own judge accepts it.
                after = after if jury.distance(varied) else varied
            test.add(list(map(sub, bytes(after), bytes(before))))
    return test
