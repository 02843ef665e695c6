"""The connected components, or areas, of a set of cells as `Checker` lays it out.

Cells connect across corners too. Areas are found by union-find over the runs of each row. Only the
count on a small board grows them as bit sets instead, which a search for a 3BV needs for its speed.
"""

import re
from typing import TypeAlias

from ..checking.checker import Checker

# Up to this many bits, a few operations on the whole board beat a few on each run.
_SMALL_BOARD = 4000

_ONES = re.compile("1+")

Run: TypeAlias = tuple[int, int]
"""The start and stop of some bits that lie side by side in a row."""


def count_areas(checker: Checker, cells: int) -> int:
    stride = checker.stride
    if cells.bit_length() > _SMALL_BOARD:
        links = _link(runs(cells), stride)
        return sum(run == link for run, link in enumerate(links))
    count = 0
    while cells:
        count += 1
        edge = 1 << cells.bit_length() - 1
        while edge:
            cells ^= edge
            edge |= edge << 1 | edge >> 1  # `around`, written out: a search calls this each step.
            edge = cells & (edge | edge << stride | edge >> stride)
    return count


def areas(checker: Checker, cells: int) -> list[list[Run]]:
    """Each area, as its runs."""
    spans = runs(cells)
    links = _link(spans, checker.stride)
    found: dict[int, list[Run]] = {}
    for run, span in enumerate(spans):
        found.setdefault(_root(links, run), []).append(span)
    return list(found.values())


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
