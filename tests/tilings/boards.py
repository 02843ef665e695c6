"""Tilings to test on, and their neighbours as the tests work them out without the library."""

from dataclasses import dataclass
from functools import cache
from math import dist
from random import Random

from hypothesis import strategies as st

from minesweeper_core import Layout, Spec, hookimpl, load_tiling
from tests.oracles import all_cells

BUILT_IN = [
    *("torus", "hex", "hex-torus", "triangle", "knight", "cross"),
    *("octagon", "cairo", "snub-square", "penrose"),
]
"""All but `square`."""


@dataclass(frozen=True)
class Tangle:
    """Neighbours drawn at random, up to `most` a cell. Some cells may have none."""

    seed: int
    most: int

    @hookimpl
    def find_neighbours(self, width, height, x, y):
        return _tangle(self.seed, self.most, width, height)[x, y]


@cache
def _tangle(seed, most, width, height):
    rng, cells = Random(seed), all_cells(width, height)
    graph = {cell: set() for cell in cells}
    for _ in range(len(cells) * most * rng.choice([1, 4]) // 2):
        a, b = rng.choice(cells), rng.choice(cells)
        if a != b and max(len(graph[a]), len(graph[b])) < most:
            graph[a].add(b)
            graph[b].add(a)
    return graph


@dataclass(frozen=True)
class Wrapped:
    """Some steps and their opposites, with the edges joined. On a small board, steps coincide."""

    steps: tuple

    @hookimpl
    def find_neighbours(self, width, height, x, y):
        near = [(x + way * dx, y + way * dy) for dx, dy in self.steps for way in (1, -1)]
        return [cell for i, j in near if (cell := (i % width, j % height)) != (x, y)]


def _hexagon(x, y):
    """By cube coordinates."""
    q = x - y // 2
    steps = (1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1)
    return [(q + dq + (y + dr) // 2, y + dr) for dq, dr in steps]


def _triangle(x, y):
    base = 1 if (x + y) % 2 == 0 else -1
    rows = (y, 2), (y + base, 2), (y - base, 1)
    return [(x + dx, j) for j, reach in rows for dx in range(-reach, reach + 1)]


def _within(x, y, squared_distances):
    steps = [(dx, dy) for dx in range(-2, 3) for dy in range(-2, 3)]
    return [(x + dx, y + dy) for dx, dy in steps if dx * dx + dy * dy in squared_distances]


_NEAR = {
    "torus": lambda x, y: _within(x, y, (1, 2)),
    "hex": _hexagon,
    "hex-torus": _hexagon,
    "triangle": _triangle,
    "knight": lambda x, y: _within(x, y, (5,)),
    "cross": lambda x, y: _within(x, y, (1,)),
    "octagon": lambda x, y: _within(x, y, (1,) if (x + y) % 2 else (1, 2)),
}


def graph_of(board):
    """Each cell's neighbours on a spec or a puzzle; None for squares."""
    return (
        None if board.tiling.name == "square" else _graph(board.width, board.height, board.tiling)
    )


@cache
def _graph(width, height, tiling):
    cells = all_cells(width, height)
    if not tiling.built_in:
        return {c: set(tiling._plugin.find_neighbours(width, height, *c)) for c in cells}
    if near := _NEAR.get(tiling.name):
        if tiling.name.endswith("torus"):
            return {c: {(i % width, j % height) for i, j in near(*c)} - {c} for c in cells}
        return {c: set(near(*c)) & set(cells) - {c} for c in cells}
    spec = Spec(width, height, 0, tiling=tiling)
    corners = {cell: spec.outline(*cell) for cell in cells}

    def meet(a, b):
        return dist(a[0], b[0]) < 5 and any(dist(p, q) < 1e-6 for p in a for q in b)

    return {a: {b for b in cells if a != b and meet(corners[a], corners[b])} for a in cells}


_STEP = st.tuples(st.integers(-3, 3), st.integers(0, 3))
_PLUGINS = st.one_of(
    st.sampled_from(BUILT_IN),
    st.builds(Tangle, st.integers(0, 999), st.sampled_from([14, 2, 3, 4, 6, 9])),
    st.builds(Wrapped, st.lists(_STEP, min_size=1, max_size=7).map(tuple)),
)


def _sized(plugin, width, height):
    return width, height + (plugin == "hex-torus" and height % 2), load_tiling(plugin)


def tilings(max_width, max_height):
    """A width, a height and a tiling that has that size."""
    return st.builds(_sized, _PLUGINS, st.integers(1, max_width), st.integers(1, max_height))


def scattered(width, height, tiling, mines, rng):
    return Layout(width, height, rng.sample(all_cells(width, height), mines), tiling=tiling)


def each_kind(width, height, rounds):
    """For so many seeds, each built-in and three random tilings, with a source of randomness."""
    for seed in range(rounds):
        rng = Random(seed)
        steps = tuple((rng.randint(-3, 3), rng.randint(0, 3)) for _ in range(rng.randint(2, 7)))
        for plugin in *BUILT_IN, Tangle(seed, 14), Tangle(seed, rng.randint(2, 8)), Wrapped(steps):
            yield _sized(plugin, width, height), rng
