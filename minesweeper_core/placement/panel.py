"""The judges of one search, and what they have said so far."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import NoReturn

from ..engine.errors import TooComplexError
from ..engine.layout import Layout
from .hookspecs import PlacementRequest
from .options import as_text
from .policy import Policy

FAR = 10**9
"""The distance of a layout that was too complex to judge."""


class NoDraws(Random):
    """The generator that a judge gets. A verdict left to chance would let any board through."""

    asked = False

    def random(self) -> NoReturn:
        self.asked = True
        raise RuntimeError("it drew from request.rng, but a judge must draw nothing")

    def getrandbits(self, k: int, /) -> NoReturn:
        self.random()


class Panel:
    def __init__(self, requests: Mapping[Policy, PlacementRequest]) -> None:
        self._rng = NoDraws(0)
        # A solver is the slowest kind of judge, and the others often spare it the work.
        judges = sorted(requests, key=lambda judge: bool(judge.info.no_guess))
        self._requests = {judge: replace(requests[judge], rng=self._rng) for judge in judges}
        self._ever_met: dict[Policy, bool] = {}
        self.cut_short = False
        """Whether the last layout was turned down before every judge had seen it."""

    def distance(self, layout: Layout, limit: int | None = None) -> int:
        """The sum of the distances, or some part of it that is already over the limit."""
        total, self.cut_short = 0, True
        for judge in self._requests:
            if limit is not None and total > limit:
                return total
            total += self._ask(judge, layout)
        self.cut_short = False
        return total

    def never_met(self) -> list[Policy]:
        return [judge for judge, met in self._ever_met.items() if not met]

    def against(self, layout: Layout) -> list[Policy]:
        return [judge for judge in self._requests if self._ask(judge, layout)]

    def remedies(self, judge: Policy) -> list[str]:
        """How to ask less of a judge, going by its options."""
        options, fields = self._requests[judge].options, judge.fields
        numbers = [key for key, option in fields.items() if option.type in (int, float)]
        if "min" in numbers and "max" in numbers:
            return ["a wider range of min and max"]
        chosen = [key for key in fields if as_text(getattr(options, key)) != fields[key].default]
        return [f"another {key}" for key in dict.fromkeys(numbers + chosen)]

    def _ask(self, judge: Policy, layout: Layout) -> int:
        try:
            distance = judge.judge(self._requests[judge], layout)
        except TooComplexError:
            distance = FAR
        if self._rng.asked:
            raise judge.fault("judge_layout drew from request.rng, but a judge must draw nothing")
        self._ever_met[judge] = not distance or self._ever_met.get(judge, False)
        return distance
