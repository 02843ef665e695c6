"""The figures of a survey."""

from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple

from ...engine.geometry import Position, Spec
from ...engine.layout import Layout
from ...engine.setup import FirstClick

_FALSE_ALARMS = 0.01
_FEWEST_FOR_A_VERDICT = 10


@dataclass(frozen=True, slots=True)
class Findings:
    """What one policy dealt for a series of seeds."""

    policy: str
    options: dict[str, str] = field(hash=False)
    spec: Spec
    seed: str
    click: Position
    first_click: FirstClick
    """The first-click rule in effect. It is `opening` if the caller or the policy asked for it."""
    served: int
    refused: int
    refused_seeds: list[str] = field(hash=False, repr=False)
    refusal: str | None
    """The reason for the first refusal."""
    distinct: int
    mine_rates: list[list[float]] = field(hash=False, repr=False)
    """For each cell, as `[y][x]`, the share of the dealt boards that had a mine there."""
    p_value: float
    """How often an even policy gives rates this uneven, among the cells that may hold a mine."""
    three_bv: dict[int, int] = field(hash=False, repr=False)
    openings: dict[int, int] = field(hash=False, repr=False)
    grades: dict[str, int] = field(hash=False)
    """A board that is too complex to grade counts as `unknown`."""
    judges: dict[str, float] = field(hash=False)
    """For each judge, the share of the placer's layouts that it accepts before any search."""
    milliseconds: dict[str, float] = field(compare=False)
    """The `median` and the `worst` time to deal or refuse."""
    boards: tuple[Layout, ...] = field(repr=False)
    """The first few boards that were served."""

    @property
    def even(self) -> bool | None:
        """Whether the rates are within chance of even. None if too few boards were served."""
        return None if self.served < _FEWEST_FOR_A_VERDICT else self.p_value >= _FALSE_ALARMS

    @property
    def verdict(self) -> str:
        """In words, whether the mine rates are even."""
        if self.even is None:
            return "Too few boards were served to tell whether the mine rates are even."
        found = "even, within chance" if self.even else "uneven, by more than chance"
        return f"The mine rates are {found} ({_FALSE_ALARMS:.0%} false alarms)."


def listed_options(found: Findings) -> str:
    """The options on one line, each after a comma."""
    return "".join(f", {key}={value}" for key, value in found.options.items()).replace("\n", "/")


class HeatMap(NamedTuple):
    """A survey's mine rates at a size that can be shown."""

    rates: list[list[float]]
    block: int
    """Each rate is the mean of a square of cells with this side."""
    top: float
    """The hot end of the scale. Even rates lie no higher than its middle."""


def heat_map(found: Findings, longest_side: int) -> HeatMap:
    spec = found.spec
    block = -(-max(spec.width, spec.height) // longest_side)
    rates = [
        [
            fmean(rate for row in found.mine_rates[y : y + block] for rate in row[x : x + block])
            for x in range(0, spec.width, block)
        ]
        for y in range(0, spec.height, block)
    ]
    twice_even = min(2 * spec.mines / (spec.width * spec.height), 1)
    return HeatMap(rates, block, max(twice_even, *map(max, rates)) or 1)
