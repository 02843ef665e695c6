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
        cell = re.escape(characters)  # Blanks may surround a row, but not part its cells.
        self._stranger = re.compile(rf"[^{cell} \t\r\n]|[{cell}][ \t\r](?=[ \t\r]*+[^\n])")
        self._legend = legend

    def write(self, cells: bytes, width: int) -> str:
        return separate_rows(cells.translate(self._to_characters), width, b"\n").decode()

    def read(self, text: str) -> tuple[int, int, bytes]:
        """The width, height and cells of rows joined by newlines or slashes."""
        if not isinstance(text, str):
            raise FormatError(f"expected rows as text, not {type(text).__name__}")
        # The text is never split into rows, so oversized input takes little extra memory.
        text = text.strip().replace("/", "\n")
        if stranger := self._stranger.search(text):
            row = text.count("\n", 0, stranger.start()) + 1
            raise FormatError(f"row {row} holds {stranger[0][-1]!r}: write {self._legend}")
        lines = text.encode().translate(None, b" \t\r") + b"\n"
        width, height = lines.index(b"\n"), lines.count(b"\n")
        if not width:
            raise FormatError(f"the first row is empty: write {self._legend}")
        check_size(width, height)
        if len(lines) != (width + 1) * height or lines[width :: width + 1] != b"\n" * height:
            start = next(
                i for i in range(0, len(lines), width + 1) if lines.find(b"\n", i) != i + width
            )
            row, length = start // (width + 1) + 1, lines.index(b"\n", start) - start
            raise FormatError(f"row {row} has {length} cells, but row 1 has {width}")
        return width, height, lines.translate(self._to_values, b"\n")
