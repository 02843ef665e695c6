"""From the text or bytes that a caller gives to plain lines, within the size limit."""

import json

from ..engine.arguments import single_bytes
from ..engine.errors import FormatError, InvalidArgumentError

MAX_BYTES = 64 * 1024 * 1024

# What word processors and web pages make of plain characters. The surrogates are the same
# characters in Windows-1252, as `decode` keeps them.
_PLAIN = str.maketrans(
    {"\ufeff": "", "\u200b": "", "\xa0": " ", "\u202f": " ", "\u2026": "...", "\xd7": "x"}
) | {0xDCA0: " ", 0xDC85: "...", 0xDCD7: "x"}
_CONTROLS = [chr(code) for code in (*range(0x09), *range(0x0E, 0x20))]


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
    """Text from UTF-8, UTF-16 or UTF-32. A byte of a legacy code page is kept, as a surrogate."""
    data = content(data)
    if isinstance(data, str):
        return data.removeprefix("\ufeff")
    return data.decode(*codec_of(data))


def codec_of(head: bytes) -> tuple[str, str]:
    """The encoding of a text that begins with these bytes, and its handler of errors."""
    encoding = json.detect_encoding(head)
    return encoding, "surrogateescape" if encoding.startswith("utf-8") else "replace"


def is_binary(data: bytes) -> bool:
    """Whether the data is no text. A zero in an MBF header's count can make it pass for UTF-16."""
    if 0 in data[2:4] and 0 not in data[:2] and data[0] < 0xFE:
        return True
    text = data.decode(*codec_of(data)).removesuffix("\x1a")
    return any(control in text for control in _CONTROLS)


def tidy(text: str) -> str:
    """Plain characters and plain line ends, with every line where it was."""
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return (text if text.isascii() else text.translate(_PLAIN)).removesuffix("\x1a")
