"""Reveal strategies: what else opens with the safe cell that the player chose."""

import re
from collections.abc import Callable, Iterable
from itertools import compress, islice
from operator import gt
from typing import TypeAlias

from .board import Board
from .codes import IS_ZERO, OPEN
from .patch import Blob, Spans

RevealStrategy: TypeAlias = Callable[[Board, int, int], Iterable[tuple[int, int]]]

# Up to this many bytes, a few operations on the whole board beat a few on each run.
_SMALL_BOARD = 1200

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
    stride = board._stride
    if len(cells) <= _SMALL_BOARD:
        return Blob(cells, stride, _grow(cells, stride, index))
    return Spans(cells, stride, *_surround(*_zero_runs(cells, stride, index), stride))


def _grow(cells: bytearray, stride: int, index: int) -> int:
    """Add the neighbours of all zeros reached, at once, until that reaches no new zero."""
    zeros, row = int.from_bytes(cells.translate(IS_ZERO), "little"), 8 * stride
    before, reached = 0, 1 << 8 * index
    while reached != before:
        around = reached | reached << 8 | reached >> 8
        around |= around << row | around >> row
        before, reached = reached, around & zeros
    return around


def _zero_runs(cells: bytearray, stride: int, index: int) -> tuple[list[int], list[int]]:
    """The starts and stops of the horizontal runs of hidden zeros that connect to `index`.

    A run is marked when found, so none is found twice. The marks come off before returning.
    """
    starts: list[int] = []
    stops: list[int] = []
    windows = [index, index + 1]  # Where to look next: a stack of left and right ends.
    try:
        while windows:
            right, left = windows.pop(), windows.pop()
            while left < right and (start := cells.find(0, left, right)) >= 0:
                stop = start + 1
                if not cells[stop]:
                    stop = _NOT_ZERO.search(cells, stop).start()  # type: ignore[union-attr]
                while not cells[start - 1]:
                    behind = max(start - 64, 0)
                    start = behind + len(cells[behind:start].rstrip(b"\0"))
                starts.append(start)
                stops.append(stop)
                cells[start:stop] = _VISITED * (stop - start)
                left = stop + 1
                start -= 1
                windows += (start - stride, left - stride, start + stride, left + stride)
    finally:
        for start, stop in zip(starts, stops, strict=False):
            cells[start:stop] = bytearray(stop - start)
    return starts, stops


def _surround(starts: list[int], stops: list[int], stride: int) -> tuple[list[int], list[int]]:
    """The runs and all their neighbours, as spans that do not overlap.

    With starts and stops sorted apart, a gap lies wherever a start passes the stop before it.
    """
    starts.sort()
    stops.sort()
    starts = sorted([start + step for step in (-stride - 1, -1, stride - 1) for start in starts])
    stops = sorted([stop + step for step in (-stride + 1, 1, stride + 1) for stop in stops])
    gaps = [*map(gt, islice(starts, 1, None), stops)]
    return [*compress(starts, [True, *gaps])], [*compress(stops, [*gaps, True])]
