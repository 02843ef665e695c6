"""The connected components, or areas, of a bit set.

Areas are found by a search from cell to cell or, on squares, by union-find over the runs of
consecutive cells in each row. On a small board of squares, `count_areas` flood-fills whole bit sets
instead. That is faster, which matters when searching for a board with a given 3BV.
"""

import re
from typing import TypeAlias

from ...engine.graph import Graph, members

# Up to this many bits, a flood fill on the whole bit set is faster than union-find over runs.
_SMALL_BOARD = 4000

_ONES = re.compile("1+")

Run: TypeAlias = tuple[int, int]
"""The start and stop of some consecutive indices."""


def count_areas(graph: Graph, cells: int) -> int:
    if not graph.is_square:
        return len(areas(graph, cells))
    if cells.bit_length() > _SMALL_BOARD:
        links = _link(runs(cells), graph.stride)
        return sum(run == link for run, link in enumerate(links))
    count, stride = 0, graph.stride
    while cells:
        count += 1
        edge = 1 << cells.bit_length() - 1
        while edge:
            cells ^= edge
            edge |= edge << 1 | edge >> 1  # `Graph.around`, inlined for speed.
            edge = cells & (edge | edge << stride | edge >> stride)
    return count


def areas(graph: Graph, cells: int) -> list[list[Run]]:
    """Each area, as runs."""
    if not graph.is_square:
        return _searched_areas(graph, cells)
    spans = runs(cells)
    links = _link(spans, graph.stride)
    found: dict[int, list[Run]] = {}
    for run, span in enumerate(spans):
        found.setdefault(_root(links, run), []).append(span)
    return list(found.values())


def with_neighbours(graph: Graph, area: list[Run]) -> set[int]:
    cells: set[int] = set()
    for start, stop in area:
        if graph.is_square:
            for row in -graph.stride, 0, graph.stride:
                cells.update(range(start + row - 1, stop + row + 1))
        else:
            cells.update([c + step for c in range(start, stop) for step in (0, *graph.steps(c))])
    return cells


def _searched_areas(graph: Graph, cells: int) -> list[list[Run]]:
    found, left = [], set(members(cells))
    while left:
        area = [left.pop()]
        for cell in area:
            near = left.intersection([cell + step for step in graph.steps(cell)])
            left -= near
            area += near
        found.append([(cell, cell + 1) for cell in area])
    return found


def runs(cells: int) -> list[Run]:
    """The longest runs that the set holds, in order."""
    return [run.span() for run in _ONES.finditer(f"{cells:b}"[::-1])]


def _link(spans: list[Run], stride: int) -> list[int]:
    """Union-find: each run links to another of its area, and the area's root to itself."""
    links = list(range(len(spans)))
    first_above = 0
    for run, (start, stop) in enumerate(spans):
        while spans[first_above][1] < start - stride:
            first_above += 1
        above = first_above
        while spans[above][0] <= stop - stride:
            links[_root(links, above)] = run
            above += 1
    return links


def _root(links: list[int], run: int) -> int:
    while links[run] != run:
        links[run] = links[links[run]]
        run = links[run]
    return run
