"""Whether some cells hold mines more often than others, by more than chance."""

from collections import deque
from collections.abc import Sequence
from math import sqrt
from operator import add, mul
from statistics import NormalDist

# Each board is compared with this many before it, to learn how its cells vary together.
_LAGS = 4


class BiasTest:
    """A chi-squared test that independent vectors, one for each board, have a mean of zero.

    Cells do not vary independently: a symmetric board has half as many free cells as it seems
    to. So the degrees of freedom are estimated from the boards (Satterthwaite's approximation).
    """

    def __init__(self, cells: int) -> None:
        self._count = 0
        self._sum = [0.0] * cells
        self._squares = 0.0
        self._recent: deque[Sequence[float]] = deque(maxlen=_LAGS)
        self._pairs = 0
        self._products = self._squared_products = 0.0

    def add(self, deviations: Sequence[float]) -> None:
        """Add one board, given as each cell's mines (0 or 1) minus the number expected there."""
        self._count += 1
        self._sum = list(map(add, self._sum, deviations))
        self._squares += _dot(deviations, deviations)
        for earlier in self._recent:
            product = _dot(deviations, earlier)
            self._pairs += 1
            self._products += product
            self._squared_products += product**2
        self._recent.append(deviations)

    @property
    def p_value(self) -> float:
        """The chance of a mean this far from zero, if there is no bias."""
        count = self._count
        if count < 2 or not self._squares:
            return 1.0
        spread = self._squares / count
        variance = self._squared_products / self._pairs - (self._products / self._pairs) ** 2
        # Independent cells give the least variance.
        variance = max(variance, spread**2 / len(self._sum))
        freedom = max(spread**2 / variance, 1)
        # Without bias, the products of all pairs of different boards add up to about zero.
        score = (_dot(self._sum, self._sum) - self._squares) / sqrt(
            2 * count * (count - 1) * variance
        )
        chi_squared = max(freedom + score * sqrt(2 * freedom), 0)
        # The cube root of chi-squared is close to normal (Wilson and Hilferty).
        normal = NormalDist(1 - 2 / (9 * freedom), sqrt(2 / (9 * freedom)))
        return 1 - normal.cdf((chi_squared / freedom) ** (1 / 3))


def _dot(left: Sequence[float], right: Sequence[float]) -> float:
    total: float = sum(map(mul, left, right))
    return total
