"""95% confidence intervals."""

from math import sqrt

_Z = 1.959963984540054  # 95% of a normal distribution lies within this many deviations.


def wilson(wins: int, games: int) -> tuple[float, float]:
    """For a win rate. Unlike the normal interval, it holds near 0 and 1, and for few games."""
    if not games:
        return 0.0, 1.0
    centre = (wins + _Z**2 / 2) / (games + _Z**2)
    reach = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return (centre - reach if wins else 0.0), (centre + reach if wins < games else 1.0)


def paired(only_first: int, only_second: int, games: int) -> tuple[float, float]:
    """For one win rate less another on the same boards, from the games that only one bot won.

    This is the normal interval with a game added to each of those counts (Bonett and Price), so
    that a few games without a disagreement do not pass for proof.
    """
    first, second = (only_first + 1) / (games + 2), (only_second + 1) / (games + 2)
    centre = first - second
    reach = _Z * sqrt((first + second - centre**2) / (games + 2))
    return max(centre - reach, -1.0), min(centre + reach, 1.0)
