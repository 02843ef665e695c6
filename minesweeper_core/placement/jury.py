"""Asking the judges of a combination, and remembering what they have said."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import NoReturn

from ..engine.errors import MinesweeperError, TooComplexError
from ..engine.layout import Layout
from .hookspecs import PlacementRequest, quiet_copy
from .options import as_text
from .policy import Policy
from .results import Verdict

# The verdict's distance from acceptance, for a layout that was too complex to judge.
UNJUDGED = 10**9
# How many layouts that one judge alone rejected are kept, to find advice for a refusal.
_NEAR_MISSES = 60


class _ForbiddenRandom(Random):
    """The generator that a judge gets. A verdict left to chance would let any board through."""

    was_used = False

    def random(self) -> NoReturn:
        self.was_used = True
        raise RuntimeError("it drew from request.rng, but a judge must draw nothing")

    def getrandbits(self, k: int, /) -> NoReturn:
        self.random()


class Jury:
    """The judges of one search, and what they have said so far."""

    def __init__(self, requests: Mapping[Policy, PlacementRequest]) -> None:
        self._rng = _ForbiddenRandom(0)
        # No-guess judges go last: they are the slowest, and the others often spare them the work.
        judges = sorted(requests, key=lambda judge: bool(judge.info.no_guess))
        self._requests = {judge: quiet_copy(requests[judge], self._rng) for judge in judges}
        self._has_accepted: dict[Policy, bool] = {}
        self._near_misses: dict[Policy, list[Layout]] = {judge: [] for judge in judges}
        self.cut_short = False
        """Whether the last layout was turned down before every judge had seen it."""

    def verdict(self, layout: Layout, limit: int | None = None) -> Verdict:
        """The sum of the judges' verdicts. No more judges are asked once the sum passes `limit`."""
        total, rejecting, self.cut_short = Verdict(0), [], True
        for judge in self._requests:
            if limit is not None and total.distance > limit:
                return total
            if (verdict := self._ask(judge, layout)).distance:
                total = total.plus(verdict)
                rejecting.append(judge)
        self.cut_short = False
        if len(rejecting) == 1 and len(misses := self._near_misses[rejecting[0]]) < _NEAR_MISSES:
            misses.append(layout)
        return total

    def never_satisfied(self) -> list[Policy]:
        return [judge for judge, has_accepted in self._has_accepted.items() if not has_accepted]

    def rejecting(self, layout: Layout) -> list[Policy]:
        return [judge for judge in self._requests if self._ask(judge, layout).distance]

    def remedies(self, judge: Policy) -> list[str]:
        """How to ask less of a judge, going by its options."""
        options, fields = self._requests[judge].options, judge.fields
        numbers = [key for key, option in fields.items() if option.type in (int, float)]
        chosen = [key for key in fields if as_text(getattr(options, key)) != fields[key].default]
        return [f"another {key}" for key in dict.fromkeys(numbers + chosen)]

    def proven_remedies(self) -> list[str]:
        """Options, as `key=value`, with which a layout that came up would have been accepted."""
        remedies = []
        for judge, layouts in self._near_misses.items():
            found = (self.accepting_options(judge, layout) for layout in layouts)
            remedies += next(filter(None, found), [])
        return remedies

    def accepting_options(self, judge: Policy, layout: Layout) -> list[str]:
        """Each other choice for one option, as `key=value`, with which the judge accepts."""
        request, accepting = self._requests[judge], []
        values = {key: getattr(request.options, key) for key in judge.fields}
        for key, option in judge.fields.items():
            for text, choice in option.choices.items():
                with suppress(MinesweeperError):
                    other = replace(request, options=judge.make_options(values | {key: choice}))
                    if choice != values[key] and not judge.judge(other, layout).distance:
                        accepting.append(f"{key}={text}")
        return accepting

    def _ask(self, judge: Policy, layout: Layout) -> Verdict:
        try:
            verdict = judge.judge(self._requests[judge], layout)
        except TooComplexError:
            verdict = Verdict(UNJUDGED)
        if self._rng.was_used:
            raise judge.fault("judge_layout drew from request.rng, but a judge must draw nothing")
        self._has_accepted[judge] = not verdict.distance or self._has_accepted.get(judge, False)
        return verdict
