"""Players' names, which most files hold in an encoding that they do not state."""

import unicodedata

_LIKELY_ENCODINGS = ("utf-8", "gb18030", "cp1251", "cp1252")


def decode_name(name: bytes | str, encoding: str | None) -> str:
    """The name on one line. A byte that the encoding lacks is kept, as an escape."""
    if isinstance(name, bytes):
        name = name.decode(encoding or _guess_encoding(name), "backslashreplace")
    return one_line(name)


def _guess_encoding(name: bytes) -> str:
    if name.isascii():  # Most names are ASCII, and chardet is slow to load.
        return "ascii"
    import chardet

    return chardet.detect(name, include_encodings=_LIKELY_ENCODINGS)["encoding"] or "utf-8"


def is_encoding(name: str) -> bool:
    try:
        b"\xff".decode(name, "backslashreplace")
    except (LookupError, ValueError):
        return False
    return True


def one_line(name: str) -> str:
    """A name without line ends or escape codes."""
    return "".join(
        " " if unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") else letter
        for letter in name
    ).strip(" ")
