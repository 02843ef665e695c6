"""The connected areas of a set of cells, which is an int as `Checker` lays it out.

Cells connect across corners too.
"""

import re

from .checker import Checker

# Up to this many bits, a few operations on the whole board beat a few on each run.
_SMALL_BOARD = 4000

_RUN = re.compile("1+")


def count_areas(checker: Checker, cells: int) -> int:
    stride = checker.stride
    if cells.bit_length() > _SMALL_BOARD:
        _, links = _linked_runs(cells, stride)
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


def areas(checker: Checker, cells: int) -> list[list[int]]:
    """Each area, as the places of its bits."""
    runs, links = _linked_runs(cells, checker.stride)
    found: dict[int, list[int]] = {}
    for run, span in enumerate(runs):
        found.setdefault(_leader(links, run), []).extend(range(*span))
    return list(found.values())


def members(cells: int) -> set[int]:
    """The places of the bits. Testing one bit of an int costs as much as the whole board."""
    return {place for span in _runs(cells) for place in range(*span)}


def _runs(cells: int) -> list[tuple[int, int]]:
    """The start and stop of each unbroken run along a row, in order."""
    return [run.span() for run in _RUN.finditer(f"{cells:b}"[::-1])]


def _linked_runs(cells: int, stride: int) -> tuple[list[tuple[int, int]], list[int]]:
    """The runs, and links that lead from each to its area's one leader."""
    runs = _runs(cells)
    links = list(range(len(runs)))
    first_above = 0
    for run, (start, stop) in enumerate(runs):
        while runs[first_above][1] < start - stride:
            first_above += 1
        above = first_above
        while runs[above][0] <= stop - stride:
            links[_leader(links, above)] = run
            above += 1
    return runs, links


def _leader(links: list[int], run: int) -> int:
    while links[run] != run:
        links[run] = links[links[run]]
        run = links[run]
    return run
