"""How much clicking a board takes."""

from functools import lru_cache

from ...engine.arguments import instance
from ...engine.layout import Layout
from ...engine.view import HIDDEN, View
from ..checking.checker import Checker
from .components import areas, count_areas, runs

_checker = lru_cache(maxsize=4)(Checker)

_NUMBERS = bytes(range(HIDDEN))


def openings(layout: Layout) -> int:
    """The number of connected areas of zeros."""
    checker, zeros, _ = zeros_and_lone_cells(layout)
    return count_areas(checker, zeros)


def islands(layout: Layout) -> int:
    """The number of connected areas of lone cells: the safe cells that no opening reaches."""
    checker, _, lone = zeros_and_lone_cells(layout)
    return count_areas(checker, lone)


def three_bv(layout: Layout) -> int:
    """The fewest reveals that clear the board: one an opening, one for each number left."""
    checker, zeros, lone = zeros_and_lone_cells(layout)
    return count_areas(checker, zeros) + lone.bit_count()


def solved_three_bv(layout: Layout, view: View) -> int:
    """The part of the 3BV that is done: open lone cells, and openings with every zero open."""
    checker, zeros, lone = zeros_and_lone_cells(layout)
    shown = bytes(view)

    def covered(start: int, stop: int) -> int:
        y, x = divmod(start, checker.stride)
        first = y * layout.width + x
        return len(shown[first : first + stop - start].translate(None, _NUMBERS))

    whole = sum(not any(covered(*run) for run in area) for area in areas(checker, zeros))
    return whole + lone.bit_count() - sum(covered(*run) for run in runs(lone))


def zeros_and_lone_cells(layout: Layout) -> tuple[Checker, int, int]:
    """The two sets that 3BV is made of, after the checker that lays them out."""
    spec = instance(layout, Layout, "layout").spec
    checker = _checker(spec.width, spec.height)
    mines = checker.bits(layout)
    zeros = checker.board ^ checker.around(mines)
    return checker, zeros, checker.board ^ (mines | checker.around(zeros))
