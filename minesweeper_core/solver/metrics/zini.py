"""ZiNi: the clicks of a greedy player who knows the board, and may flag and chord."""

from heapq import heapify, heappop, heappush

from ...engine.graph import lanes_of
from ...engine.grid import find_all
from ...engine.layout import Layout
from .components import areas, with_neighbours
from .three_bv import zeros_and_lone_cells

# A premium of 0, as it is stored. Mines and spare indices start at 0, and never get near it.
_EVEN = 64


def zini(layout: Layout) -> int:
    """An estimate of the fewest clicks that clear the board with flags and chords."""
    return _GreedyPlayer(layout).clear_the_board()


class _GreedyPlayer:
    """Chords wherever that saves the most clicks, or else opens the first unit that is left.

    A unit is an opening or a lone cell: 1 of the 3BV. A cell's premium is the clicks that a chord
    there would save: the unsolved units that it reaches, less its unflagged mines, less the chord,
    less the click that opens it. Ties and "first" go column by column.
    """

    def __init__(self, layout: Layout) -> None:
        graph, zeros, lone = zeros_and_lone_cells(layout)
        self._steps, self._size, self._stride = graph.steps, graph.size, graph.stride
        self._rows = graph.height + 1
        self._units, self._lone = graph.marks(zeros | lone), graph.marks(lone)
        self._unflagged = bytearray(graph.padded(bytes(layout)))
        mines = lanes_of(self._unflagged)
        safe = lanes_of(graph.marks(graph.board)) ^ mines
        self._hidden = bytearray(graph.unpack(safe))

        # In lanes, a few sums give every premium but the openings'.
        premiums = safe * (_EVEN - 2) + (graph.sums(lanes_of(self._lone)) & safe * 255)
        premiums -= graph.sums(mines) & safe * 255
        self._premiums = list(graph.unpack(premiums))

        self._openings: dict[int, set[int]] = {}
        """For each zero, all the cells that open with it."""
        for area in areas(graph, zeros):
            opening = with_neighbours(graph, area)
            for start, stop in area:
                self._openings.update(dict.fromkeys(range(start, stop), opening))
            for cell in opening:
                self._premiums[cell] += 1

        self._best = [self._entry(c) for c, p in enumerate(self._premiums) if p >= _EVEN]
        """A heap of the premiums of 0 or more, each with its cell. Some have fallen since."""
        heapify(self._best)

    def _entry(self, cell: int) -> int:
        """One int that sorts by premium, the highest first, and then by column and row."""
        place = cell % self._stride * self._rows + cell // self._stride
        return place - self._size * self._premiums[cell]

    def clear_the_board(self) -> int:
        clicks, stride = 0, self._stride
        for x in range(stride):
            for y in find_all(self._units[x::stride], 1):
                while self._hidden[first := y * stride + x]:
                    if (best := self._take_best()) is not None:
                        clicks += self._flag_and_chord(best)
                    else:
                        self._reveal(first)
                        clicks += 1
        return clicks

    def _take_best(self) -> int | None:
        """The first cell with the highest premium, unless a chord would cost clicks everywhere."""
        best, premiums, size, rows = self._best, self._premiums, self._size, self._rows
        while best:
            entry = heappop(best)
            place = entry % size
            cell = place % rows * self._stride + place // rows
            if (premium := premiums[cell]) >= _EVEN:
                if (current := place - size * premium) == entry:
                    return cell
                heappush(best, current)
        return None

    def _flag_and_chord(self, cell: int) -> int:
        """Gives the clicks that it took."""
        hidden, unflagged = self._hidden, self._unflagged
        clicks, mines = 1 + hidden[cell], []
        if hidden[cell]:
            self._reveal(cell)
        for step in self._steps(cell):
            if hidden[near := cell + step]:
                self._reveal(near)
            elif unflagged[near]:
                unflagged[near] = False
                mines.append(near)
        for mine in mines:
            self._raise_premiums(mine, self._steps(mine))
        return clicks + len(mines)

    def _reveal(self, cell: int) -> None:
        """Opening a cell adds 1 to its premium. Solving a unit takes 1 from all that reach it."""
        hidden, premiums = self._hidden, self._premiums
        if self._lone[cell]:
            for step in self._steps(cell):
                premiums[cell + step] -= 1
        elif cell in self._openings:
            for other in self._openings[cell]:
                premiums[other] -= not hidden[other]
                hidden[other] = False
        else:
            self._raise_premiums(cell, (0,))
        hidden[cell] = False

    def _raise_premiums(self, cell: int, steps: tuple[int, ...]) -> None:
        premiums = self._premiums
        for step in steps:
            near = cell + step
            premiums[near] = premium = premiums[near] + 1
            if premium >= _EVEN:
                heappush(self._best, self._entry(near))
