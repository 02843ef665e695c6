"""Reveal strategies: what else opens with the safe cell that the player chose."""

import re
from collections import deque
from collections.abc import Callable, Iterable
from typing import TypeAlias

from .board import Board
from .codes import OPEN
from .patch import Region

RevealStrategy: TypeAlias = Callable[[Board, int, int], Iterable[tuple[int, int]]]

# Up to this many zeros, a step a cell is faster than the fixed cost of a run.
_SMALL_FLOOD = 200

_NOT_ZERO = re.compile(rb"[^\0]")
_VISITED = bytearray([OPEN])


def single_cell(board: Board, x: int, y: int) -> Iterable[tuple[int, int]]:
    """No cascade: the chosen cell opens alone."""
    return ()


def flood(board: Board, x: int, y: int) -> Iterable[tuple[int, int]]:
    """The classic cascade: a 0 opens its neighbours, and so on. Flags stop it."""
    cells, index = board._cells, board._index(x, y)
    if cells[index]:
        return ()
    steps, zeros, reached = board._steps, [index], {index}
    for zero in zeros:
        for step in steps:
            if (neighbour := zero + step) not in reached:
                reached.add(neighbour)
                if not cells[neighbour]:
                    zeros.append(neighbour)
        if len(zeros) > _SMALL_FLOOD:
            runs = _zero_runs(cells, board._stride, index)
            return Region(cells, board._stride, (), _surround(runs, board._stride))
    return Region(cells, board._stride, reached, ())


def _zero_runs(cells: bytearray, stride: int, index: int) -> list[tuple[int, int]]:
    """The horizontal runs of hidden zeros that connect to `index`, in order.

    A run is marked when found, so none is found twice. The marks come off before returning.
    """
    runs: list[tuple[int, int]] = []
    windows = deque([(index, index + 1)])
    try:
        while windows:
            left, right = windows.popleft()
            while (start := cells.find(0, left, right)) >= 0:
                stop = _NOT_ZERO.search(cells, start).start()  # type: ignore[union-attr]
                while not cells[start - 1]:
                    behind = max(start - 64, 0)
                    start = behind + len(cells[behind:start].rstrip(b"\0"))
                runs.append((start, stop))
                cells[start:stop] = _VISITED * (stop - start)
                windows.append((start - 1 - stride, stop + 1 - stride))
                windows.append((start - 1 + stride, stop + 1 + stride))
                left = stop
    finally:
        for start, stop in runs:
            cells[start:stop] = bytearray(stop - start)
    runs.sort()
    return runs


def _surround(runs: list[tuple[int, int]], stride: int) -> list[tuple[int, int]]:
    """The runs and all their neighbours, as spans that do not overlap.

    With starts and stops sorted apart, a gap lies wherever a start passes the stop before it.
    """
    rows = (-stride, 0, stride)
    starts = sorted([start + row - 1 for row in rows for start, _ in runs])
    stops = sorted([stop + row + 1 for row in rows for _, stop in runs])
    spans = []
    first, last = starts[0], stops[0]
    for start, stop in zip(starts, stops, strict=True):
        if start > last:
            spans.append((first, last))
            first = start
        last = stop
    spans.append((first, last))
    return spans
