"""The text form that layouts and views share: a character a cell, a line a row."""

import re

from .errors import FormatError
from .geometry import check_size
from .grid import separate_rows


class Alphabet:
    """Characters that stand for the byte values 0, 1, 2 and so on."""

    def __init__(self, characters: str, legend: str) -> None:
        values = bytes(range(len(characters)))
        self._to_values = bytes.maketrans(characters.encode(), values)
        self._to_characters = bytes.maketrans(values, characters.encode())
        self._stranger = re.compile(f"[^{re.escape(characters)}]")
        self._legend = legend

    def write(self, cells: bytes, width: int) -> str:
        return separate_rows(cells.translate(self._to_characters), width, b"\n").decode()

    def read(self, text: str) -> tuple[int, int, bytes]:
        """The width, height and cells of rows joined by newlines or slashes."""
        if not isinstance(text, str):
            raise FormatError(f"expected rows as text, not {type(text).__name__}")
        rows = [row.strip() for row in text.strip().replace("/", "\n").splitlines()]
        if not rows or not rows[0]:
            raise FormatError(f"the first row is empty: write {self._legend}")
        width = len(rows[0])
        check_size(width, len(rows))
        for number, row in enumerate(rows, 1):
            if len(row) != width:
                raise FormatError(f"row {number} has {len(row)} cells, but row 1 has {width}")
        cells = "".join(rows)
        if stranger := self._stranger.search(cells):
            raise FormatError(
                f"row {stranger.start() // width + 1} holds {stranger[0]!r}: write {self._legend}"
            )
        return width, len(rows), cells.encode().translate(self._to_values)
