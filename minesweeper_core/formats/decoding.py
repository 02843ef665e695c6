"""From the text or bytes that a caller gives to plain lines, within the size limit."""

import codecs
import re
from collections.abc import Iterator

from ..engine.arguments import single_bytes
from ..engine.errors import FormatError, InvalidArgumentError

MAX_BYTES = 64 * 1024 * 1024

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
_CONTROLS = [chr(code) for code in (*range(0x09), *range(0x0E, 0x20))]
_LINE = re.compile(r"\n*([^\n]+)")


def text_or_bytes(data: object) -> str | bytes:
    try:
        return data if isinstance(data, str) else single_bytes(data, "the content")
    except InvalidArgumentError:
        kind = type(data).__name__
        raise FormatError(f"expected the content as text or bytes, not {kind}") from None


def check_length(data: str | bytes) -> None:
    if len(data) > MAX_BYTES:
        raise FormatError(f"the data is larger than the limit of {MAX_BYTES // 2**20} MB")


def content(data: object) -> str | bytes:
    """A reader's argument as text or plain bytes, if it is within the limit."""
    given = text_or_bytes(data)
    check_length(given)
    return given


def decode(data: str | bytes) -> str:
    """Text from any usual encoding. Of the legacy ones, only a title can be outside ASCII."""
    data = content(data)
    if isinstance(data, str):
        return data.removeprefix("\ufeff")
    return data.decode(encoding_of(data, is_whole=True), errors="replace")


def encoding_of(head: bytes, *, is_whole: bool = False) -> str:
    """The encoding of a text that begins with these bytes."""
    encoding = next((name for mark, name in _MARKS if head.startswith(mark)), "utf-8-sig")
    if encoding == "utf-8-sig" and len(head) > 1 and head[:2].count(0) == 1:
        encoding = "utf-16-be" if head[0] == 0 else "utf-16-le"
    try:
        codecs.getincrementaldecoder(encoding)().decode(head, is_whole)
    except UnicodeDecodeError:
        return "cp1252"
    return encoding


def is_binary(data: bytes) -> bool:
    """Whether the data is no text. A zero in an MBF header's count can make it pass for UTF-16."""
    if 0 in data[2:4] and 0 not in data[:2] and data[0] < 0xFE:
        return True
    text = data.decode(encoding_of(data), errors="replace").removesuffix("\x1a")
    return any(control in text for control in _CONTROLS)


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
