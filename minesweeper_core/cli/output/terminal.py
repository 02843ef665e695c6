"""Writing to the terminal. Control characters from users and plugins are shown, not obeyed."""

import io
import os
import re
import shlex
import sys
from contextlib import suppress

from ... import MinesweeperError

_SMALL_FONT = re.compile(r"linux|vt\d|dumb|ansi|cons25")
_BARE_ON_WINDOWS = re.compile(r"[\w.,:=+/-]+")
# Characters that double quotes do not make safe in both cmd and PowerShell.
_LIVE_ON_WINDOWS = re.compile(r'["%!$`\u201c-\u201e]|\\$|^$')


class UsageError(MinesweeperError):
    """Bad flags or arguments of a command."""


def plain(text: object) -> str:
    """One line of text, with every control character spelled out."""
    text = str(text)
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def say(*lines: object) -> None:
    print(*map(plain, lines), sep="\n", flush=True)


def warn(message: object) -> None:
    print(plain(message), file=sys.stderr, flush=True)


def is_capable() -> bool:
    """Whether standard output is a terminal that takes escape codes."""
    return sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def wants_colour() -> bool:
    return is_capable() and not os.environ.get("NO_COLOR")


def wants_ascii() -> bool:
    """Whether to write only ASCII: the encoding is not UTF, or the console's font is limited."""
    encodings = (getattr(stream, "encoding", None) or "" for stream in (sys.stdout, sys.stderr))
    return not all(encoding.lower().startswith("utf") for encoding in encodings) or bool(
        _SMALL_FONT.match(os.environ.get("TERM", ""))
    )


def command_line(*words: str) -> str | None:
    """A `minesweeper` command to paste into this platform's shell; None if none would be safe."""
    if not "".join(words).isprintable():
        return None
    if sys.platform != "win32":
        return shlex.join(["minesweeper", *words])
    if any(map(_LIVE_ON_WINDOWS.search, words)):
        return None
    quoted = (word if _BARE_ON_WINDOWS.fullmatch(word) else f'"{word}"' for word in words)
    return " ".join(["minesweeper", *quoted])


def listen_to_the_keyboard() -> None:
    """Drop the rest of a pipe on standard input, and read on from the terminal, if there is one."""
    pipe, sys.stdin = sys.stdin, io.StringIO()
    if sys.stdout.isatty():
        with suppress(OSError):
            keyboard = os.open("CONIN$" if sys.platform == "win32" else "/dev/tty", os.O_RDWR)
            # The full-screen game reads the file descriptor, not `sys.stdin`.
            os.dup2(keyboard, pipe.fileno())
            sys.stdin = os.fdopen(keyboard, errors="replace")
