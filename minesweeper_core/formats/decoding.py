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
_LINE = re.compile(r"\n*([^\n]+)")


def content(data: object) -> str | bytes:
    """A reader's argument as text or plain bytes, if it is within the limit."""
    try:
        given = data if isinstance(data, str) else single_bytes(data, "the content")
    except InvalidArgumentError:
        kind = type(data).__name__
        raise FormatError(f"expected the content as text or bytes, not {kind}") from None
    if len(given) > MAX_BYTES:
        raise FormatError(f"the data is larger than the limit of {MAX_BYTES // 2**20} MB")
    return given


def decode(data: str | bytes) -> str:
    """Text from any usual encoding. Of the legacy ones, only a title can be outside ASCII."""
    data = content(data)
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
