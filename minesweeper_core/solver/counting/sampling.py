"""From counts back to mines: one arrangement drawn evenly, or all of them in turn.

Both walk a count backwards, from its last box of cells to its first, so neither meets a dead end.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations, product
from random import Random
from typing import TypeVar

from .groups import Box, Layer, subtracting
from .totals import MineTotals

_Option = TypeVar("_Option")


def draw(totals: MineTotals, interior: Sequence[int], rng: Random) -> list[int]:
    """The mines of one layout, each layout as likely as any other."""
    total = _weighted(_frontier_totals(totals), rng)
    boxes, layers = _all_boxes(totals, _random_path(totals.boxes, totals.layers, total, rng))
    mines = _pick(interior, totals.mines - total, rng)
    for box, in_box in zip(boxes, _random_path(boxes, layers, 0, rng), strict=True):
        mines += _pick(box.cells, in_box, rng)
    return mines


def each(totals: MineTotals, interior: Sequence[int]) -> Iterator[Iterable[int]]:
    """The mines of every layout. It is lazy, however many there are."""
    for total, _ in _frontier_totals(totals):
        for held in _paths(totals.boxes, totals.layers, total):
            boxes, layers = _all_boxes(totals, held)
            for counts in _paths(boxes, layers, 0):
                placings = [
                    list(combinations(box.cells, in_box))
                    for box, in_box in zip(boxes, counts, strict=True)
                    if in_box
                ]
                for inside in combinations(interior, totals.mines - total):
                    for frontier in product(*placings):
                        yield chain(inside, *frontier)


def _frontier_totals(totals: MineTotals) -> list[tuple[int, int]]:
    """Each possible total of the frontier, with its weight."""
    reached = totals.layers[-1].items()
    return [(n, ways * rest) for n, ways in reached if (rest := totals.rest.get(totals.mines - n))]


def _all_boxes(totals: MineTotals, held: list[int]) -> tuple[list[Box], list[Layer]]:
    """The boxes and layers of all the groups end to end, each group held to one total of mines."""
    chosen = dict(zip(totals.varying, held, strict=True))
    boxes, layers = [], []
    for group in totals.groups:
        boxes += [*group.boxes, subtracting(chosen.get(group, min(group.ways)))]
        layers += group.layers
    return boxes, layers


def _steps_back(box: Box, before: Layer, state: int) -> list[tuple[tuple[int, int], int]]:
    """Each way for `box` to lead from a key of the layer `before` to the key `state`.

    A way is ((mines in the box, earlier key), number of arrangements).
    """
    steps = []
    for mines, ways in box.choices:
        earlier = state - box.start - mines * box.per_mine
        if earlier in before:
            steps.append(((mines, earlier), before[earlier] * ways))
    return steps


def _random_path(boxes: list[Box], layers: list[Layer], state: int, rng: Random) -> list[int]:
    path = [0] * len(boxes)
    for depth in reversed(range(len(boxes))):
        path[depth], state = _weighted(_steps_back(boxes[depth], layers[depth], state), rng)
    return path


def _paths(boxes: list[Box], layers: list[Layer], end: int) -> Iterator[list[int]]:
    """The mines in each box, for every way to reach `end`."""
    path = [0] * (len(boxes) + 1)
    pending = [(len(boxes), 0, end)]
    while pending:
        depth, mines, state = pending.pop()
        path[depth] = mines
        if not depth:
            yield path[:-1]
            continue
        depth -= 1
        for (mines, earlier), _ in _steps_back(boxes[depth], layers[depth], state):
            pending.append((depth, mines, earlier))


def _weighted(options: list[tuple[_Option, int]], rng: Random) -> _Option:
    point = _below(sum(weight for _, weight in options), rng)
    for option, weight in options[:-1]:
        point -= weight
        if point < 0:
            return option
    return options[-1][0]


def _pick(cells: Sequence[int], count: int, rng: Random) -> list[int]:
    left = list(cells)
    for taken in range(count):
        other = taken + _below(len(left) - taken, rng)
        left[taken], left[other] = left[other], left[taken]
    return left[:count]


def _below(limit: int, rng: Random) -> int:
    """As `randrange`, but on `getrandbits`, whose stream is the same in every Python."""
    while (drawn := rng.getrandbits((limit - 1).bit_length())) >= limit:
        pass
    return drawn
