"""A tiling says, for any size of board, which cells are neighbours and what shape each has."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TypeAlias

from .errors import InvalidBoardError, UnsupportedBoardError
from .graph import MOST_NEIGHBOURS, Graph, SquareGraph

MAX_TILED_CELLS = 65_536
"""The limit for every tiling but `square`."""

# A tiling forgets the sizes that it has built once they have this many cells in all.
_CELLS_KEPT = 4 * MAX_TILED_CELLS

Point: TypeAlias = tuple[float, float]
Outline: TypeAlias = tuple[Point, ...]


@dataclass(frozen=True)
class Tiles:
    """A tiling at one size. Equality ignores the cells' outlines, which do not affect play."""

    name: str
    graph: Graph
    outlines: tuple[Outline, ...] | None = None
    """In row order; None for unit squares."""

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Tiles):
            return NotImplemented
        return (self.name, self.graph) == (other.name, other.graph)

    def __hash__(self) -> int:
        return hash((self.name, self.graph))

    def outline(self, x: int, y: int) -> Outline:
        if self.outlines:
            return self.outlines[y * self.graph.width + x]
        return (x + 0.0, y + 0.0), (x + 1.0, y + 0.0), (x + 1.0, y + 1.0), (x + 0.0, y + 1.0)

    @cached_property
    def neighbours(self) -> tuple[tuple[int, ...], ...]:
        """Each cell's neighbours, with cells numbered `y * width + x`, as in a save."""
        graph = self.graph
        cells = map(graph.position, graph.indices())
        return tuple(
            tuple([y * graph.width + x for x, y in graph.neighbours(*cell)]) for cell in cells
        )


class Tiling:
    """Which cells are neighbours, and what shape each has. `load_tiling` gives one."""

    def __init__(self, name: str, summary: str = "", *, built_in: bool = False) -> None:
        self._name, self._summary, self._built_in = name, summary, built_in
        self._sizes: dict[tuple[int, int], Tiles] = {}

    @property
    def name(self) -> str:
        return self._name

    @property
    def summary(self) -> str:
        return self._summary

    @property
    def built_in(self) -> bool:
        """Whether the tiling is built in. Those never change, so a save needs only the name."""
        return self._built_in

    def __str__(self) -> str:
        return self._name

    def __repr__(self) -> str:
        return f"<Tiling {self._name}>"

    def __deepcopy__(self, memo: object) -> "Tiling":
        return self

    def _build(self, width: int, height: int) -> Tiles:
        raise UnsupportedBoardError(f"the tiling {self._name} has no {width}x{height} board")

    def _tiles(self, width: int, height: int) -> Tiles:
        if tiles := self._sizes.get((width, height)):
            return tiles
        if width * height > MAX_TILED_CELLS:
            raise InvalidBoardError(
                f"a {width}x{height} board is too large for the tiling {self._name}: "
                f"the limit is {MAX_TILED_CELLS:,} cells"
            )
        if sum(across * down for across, down in list(self._sizes)) > _CELLS_KEPT:
            self._sizes.clear()
        return self._sizes.setdefault((width, height), self._build(width, height))


class _Squares(Tiling):
    def _tiles(self, width: int, height: int) -> Tiles:
        return _square_tiles(width, height)

    _build = _tiles

    def __reduce__(self) -> str:
        return "SQUARE"


@lru_cache(maxsize=64)
def _square_tiles(width: int, height: int) -> Tiles:
    return Tiles("square", SquareGraph(width, height))


SQUARE: Tiling = _Squares("square", "Squares, each with eight neighbours.", built_in=True)


class _StoredTiling(Tiling):
    """One size of a tiling, out of a save or a pickle. It needs no plugin."""

    def __init__(self, tiles: Tiles) -> None:
        super().__init__(tiles.name)
        self._only = tiles

    def _tiles(self, width: int, height: int) -> Tiles:
        graph = self._only.graph
        if (width, height) != (graph.width, graph.height):
            raise UnsupportedBoardError(
                f"the tiling {self._name} was stored for {graph.width}x{graph.height} alone: "
                f"load its plugin for {width}x{height}"
            )
        return self._only

    _build = _tiles

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, _StoredTiling):
            return NotImplemented
        return (self._only, self._only.outlines) == (other._only, other._only.outlines)

    def __hash__(self) -> int:
        return hash(self._only)

    def __reduce__(self) -> tuple[object, ...]:
        tiles = self._only
        size = tiles.graph.width, tiles.graph.height
        return stored_tiling, (tiles.name, *size, tiles.neighbours, tiles.outlines)


@lru_cache(maxsize=4)  # A worker unpickles the same tiling for each of its tasks.
def stored_tiling(
    name: str,
    width: int,
    height: int,
    neighbours: tuple[tuple[int, ...], ...],
    outlines: tuple[Outline, ...] | None,
) -> Tiling:
    """The tiling with these `Tiles.neighbours` and outlines. Raises as `checked_tiles` does."""
    cells = [[(cell % width, cell // width) for cell in near] for near in neighbours]
    return _StoredTiling(checked_tiles(name, width, height, cells, outlines))


def tiles_of(tiling: Tiling, width: int, height: int) -> Tiles:
    """A tiling's cells at one size, which are built once and cached."""
    return tiling._tiles(width, height)  # noqa: SLF001


def built_afresh(tiling: Tiling, width: int, height: int) -> Tiles:
    return tiling._build(width, height)  # noqa: SLF001


def self_contained(tiling: Tiling, tiles: Tiles) -> Tiling:
    """A tiling that gives these tiles in any process, with or without its plugin."""
    return tiling if tiling.built_in else _StoredTiling(tiles)


def checked_tiles(
    name: str,
    width: int,
    height: int,
    neighbours: Sequence[Sequence[tuple[int, int]]],
    outlines: tuple[Outline, ...] | None,
) -> Tiles:
    """Build `Tiles` from each cell's neighbours and outline, given in row order.

    Raises `InvalidBoardError` if they break a rule of tilings.
    """
    for kind, entries in ("neighbours", neighbours), ("outlines", outlines):
        if entries is not None and len(entries) != width * height:
            raise InvalidBoardError(
                f"it has {kind} for {len(entries):,} cells, "
                f"but a {width}x{height} board has {width * height:,}"
            )
    for place, near in enumerate(neighbours):
        y, x = divmod(place, width)
        if (x, y) in near:
            raise InvalidBoardError(f"({x},{y}) is its own neighbour")
        if (count := len(set(near))) > MOST_NEIGHBOURS:
            raise InvalidBoardError(
                f"({x},{y}) has {count} neighbours, and the limit is {MOST_NEIGHBOURS}"
            )
        for i, j in near:
            if not (0 <= j < height and (x, y) in neighbours[j * width + i]):
                raise InvalidBoardError(
                    f"({i},{j}) is a neighbour of ({x},{y}), but not the other way round"
                )
    return Tiles(name, Graph(width, height, neighbours), outlines)
