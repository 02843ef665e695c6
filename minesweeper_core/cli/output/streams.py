"""Making the standard streams behave alike, whatever the platform and whatever they lead to."""

import codecs
import errno
import io
import os
import sys
import unicodedata
from contextlib import suppress

# For an encoding that lacks one of our glyphs. Lines and blocks are told by their names instead.
_STAND_INS = dict(zip("·⚑●■←→↑↓◀▶▲▼…", ".F*#<>^v<>^v.", strict=True))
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
    return "".join(map(_in_ascii, error.object[error.start : error.end])), error.end


def _in_ascii(character: str) -> str:
    """A glyph becomes one character, to keep a board's columns. Other text is spelled out."""
    name = unicodedata.name(character, "")
    if name.startswith("BOX DRAWINGS"):
        if " AND " not in name and name.endswith(("HORIZONTAL", "VERTICAL")):
            return "-" if name.endswith("HORIZONTAL") else "|"
        return "+"
    if name.endswith((" BLOCK", " SHADE")):
        return "#"
    return _STAND_INS.get(character) or ascii(character)[1:-1]
