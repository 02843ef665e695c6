"""Making the standard streams behave alike, whatever the platform and whatever they lead to."""

import codecs
import errno
import io
import os
import sys
from contextlib import suppress

_LOOKALIKES = {
    "-": "─━╌▔▁",
    "|": "│┃▏▕▎▊",
    "+": "╭╮╰╯┌┐└┘",
    " ": "▂▃▄▅▆▇█▉▋▍▀",
    "#": "■░▒▓",
    "[": "▐",
    "]": "▌",
    "v": "▼↓",
    "^": "▲↑",
    "<": "←◀",
    ">": "→▶",
    ".": "…·",
    "/": "¶",
    "F": "⚑",
    "*": "●",
}
ASCII_GLYPHS = {glyph: plain for plain, glyphs in _LOOKALIKES.items() for glyph in glyphs}
"""One character for each glyph that we or Textual draw, where the terminal lacks it."""
_STAND_IN = "minesweeper-stand-in"


def prepare() -> None:
    """Afterwards all three streams exist, any text can be written, and colour codes work."""
    # Closed input is empty. Closed output is opened read-only, so that a write to it still fails.
    sys.stdin = sys.stdin or _null_device(os.O_RDONLY, "r")
    sys.stdout = sys.stdout or _null_device(os.O_RDONLY, "w")
    sys.stderr = sys.stderr or _null_device(os.O_WRONLY, "w")
    codecs.register_error(_STAND_IN, _stand_in)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace" if stream is sys.stdin else _STAND_IN)
    if sys.platform == "win32" and sys.stdout.isatty():
        from colorama import just_fix_windows_console

        just_fix_windows_console()


def is_closed_pipe(error: OSError) -> bool:
    """Whether a write failed because its reader has gone. Windows calls that EINVAL."""
    if sys.platform == "win32" and error.errno == errno.EINVAL:
        return error.filename is None  # A bad file name is EINVAL too.
    return isinstance(error, BrokenPipeError)


def drop_unwritten() -> None:
    """Let go of output that cannot be written, or Python complains of it again as it exits."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            with suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _null_device(flags: int, mode: str) -> io.TextIOWrapper:
    return io.TextIOWrapper(io.FileIO(os.open(os.devnull, flags), mode), "utf-8")


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    missing = error.object[error.start : error.end]
    return "".join(ASCII_GLYPHS.get(c) or ascii(c)[1:-1] for c in missing), error.end
