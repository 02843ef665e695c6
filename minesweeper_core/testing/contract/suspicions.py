"""The contract's warnings: what is suspect, but may be meant."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from math import sqrt
from operator import sub
from statistics import fmean, pvariance
from typing import TypeAlias

from ...engine.errors import MinesweeperError
from ...engine.presets import PRESETS
from ...placement.hookspecs import FIRST_RESULT_HOOKS, HOOK_NAMES
from ...placement.policy import Policy
from ..bias import BiasTest
from .probes import HEAVY_BANDS, LIGHT_BANDS, mines_in_bands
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
# The test for bias varies layouts this many times for each example, and tries this many examples.
_CHANGES, _MOST_EXAMPLES = 4000, 4
_FEWEST_BOARDS = 20
_MOST_MINES = _CHANGES // (2 * _FEWEST_BOARDS)
_FALSE_ALARMS = 1e-5
_CLEAR_MARGIN = 4  # The standard errors by which heavy cells must get more mines than light ones.


def _suspicion(cause: str) -> Callable[[Callable[[Subject], Findings]], None]:
    return lambda findings: SUSPICIONS.append(Suspicion(findings.__name__, findings, cause))


@_suspicion("remove the hook, or add what it depends on")
def hooks_are_called(subject: Subject) -> Findings:
    for member in subject.policy.members:
        for hook in member.hooks:
            if why := _why_never_called(member, hook):
                yield f"a {hook} of {member.label} is never called: {why}", None


def _why_never_called(member: Policy, hook: str) -> str | None:
    if hook not in HOOK_NAMES:
        return "there is no such hook"
    if hook in ("vary_layout", "link_cells") and not member.places:
        return "only the policy that lays the mines is asked, and this one has no place_mines"
    if hook == "vary_layout" and member.info.given_layout:
        return "a given layout is never varied"
    if hook == "vary_layout" and member.info.no_guess and member.judges:
        return "in a search, a no_guess policy that can judge leaves the placing to another"
    if hook in FIRST_RESULT_HOOKS and len(member.hooks[hook]) > 1:
        return "there are several, and the first to answer is the only one that counts"
    return None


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
    trials = [t for t in subject.roomy_trials() if t.varies and t.spec.mines <= _MOST_MINES]
    for trial in first_of_each(trials, lambda t: t.start()[1].options)[:_MOST_EXAMPLES]:
        if _drift(trial).p_value < _FALSE_ALARMS:
            yield "after many changes by vary_layout, the mines favour other cells", trial
            return


def _drift(trial: Trial) -> BiasTest:
    """Compare placed boards with the same boards after two changes for each mine."""
    test, changes = BiasTest(trial.spec.width * trial.spec.height), 2 * trial.spec.mines
    plan, request = trial.start()
    jury = plan.jury(request, [trial.placer] if trial.placer.judges else [])
    for _ in range(_CHANGES // changes):
        with suppress(MinesweeperError):
            before = after = plan.placer.draw(request)
            for _ in range(changes):
                varied = plan.placer.vary(request, after)
                # As in a real search, drop a changed layout that the placer's `judge_layout`
                # rejects.
                after = after if jury.verdict(varied).distance else varied
            test.add(list(map(sub, bytes(after), bytes(before))))
    return test


@_suspicion("follows_weights=True is promised: draw each mine's cell by request.weights")
def favours_heavy_cells(subject: Subject) -> Findings:
    placer = subject.policy.placer
    if placer.info.follows_weights and placer in subject.policy.members:
        for trial in [t for t in subject.roomy_trials() if t.spec.mines <= _MOST_MINES][:1]:
            for hook, changes in (("place_mines", 0), ("vary_layout", 4 * trial.spec.mines)):
                if (placer.varies or not changes) and not _heavy_cells_win(trial, changes):
                    yield f"after {hook}, heavy cells have no more mines than light ones", trial
                    return


def _heavy_cells_win(trial: Trial, changes: int) -> bool:
    """Whether the same cells get clearly more mines with a high weight than with a low weight."""
    heavy, light = (_band_counts(trial, probe, changes) for probe in (HEAVY_BANDS, LIGHT_BANDS))
    error = sqrt((pvariance(heavy) + pvariance(light)) / _FEWEST_BOARDS)
    return fmean(heavy) - fmean(light) >= _CLEAR_MARGIN * error


def _band_counts(trial: Trial, probe: object, changes: int) -> list[int]:
    plan, request = trial.start(probe)
    counts = []
    for _ in range(_FEWEST_BOARDS):
        layout = plan.placer.draw(request)
        for _ in range(changes):
            layout = plan.placer.vary(request, layout)
        counts.append(mines_in_bands(layout))
    return counts
