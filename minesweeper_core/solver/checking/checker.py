"""How far local reasoning gets on a known layout, for the whole board at once.

The board that a seed deals depends on this module. `no-guess` draws random bits straight into these
bit sets, so the stride must stay `width + 2`. It keeps the first board that the rules clear, so
they must go on deciding exactly the same cells. Only their speed may change.

The layout is known, so no rule needs to count: each is a test that some set is empty. Each rule's
comment says how a player would reach the same conclusion without knowing the layout.
"""

from collections.abc import Iterable

from ...engine.arguments import pair, several, whole
from ...engine.errors import InvalidBoardError
from ...engine.geometry import Spec, graph_of, off_board, spec_of
from ...engine.graph import Graph, bits_of
from ...engine.grid import find_all
from ...engine.layout import Layout, layout_of
from ...engine.tiling import SQUARE, Tiling
from . import squares


class Checker:
    """The constraint checker for one size and tiling. It keeps no state between calls.

    A set of cells is an int, in which (x, y) is bit `y * stride + x`.
    """

    def __init__(self, width: int, height: int, *, tiling: Tiling = SQUARE) -> None:
        self.__setstate__(spec_of(width, height, 0, tiling))

    def __getstate__(self) -> Spec:
        return self._spec

    def __setstate__(self, spec: Spec) -> None:
        self._spec, self._graph = spec, graph_of(spec)
        self.stride = self._graph.stride
        self.board = self._graph.board
        """The set of all cells."""

    def bits(self, cells: Layout | Iterable[tuple[int, int]]) -> int:
        """The set of these positions, or of a layout's mines."""
        graph = self._graph
        if isinstance(cells, Layout):
            if (other := graph_of(cells.spec)) is not graph and other != graph:
                raise InvalidBoardError(
                    f"the layout is {cells.spec}, but the checker is for "
                    f"{graph.width}x{graph.height} on the tiling {self._spec.tiling}"
                )
            return bits_of(graph.padded(bytes(cells)))
        bits = 0
        for cell in several(cells, "cells"):
            x, y = pair(cell, "a cell")
            if not (0 <= x < graph.width and 0 <= y < graph.height):
                raise off_board(graph.width, graph.height, x, y)
            bits |= 1 << (y * self.stride + x)
        return bits

    def layout(self, mines: int) -> Layout:
        """The layout with this set of mines."""
        graph = self._graph
        return layout_of(self._spec, graph.rows(graph.marks(whole(mines, "mines") & self.board)))

    def around(self, cells: int) -> int:
        """These cells and their neighbours."""
        if type(cells) is not int:
            cells = whole(cells, "cells")
        return self._graph.around(cells) & self.board

    def undecided(self, mines: int, hidden: int, *, pairs: bool = True) -> int:
        """The cells of `hidden` that are still undecided when the rules stick; 0 if none are.

        The cells outside `hidden` count as known: open if safe, found if mines. So start with
        all but the click, and resume with an earlier result. Without `pairs`, the rules read
        one clue at a time.
        """
        if type(mines) is not int or type(hidden) is not int:
            mines, hidden = whole(mines, "mines"), whole(hidden, "hidden")
        unfound, safe = deduce(self._graph, self.board, mines, hidden, pairs=pairs)
        # Nothing is undecided once all the mines are found, or all the safe cells are open.
        return unfound | safe if unfound and safe else 0


def deduce(graph: Graph, readable: int, mines: int, hidden: int, *, pairs: bool) -> tuple[int, int]:
    """The mines and the safe cells of `hidden` that stay undecided.

    Only the numbers on `readable` cells are used. It stops as soon as either set is empty.
    """
    if graph.is_square:
        return squares.deduce(graph.stride, readable, mines, hidden, pairs=pairs)
    around, readable = graph.around, readable & ~mines
    unfound, safe = hidden & mines, hidden & ~mines
    while unfound and safe:
        # A clue beside no unfound mine is satisfied, so its other neighbours are safe.
        satisfied = readable & ~around(unfound)
        sources = satisfied & ~safe
        while sources and (opened := safe & around(sources)):
            safe, sources = safe ^ opened, opened & satisfied
        # A clue beside no undecided safe cell needs all its neighbours, so they are mines.
        clues = readable & ~safe
        frontier = clues & around(safe)
        decided = unfound & around(clues ^ frontier)
        if not (decided := decided or (pairs and _by_pairs(graph, frontier, unfound, safe))):
            break
        unfound, safe = unfound & ~decided, safe & ~decided
    return unfound, safe


def _by_pairs(graph: Graph, clues: int, unfound: int, safe: int) -> int:
    """The cells decided by comparing two clues. Each of `clues` touches an undecided safe cell.

    Take the undecided cells that only clue A touches, and those that only clue B touches. If A's
    are all mines and B's are all safe, both sets are decided. A player can tell this from the
    numbers: A needs more mines than B, by as many as the cells that only A touches.
    """
    steps, beside, is_clue = graph.steps, graph.beside, graph.marks(clues)
    decided = 0
    for a in find_all(is_clue, 1):
        seen_by_a = beside(a)
        its_safe, out_of_sight = seen_by_a & safe, unfound ^ unfound & seen_by_a
        shared = its_safe.bit_length() - 1  # B must see every safe cell that A sees.
        for step in steps(shared):
            if is_clue[b := shared + step] and b != a:
                seen_by_b = beside(b)
                if not seen_by_b & out_of_sight and seen_by_b & its_safe == its_safe:
                    decided |= seen_by_a ^ seen_by_b
    return decided & (unfound | safe)
