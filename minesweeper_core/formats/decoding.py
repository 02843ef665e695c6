"""From the text or bytes that a caller gives to plain lines, within the size limit."""

import json
import re

from ..engine.arguments import single_bytes
from ..engine.errors import FormatError, InvalidArgumentError

MAX_BYTES = 64 * 1024 * 1024

# Turns the characters that word processors and web pages put in back into plain text.
_PLAIN = str.maketrans(
    {"\ufeff": "", "\u200b": "", "\xa0": " ", "\u202f": " ", "\u2026": "...", "\xd7": "x"}
)
_CONTROL = re.compile("[\0-\x08\x0e-\x1f]")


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
    """Text from UTF-8, UTF-16 or UTF-32. Any other byte becomes U+FFFD, which is never a cell."""
    data = content(data)
    if isinstance(data, str):
        return data.removeprefix("\ufeff")
    return data.decode(json.detect_encoding(data), "replace")


def is_binary(data: bytes) -> bool:
    return bool(_CONTROL.search(decode(data).removesuffix("\x1a")))


def tidy(text: str) -> str:
    """Plain characters and plain line ends, with every line where it was."""
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return (text if text.isascii() else text.translate(_PLAIN)).removesuffix("\x1a")
