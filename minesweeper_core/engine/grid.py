"""A board as flat bytes with a border, so that every cell has eight neighbours to index.

Rows lie `stride = width + 1` bytes apart: one border byte ends a row and starts the next.
"""

import struct
from collections.abc import Iterator

from .geometry import Position

# Tables between a byte a cell and binary digits, which `int` packs into a bit a cell.
TO_DIGITS = bytes.maketrans(b"\0\1", b"01")
FROM_DIGITS = bytes.maketrans(b"01", b"\0\1")


def index_of(stride: int, x: int, y: int) -> int:
    return (y + 1) * stride + x + 1


def position_of(stride: int, index: int) -> Position:
    y, x = divmod(index, stride)
    return tuple.__new__(Position, (x - 1, y - 1))  # In half the time of `Position(...)`.


def neighbour_steps(stride: int) -> tuple[int, ...]:
    """What to add to an index to reach each neighbour, in row order."""
    return (-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1)


def add_border(cells: bytes, width: int, border: bytes) -> bytes:
    edge = border * (width + 2)
    return edge + separate_rows(cells, width, border) + edge


def strip_border(grid: bytes | bytearray, width: int) -> bytes:
    cells = bytearray(grid[width + 2 : -width - 2])
    del cells[width :: width + 1]
    return bytes(cells)


def separate_rows(cells: bytes, width: int, separator: bytes) -> bytes:
    """Put one byte between the rows, looping along the shorter side of the board."""
    height = len(cells) // width
    if height <= 4 * width:
        return separator.join(struct.unpack(f"{width}s" * height, cells))
    rows = bytearray(separator * (len(cells) + height - 1))
    for x in range(width):
        rows[x :: width + 1] = cells[x::width]
    return bytes(rows)


def window_sums(lanes: int, stride: int) -> int:
    """For every cell at once, the sum over the 3x3 window around it.

    `lanes` is a bordered grid of 0 and 1 read as one little-endian integer. A sum is at most 9,
    so adding shifted copies never carries from one byte into the next.
    """
    across = lanes + (lanes << 8) + (lanes >> 8)
    return across + (across << 8 * stride) + (across >> 8 * stride)


def with_neighbours(lanes: int, stride: int) -> int:
    """Each cell's byte, joined by `|` with those of its neighbours."""
    across = lanes | lanes << 8 | lanes >> 8
    return across | across << 8 * stride | across >> 8 * stride


def window_counts(mines: bytes, width: int) -> bytes:
    """For each cell in row order, the mines in its 3x3 window: on a safe cell, its number."""
    bordered = add_border(mines, width, b"\0")
    sums = window_sums(int.from_bytes(bordered, "little"), width + 1)
    return strip_border(sums.to_bytes(len(bordered), "little"), width)


def find_all(cells: bytes | bytearray, value: int) -> Iterator[int]:
    """Each index that holds `value`."""
    index = cells.find(value)
    while index >= 0:
        yield index
        index = cells.find(value, index + 1)
