"""How much clicking a board takes."""

from ...engine.arguments import instance
from ...engine.geometry import graph_of
from ...engine.graph import Graph, bits_of
from ...engine.layout import Layout
from ...engine.view import NUMBERS, View
from .components import areas, count_areas, runs


def openings(layout: Layout) -> int:
    """The number of connected areas of zeros."""
    graph, zeros, _ = zeros_and_lone_cells(layout)
    return count_areas(graph, zeros)


def islands(layout: Layout) -> int:
    """The number of connected areas of lone cells: the safe cells that no opening reaches."""
    graph, _, lone = zeros_and_lone_cells(layout)
    return count_areas(graph, lone)


def three_bv(layout: Layout) -> int:
    """The fewest reveals that clear the board: one for each opening and each lone cell."""
    graph, zeros, lone = zeros_and_lone_cells(layout)
    return count_areas(graph, zeros) + lone.bit_count()


def solved_three_bv(layout: Layout, view: View) -> int:
    """The part of the 3BV that is done: open lone cells, and openings with every zero open."""
    graph, zeros, lone = zeros_and_lone_cells(layout)
    shown = bytes(view)

    def covered(start: int, stop: int) -> int:
        y, x = divmod(start, graph.stride)
        first = y * layout.width + x
        return len(shown[first : first + stop - start].translate(None, NUMBERS))

    whole = sum(not any(covered(*run) for run in area) for area in areas(graph, zeros))
    return whole + lone.bit_count() - sum(covered(*run) for run in runs(lone))


def zeros_and_lone_cells(layout: Layout) -> tuple[Graph, int, int]:
    """The layout's graph, and the two bit sets that 3BV is made of."""
    graph = graph_of(instance(layout, Layout, "layout").spec)
    return graph, *units_of(graph, bits_of(graph.padded(bytes(layout))))


def units_of(graph: Graph, mines: int) -> tuple[int, int]:
    """The zeros and the lone cells."""
    zeros = graph.board ^ graph.board & graph.around(mines)
    return zeros, graph.board ^ graph.board & (mines | graph.around(zeros))
