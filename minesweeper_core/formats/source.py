"""What every reader shares: the size limit, decoding, and the shape of an error."""

import codecs
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from ..engine.errors import FormatError, InvalidBoardError, OutOfBoundsError
from ..engine.geometry import Position, check_bounds
from ..engine.layout import Layout

MAX_BYTES = 64 * 1024 * 1024
_MOST_BRACKETS = 100

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What word processors and web pages make of plain characters.
_PLAIN = str.maketrans(
    {"\ufeff": "", "\u200b": "", "\xa0": " ", "\u202f": " ", "\u2026": "...", "\xd7": "x"}
)
_LINE = re.compile(r"\n*([^\n]+)")
_JSON_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)


@dataclass(frozen=True, slots=True)
class BoardFile:
    """A board as read: its mines, and its start cell if the format has one."""

    layout: Layout
    start: Position | None = None

    def __post_init__(self) -> None:
        if self.start is not None:
            check_bounds(self.layout.spec, *self.start)


def check_length(data: object) -> None:
    if not isinstance(data, str | bytes | bytearray):
        raise FormatError(f"expected the content as text or bytes, not {type(data).__name__}")
    if len(data) > MAX_BYTES:
        raise FormatError(f"the data is larger than the limit of {MAX_BYTES // 2**20} MB")


def decode(data: str | bytes) -> str:
    """Text from any usual encoding. Of the legacy ones, only a title can be outside ASCII."""
    check_length(data)
    if isinstance(data, str):
        return data.removeprefix("\ufeff")
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8-sig")
    if encoding == "utf-8-sig" and len(data) > 1 and data[:2].count(0) == 1:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def tidy(text: str) -> str:
    """Plain characters and plain line ends, with every line where it was."""
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return (text if text.isascii() else text.translate(_PLAIN)).removesuffix("\x1a")


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that are not empty, one at a time, numbered from 1."""
    number = 1
    for match in _LINE.finditer(text.rstrip("\n")):
        number += match.start(1) - match.start()
        yield number, match[1]


def at_line(number: int, problem: str) -> FormatError:
    return FormatError(f"line {number}: {problem}")


def several_boards(where: str) -> FormatError:
    return FormatError(f"{where}: a second board starts here; give one board at a time")


@contextmanager
def as_format_error(where: str = "") -> Iterator[None]:
    """To a reader's caller, an impossible board is a fault of the data."""
    try:
        yield
    except (InvalidBoardError, OutOfBoundsError) as error:
        raise FormatError(f"{where}: {error}" if where else str(error)) from error


def read_json(text: str) -> dict[str, Any]:
    """One JSON object of the flat kind that we write. Nesting is refused before it is built."""
    if _brackets(text) > _MOST_BRACKETS:
        if re.search(r"\}[ \t\r]*+\n\s*+\{", text):
            raise several_boards("line 2")
        if _brackets(_JSON_STRING.sub("", text)) > _MOST_BRACKETS:
            raise FormatError("the JSON has more nested lists and objects than any board or save")
    try:
        record = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data" and text[error.pos] == "{":
            raise several_boards(f"line {error.lineno}") from error
        if (
            not text.rstrip().endswith("}")
            and error.msg != "Extra data"
            and text.lstrip()[:1] in "{"
        ):
            raise FormatError("the file is truncated: it ends before its JSON does") from error
        raise at_line(error.lineno, f"the JSON is truncated or edited: {error.msg}") from error
    except FormatError:
        raise
    except ValueError as error:
        raise FormatError("the JSON holds a number that is far too long") from error
    if not isinstance(record, dict):
        raise FormatError("expected a JSON object")
    return record


def _brackets(text: str) -> int:
    return text.count("[") + text.count("{")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record: dict[str, Any] = {}
    for key, value in pairs:
        if key in record:
            raise FormatError(f"the JSON was edited: it gives {key!r:.40} twice")
        record[key] = value
    return record


def layout_from_rows(rows: object, key: str) -> Layout:
    if not isinstance(rows, list) or not all(isinstance(row, str) for row in rows):
        raise FormatError(f"{key!r} must be a list of rows of '*' and '.'")
    with as_format_error(repr(key)):
        layout = Layout.from_text("\n".join(rows))
    if layout.height != len(rows):
        raise FormatError(f"{key!r} must hold one row in each string")
    return layout
