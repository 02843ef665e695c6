"""Reading the file, pipe or text that an argument names."""

import os
import re
import sys
from pathlib import Path

from ... import FormatError
from ...formats.decoding import MAX_BYTES


def read_source(source: str) -> str | bytes:
    """The content of a file, of standard input for `-`, or the argument if it is itself a board."""
    try:
        if source == "-":
            return sys.stdin.buffer.read(MAX_BYTES + 1)
        # `Path.exists` raises on a name as long as a large ID.
        if os.path.exists(source) or not _could_be_content(source):  # noqa: PTH110
            with Path(source).open("rb") as file:
                return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise FormatError(f"cannot read {source!r:.200}: {error.strerror}") from error
    return source


def _could_be_content(text: str) -> bool:
    """Whether text that names no file is more likely a board than a mistyped path."""
    return bool(
        re.match(r"\s*(\d+x\d+\w*[:#\s]|[{#])", text)
        or (re.fullmatch(r"[*.\d\s/,;xX]+", text) and re.search(r"[*./]", text))
        or re.fullmatch(r"[0-9a-fA-F\s]{8,}", text)
        or "\n" in text
    )
