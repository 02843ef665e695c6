"""Conditional Poisson sampling: groups with a given total size, in time linear in their number.

Each choice is as likely as the product of its weights. That is what comes of tossing a biased coin
for each group, with odds in proportion to its weight, until the total happens to be right.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import islice, product
from math import exp, fsum, lgamma, log, sqrt, tanh
from random import Random
from typing import TypeAlias

Pools: TypeAlias = dict[int, dict[int, float]]
"""For each size of group, the logarithm of each group's weight."""

_TRIES_WITH_MIXED_SIZES = 300
# No group's weight has a logarithm beyond this, either way.
_FARTHEST_SHIFT = 4096.0


def draw(pools: Pools, total: int, rng: Random) -> list[int] | None:
    """Draw groups whose sizes add up to the total, or None if no groups do."""
    if not (ways := splits(pools, total)):
        return None
    if len(ways) > 1:
        chances = _chances(pools, total)
        for drawn in islice(_attempts(chances, total, rng), _TRIES_WITH_MIXED_SIZES):
            if drawn is not None:
                return drawn
        # No attempt hit the total, so it needs a group of very low weight, as an odd count may need
        # a cell on a mirror's axis. Take the mix of sizes that is nearest to the expected one.
        usual = {size: fsum(pool.values()) for size, pool in chances.items()}
        ways.sort(key=lambda way: fsum(size * abs(way[size] - usual[size]) for size in way))
    return [g for size, count in ways[0].items() for g in _draw_alike(pools[size], count, rng)]


def splits(pools: Pools, total: int) -> list[dict[int, int]]:
    """Each way to make up the total, as a number of groups of each size."""
    if not pools:
        return [] if total else [{}]
    *rare, commonest = sorted(pools, key=lambda size: len(pools[size]))
    ways = []
    for counts in product(*(range(len(pools[size]) + 1) for size in rare)):
        way = dict(zip(rare, counts, strict=True))
        count, rest = divmod(total - sum(size * way[size] for size in rare), commonest)
        if not rest and 0 <= count <= len(pools[commonest]):
            ways.append(way | {commonest: count})
    return ways


def _draw_alike(pool: dict[int, float], count: int, rng: Random) -> list[int]:
    if count in (0, len(pool)):
        return list(pool)[:count]
    return next(filter(None, _attempts(_chances({1: pool}, count), count, rng)))


def _chances(pools: Pools, total: int) -> Pools:
    """Each group's chance, with all odds scaled until about the total is expected.

    The scale changes only how soon an attempt succeeds, so rounded weights are enough to find it.
    """
    alike = Counter((size, weight) for size, pool in pools.items() for weight in pool.values())
    rounded: Counter[tuple[int, float]] = Counter()
    for (size, weight), times in alike.items():
        rounded[size, round(weight, 4)] += times
    low, high = -_FARTHEST_SHIFT, _FARTHEST_SHIFT
    while True:
        shift = (low + high) / 2
        expected = fsum(n * size * _chance(w + size * shift) for (size, w), n in rounded.items())
        if abs(expected - total) < 0.3:
            break
        low, high = (shift, high) if expected < total else (low, shift)
    return {
        size: {group: _chance(weight + size * shift) for group, weight in pool.items()}
        for size, pool in pools.items()
    }


def _chance(log_odds: float) -> float:
    return (1 + tanh(log_odds / 2)) / 2


def _attempts(chances: Pools, total: int, rng: Random) -> Iterator[list[int] | None]:
    """Toss for every group, again and again. An attempt that misses the total gives None.

    Hitting the total would take ever more attempts on larger boards. But a biased coin is a mix of
    a fair coin and a sure outcome. So the fair coins are set aside, the attempt is kept in
    proportion to the chance that they make up the rest, and then just enough of them are picked.
    """
    commonest = max(chances, key=lambda size: len(chances[size]))
    usual = 2 * fsum(min(chance, 1 - chance) for chance in chances[commonest].values())
    # `boost` scales up the chance of keeping an attempt, which must not exceed 1. It cannot with at
    # least `fewest` fair coins, and fewer come up less than once in 10**13 attempts.
    fewest = usual - 8 * sqrt(usual)
    boost = sqrt(max(1.5 * fewest, 1))
    while True:
        drawn, fair, missing = [], [], total
        for size, pool in chances.items():
            for group, chance in pool.items():
                toss = rng.random()
                if size == commonest and toss < 2 * chance and toss < 2 - 2 * chance:
                    fair.append(group)
                elif chance > (0.5 if size == commonest else toss):
                    drawn.append(group)
                    missing -= size
        heads, rest = divmod(missing, commonest)
        fits = not rest and rng.random() < boost * _chance_of_heads(heads, len(fair))
        yield drawn + _pick(fair, heads, rng) if fits else None


def _chance_of_heads(heads: int, coins: int) -> float:
    if not 0 <= heads <= coins:
        return 0
    return exp(lgamma(coins + 1) - lgamma(heads + 1) - lgamma(coins - heads + 1) - coins * log(2))


def _pick(groups: list[int], count: int, rng: Random) -> list[int]:
    for place in range(count):
        other = place + int(rng.random() * (len(groups) - place))
        groups[place], groups[other] = groups[other], groups[place]
    return groups[:count]
