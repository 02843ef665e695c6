"""Cells as flat bytes."""

import struct
from collections.abc import Iterator
from typing import NamedTuple

# Tables between a byte a cell and binary digits, which `int` packs into a bit a cell.
TO_DIGITS = bytes.maketrans(b"\0\1", b"01")
FROM_DIGITS = bytes.maketrans(b"01", b"\0\1")


class Position(NamedTuple):
    """A cell: column, then row, from 0 at the top left."""

    x: int
    y: int


def position_of(stride: int, index: int) -> Position:
    # Makes a position in half the time of `Position(...)`.
    return tuple.__new__(Position, (index % stride, index // stride))


def separate_rows(cells: bytes, width: int, separator: bytes) -> bytes:
    """Put the separator between the rows, looping along the shorter side of the board."""
    height, stride = len(cells) // width, width + len(separator)
    if height <= 4 * width:
        return separator.join(struct.unpack(f"{width}s" * height, cells))
    rows = bytearray((bytes(width) + separator) * (height - 1) + bytes(width))
    for x in range(width):
        rows[x::stride] = cells[x::width]
    return bytes(rows)


def find_all(cells: bytes | bytearray, value: int) -> Iterator[int]:
    """Each index that holds `value`."""
    index = cells.find(value)
    while index >= 0:
        yield index
        index = cells.find(value, index + 1)
