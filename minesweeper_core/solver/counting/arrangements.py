"""From counts back to mines: one arrangement drawn evenly, or all of them in turn.

Both walk a count backwards, from its last state to its first, so neither meets a dead end.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations, product
from random import Random
from typing import TypeVar

from .census import Census
from .groups import Layer
from .stages import Stage, closing

_Option = TypeVar("_Option")


def draw(census: Census, interior: Sequence[int], rng: Random) -> list[int]:
    """The mines of one layout, each layout as likely as any other."""
    total = _weighted(_totals(census), rng)
    stages, layers = _all_boxes(census, _random_path(census.stages, census.layers, total, rng))
    mines = _pick(interior, census.mines - total, rng)
    for stage, count in zip(stages, _random_path(stages, layers, 0, rng), strict=True):
        mines += _pick(stage.cells, count, rng)
    return mines


def each(census: Census, interior: Sequence[int]) -> Iterator[Iterable[int]]:
    """The mines of every layout. It is lazy, however many there are."""
    for total, _ in _totals(census):
        for totals in _paths(census.stages, census.layers, total):
            stages, layers = _all_boxes(census, totals)
            for counts in _paths(stages, layers, 0):
                boxes = [
                    list(combinations(stage.cells, count))
                    for stage, count in zip(stages, counts, strict=True)
                    if count
                ]
                for inside in combinations(interior, census.mines - total):
                    for frontier in product(*boxes):
                        yield chain(inside, *frontier)


def _totals(census: Census) -> list[tuple[int, int]]:
    """Each possible total of the frontier, with its weight."""
    totals = census.layers[-1].items()
    return [(n, ways * rest) for n, ways in totals if (rest := census.rest.get(census.mines - n))]


def _all_boxes(census: Census, totals: list[int]) -> tuple[list[Stage], list[Layer]]:
    """The groups' counts end to end, each held to its total."""
    chosen = dict(zip(census.varying, totals, strict=True))
    stages, layers = [], []
    for group in census.groups:
        stages += [*group.stages, closing(chosen.get(group, min(group.ways)))]
        layers += group.layers
    return stages, layers


def _steps_back(stage: Stage, before: Layer, state: int) -> list[tuple[tuple[int, int], int]]:
    """Each way to have reached a state: its mines and the state before, with its weight."""
    steps = []
    for mines, ways in stage.choices:
        earlier = state - stage.start - mines * stage.per_mine
        if earlier in before:
            steps.append(((mines, earlier), before[earlier] * ways))
    return steps


def _random_path(stages: list[Stage], layers: list[Layer], state: int, rng: Random) -> list[int]:
    path = [0] * len(stages)
    for depth in reversed(range(len(stages))):
        path[depth], state = _weighted(_steps_back(stages[depth], layers[depth], state), rng)
    return path


def _paths(stages: list[Stage], layers: list[Layer], end: int) -> Iterator[list[int]]:
    """The mines at each stage, for every way to reach `end`."""
    path = [0] * (len(stages) + 1)
    pending = [(len(stages), 0, end)]
    while pending:
        depth, mines, state = pending.pop()
        path[depth] = mines
        if not depth:
            yield path[:-1]
            continue
        depth -= 1
        for (mines, earlier), _ in _steps_back(stages[depth], layers[depth], state):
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
