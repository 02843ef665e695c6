"""Reading a binary replay from front to back."""

import struct
from collections.abc import Iterable

from ...engine.errors import FormatError
from ...engine.layout import Layout
from ..refusals import as_format_error


class BinaryReader:
    """The bytes of a file, or of one section. Reading past their end is a `FormatError`."""

    def __init__(self, data: bytes, format: str) -> None:
        self._data = data
        self._format = format
        self.offset = 0

    def remaining(self) -> int:
        return len(self._data) - self.offset

    def take(self, length: int) -> bytes:
        start, self.offset = self.offset, self.offset + length
        if self.offset > len(self._data):
            raise self.cut_off()
        return self._data[start : self.offset]

    def number(self, length: int) -> int:
        """An unsigned, big-endian number."""
        return int.from_bytes(self.take(length))

    def numbers(self, codes: str) -> tuple[int, ...]:
        """Several numbers, as the format codes of `struct` describe them."""
        return struct.unpack(f">{codes}", self.take(struct.calcsize(f">{codes}")))

    def pairs(self, count: int) -> list[tuple[int, int]]:
        """Pairs of single bytes."""
        return list(struct.iter_unpack("BB", self.take(2 * count)))

    def string(self) -> bytes:
        """The bytes up to a NUL, which is passed over."""
        end = self._data.find(0, self.offset)
        if end < 0:
            raise self.cut_off()
        return self.take(end + 1 - self.offset)[:-1]

    def section(self, length: int) -> "BinaryReader":
        return BinaryReader(self.take(length), self._format)

    def layout(self, width: int, height: int, mines: Iterable[tuple[int, int]]) -> Layout:
        with as_format_error(f"the {self._format} replay is damaged"):
            return Layout(width, height, mines)

    def cut_off(self) -> FormatError:
        return FormatError(f"the {self._format} replay is cut off: it ends before its data does")

    def damaged(self, problem: str) -> FormatError:
        return FormatError(f"the {self._format} replay is damaged: {problem}")
