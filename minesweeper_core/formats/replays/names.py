"""Players' names, which the files hold in an encoding that they do not state."""

import re
import unicodedata
from contextlib import suppress

# In Windows-1251: whole words of Cyrillic, each in small letters after at most one capital.
_RUSSIAN = re.compile(rb"(?:[\xa8\xc0-\xdf]?+[\xb8\xe0-\xff]{2,}+[ .\-]*+)++")
# In GBK: one of the 3,755 everyday characters, after any others.
_CHINESE = re.compile(rb"(?:[\0-\x7f]|[\x81-\xfe].)*?[\xb0-\xd7][\xa1-\xfe]", re.DOTALL)
# GBK that is valid UTF-8 too, where it would be a word of nothing but accented Latin letters.
_LETTER = rb"[A-Za-z\x80-\xff]"
_NO_WORD = re.compile(rb"(?<!%b)(?:[\xc2-\xcd][\xa1-\xbf]){2,}+(?!%b)" % (_LETTER, _LETTER))


def decode_name(name: bytes) -> str:
    """UTF-8, or else the likeliest code page. Even a wrong guess keeps every byte."""
    guess = "cp1251" if _RUSSIAN.fullmatch(name) else "gbk" if _CHINESE.match(name) else "cp1252"
    for encoding in ("gbk", "utf-8") if _NO_WORD.search(name) else ("utf-8", guess):
        with suppress(UnicodeDecodeError):
            return name.decode(encoding)
    return name.decode("cp1252", errors="backslashreplace")


def one_line(name: str) -> str:
    """A name without line ends or escape codes."""
    return "".join(
        " " if unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") else letter
        for letter in name
    ).strip(" ")
