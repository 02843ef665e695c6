"""Every provable cell and exact probabilities, from the view alone."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from random import Random

from ...engine.arguments import instance, whole
from ...engine.geometry import Position, check_bounds
from ...engine.grid import find_all
from ...engine.layout import Layout, layout_of
from ...engine.view import View
from . import sampling
from .budget import Budget
from .clues import Clue, ClueGrid, with_cells
from .exact_count import ExactCount, count_layouts


class Analysis:
    """What follows from a position if every layout that fits it is equally likely."""

    def __init__(self, count: ExactCount) -> None:
        self._count, self._grid = count, count.grid
        self._width, self._height = count.grid.spec.width, count.grid.spec.height
        self._rows: list[list[float]] = []

    def probability(self, x: int, y: int) -> float:
        """The chance of a mine at (x, y): the float nearest to the exact fraction."""
        # Callers ask for cell after cell, so the usual case makes no further call.
        try:
            if x >= 0 and y >= 0:
                return self._rows[y][x]
        except (ArithmeticError, IndexError, TypeError, ValueError):
            pass
        x, y = check_bounds(self._grid.spec, x, y)
        self._rows = self._rows or self.probabilities()
        return self._rows[y][x]

    def probabilities(self) -> list[list[float]]:
        """Every cell's chance of a mine, as rows."""
        cells, grid = self._count.all_risks(), self._grid
        starts = range(0, grid.index(0, self._height), grid.graph.stride)
        return [cells[start : start + self._width] for start in starts]

    @cached_property
    def safe(self) -> frozenset[Position]:
        """The unopened cells that are safe in every layout."""
        return frozenset(map(self._grid.position, self._count.safe))

    @cached_property
    def mines(self) -> frozenset[Position]:
        """The unopened cells that are mines in every layout."""
        found = filter(self._grid.covered.__getitem__, find_all(self._count.found, 1))
        return frozenset(map(self._grid.position, [*found, *self._count.proved(mine=True)]))

    @cached_property
    def wrong_flags(self) -> frozenset[Position]:
        """The flags that stand on provably safe cells."""
        return frozenset(map(self._grid.position, self._count.wrong_flags()))

    @cached_property
    def layout_count(self) -> int:
        """How many layouts fit."""
        return self._count.totals.layout_count()

    def numbers(self, x: int, y: int) -> dict[int, float]:
        """For each number that (x, y) may show, the chance that it is safe and shows it."""
        count, cell = self._count, self._index(x, y)
        if count.found[cell]:
            return {}
        shares = count.possible_numbers(cell, Budget()).shares
        mined, layouts = count.odds_of(cell)
        scale, found = layouts * sum(shares.values()), count.found_around(cell)
        return {found + n: (layouts - mined) * share / scale for n, share in shares.items()}

    def given(self, x: int, y: int, number: int | None = None) -> "Analysis | None":
        """The analysis if (x, y) shows `number`, or if it is merely safe. None if it cannot be."""
        count, cell = self._count, self._index(x, y)
        clue = None
        if number is not None:
            need = whole(number, "number") - count.found_around(cell)
            clue = Clue(cell, need, count.undecided_around(cell))
        if count.found[cell]:
            return None
        supposed = count.supposing(Budget(), safe=[cell], clue=clue)
        return Analysis(supposed) if supposed else None

    def sample(self, rng: Random) -> Layout:
        """A layout that fits, each as likely as any other."""
        instance(rng, Random, "rng")
        return self._layout(sampling.draw(self._count.totals, self._count.interior(), rng))

    def layouts(self) -> Iterator[Layout]:
        """Every layout that fits, one at a time. Look at `layout_count` first."""
        return map(self._layout, sampling.each(self._count.totals, self._count.interior()))

    def _layout(self, mines: Iterable[int]) -> Layout:
        grid = self._grid
        return layout_of(grid.spec, grid.graph.rows(with_cells(self._count.found, mines, 1)))

    def _index(self, x: int, y: int) -> int:
        return self._grid.index(*check_bounds(self._grid.spec, x, y))


def analyze(view: View) -> Analysis:
    """Analyse a position, by its numbers and its total of mines. Flags are only opinions.

    Raises `ContradictionError` if no layout fits, and `TooComplexError` past the step budget.
    """
    return Analysis(count_layouts(ClueGrid(view), Budget()))
