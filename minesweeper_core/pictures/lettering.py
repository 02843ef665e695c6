"""Text as strokes of a pen, so that a picture needs no font and no text can become markup."""

import unicodedata

_HEIGHT = 8
_ADVANCE = 6
_WIDTH = 4

_RING = "M2 0Q0 0 0 2V6Q0 8 2 8T4 6V2Q4 0 2 0"
_BOWL = "M2 3Q0 3 0 5V6Q0 8 2 8T4 6V5Q4 3 2 3"
_ARCH = "M0 5Q0 3 2 3T4 5V8"
_P = "M0 8V0H2Q4 0 4 2T2 4H0"
_S = "M4 1Q3.5 0 2 0Q0 0 0 2Q0 3.5 2 4T4 6Q4 8 2 8Q.5 8 0 7"
_DOT = "M2 7.7V8"
_COMMA = "M2 7.5V8L1 9.5"
_UNKNOWN = "M0 0H4V8H0Z"

# The SVG path of each character, with x from 0 to 4. The baseline is at y = 8; the top of a
# capital is at y = 0, and that of a small letter at y = 3.
# fmt: off
_STROKES = {
    "0": _RING, "1": "M.5 1.5L2 0V8M.3 8H3.7", "2": "M0 1.7Q.2 0 2 0Q4 0 4 2Q4 3.2 2.5 4.8L0 8H4",
    "3": "M0 1Q.5 0 2 0Q4 0 4 2Q4 3.8 1.6 3.8Q4 3.8 4 6Q4 8 2 8Q.5 8 0 7",
    "4": "M3.2 8V0L-.3 5.7H4.3", "5": "M3.7 0H.5L.2 3.5Q4 2.4 4 5.6Q4 8 2 8Q.5 8 0 7",
    "6": "M3.3 0Q0 0 0 4V6Q0 8 2 8T4 5.7T2 3.4T0 5.5", "7": "M0 0H4L1.3 8",
    "8": "M2 3.8Q.2 3.6 .2 1.9T2 0T3.8 1.9T2 3.8Q0 4 0 6T2 8T4 6T2 3.8",
    "9": "M.7 8Q4 8 4 4V2Q4 0 2 0T0 2.3T2 4.6T4 2.5",
    "A": "M0 8L2 0L4 8M.7 5.5H3.3", "B": _P + "H2Q4 4 4 6T2 8H0",
    "C": "M4 1Q3.5 0 2 0Q0 0 0 2V6Q0 8 2 8Q3.5 8 4 7", "D": "M0 0V8H1Q4 8 4 5V3Q4 0 1 0Z",
    "E": "M4 0H0V8H4M0 4H3", "F": "M4 0H0V8M0 4H3",
    "G": "M4 1Q3.5 0 2 0Q0 0 0 2V6Q0 8 2 8T4 6V4.5H2.3", "H": "M0 0V8M4 0V8M0 4H4",
    "I": "M.5 0H3.5M2 0V8M.5 8H3.5", "J": "M1.5 0H4V6Q4 8 2 8T0 6.5", "K": "M0 0V8M4 0L.3 4L4 8",
    "L": "M0 0V8H4", "M": "M0 8V0L2 5L4 0V8", "N": "M0 8V0L4 8V0",
    "O": "M2 0Q-.4 0-.4 4T2 8T4.4 4T2 0", "P": _P, "Q": _RING + "M2.3 6.3L4.2 9",
    "R": _P + "M2 4L4 8", "S": _S, "T": "M0 0H4M2 0V8", "U": "M0 0V6Q0 8 2 8T4 6V0",
    "V": "M0 0L2 8L4 0", "W": "M-.3 0L.7 8L2 3L3.3 8L4.3 0", "X": "M0 0L4 8M4 0L0 8",
    "Y": "M0 0L2 4.5L4 0M2 4.5V8", "Z": "M0 0H4L0 8H4",
    "a": "M.5 3.3Q4 2.3 4 5V8M4 5.2H2Q0 5.2 0 6.7Q0 9 4 7", "b": _BOWL + "M0 0V8",
    "c": "M3.8 3.6Q3 3 2 3Q0 3 0 5V6Q0 8 2 8Q3 8 3.8 7.4", "d": _BOWL + "M4 0V8",
    "e": "M0 5.5H4Q4 3 2 3T0 5.5T2 8Q3 8 3.8 7.6", "f": "M4 0H3Q1.6 0 1.6 2V8M0 3H3.7",
    "g": _BOWL + "M4 3V8.5Q4 11 .5 10.2", "h": _ARCH + "M0 0V8",
    "i": "M.6 3H2V8M.4 8H3.6M2 .5V.8", "j": "M1 3H3V8.5Q3 10.7 .5 10.3M3 .5V.8",
    "k": "M.3 0V8M3.7 3L.5 5.5L4 8", "l": "M.3 0H1.8V6.5Q1.8 8 3.8 8",
    "m": "M-.2 8V3H3Q4.2 3 4.2 4.5V8M2 3V8", "n": _ARCH + "M0 3V8", "o": _BOWL,
    "p": _BOWL + "M0 3V10.5", "q": _BOWL + "M4 3V10.5", "r": "M.6 3V8M.6 5.5Q1 2.5 4 3.1",
    "s": "M3.6 3.4Q.2 2.3 .2 4.3Q.2 5.2 2 5.5T3.8 6.7Q3.8 8.7 .2 7.6",
    "t": "M1.5 1V6.5Q1.5 8 3.8 8M0 3H3.7", "u": "M0 3V6Q0 8 2 8T4 6M4 3V8", "v": "M0 3L2 8L4 3",
    "w": "M-.3 3L.8 8L2 4.5L3.2 8L4.3 3", "x": "M.2 3L3.8 8M3.8 3L.2 8",
    "y": "M0 3L2 8M4 3L1.5 9.5Q1 10.5 0 10.5", "z": "M.2 3H3.8L.2 8H3.8",
    " ": "", ".": _DOT, ",": _COMMA, ":": _DOT + "M2 3.4V3.7", ";": _COMMA + "M2 3.4V3.7",
    "!": _DOT + "M2 0V5", "?": _DOT + "M0 1.5Q.2 0 2 0T4 1.8Q4 3 2 4V5.2",
    "'": "M2 0V2.5", '"': "M1 0V2.5M3 0V2.5", "`": "M1.3 0L2.7 1.5", "^": "M.3 3L2 0L3.7 3",
    "+": "M0 5H4M2 3V7", "-": "M.5 5H3.5", "=": "M0 3.7H4M0 6.3H4", "_": "M0 9H4",
    "*": "M2 2V7M0 3.2L4 5.8M4 3.2L0 5.8", "~": "M0 5Q1 3 2 4.5T4 4", "|": "M2 0V10",
    "/": "M4 0L0 9", "\\": "M0 0L4 9", "<": "M4 2L0 5L4 8", ">": "M0 2L4 5L0 8",
    "(": "M3 0Q0 4.5 3 9.5", ")": "M1 0Q4 4.5 1 9.5", "[": "M3 0H1V9.5H3", "]": "M1 0H3V9.5H1",
    "{": "M3.5 0H2V4L.5 4.7L2 5.5V9.5H3.5", "}": "M.5 0H2V4L3.5 4.7L2 5.5V9.5H.5",
    "#": "M1.3 1L.7 8M3.3 1L2.7 8M0 3H4M0 6H4", "$": _S + "M2-1V9",
    "%": "M4 0L0 8M.4 .7V1.7M3.6 6.3V7.3", "@": "M3.5 9Q0 9.5 0 5T2 1T4 3V6.5H2V4H4",
    "&": "M4 8L1 3Q0 0 2 0T2.5 3L.5 5Q-.7 8 1.8 8Q3.6 8 4 4.5",
}
# fmt: on


def _letters(text: str) -> list[str]:
    """The path of each letter. Accents are dropped, and a letter that we lack is a box."""
    bare = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return [_STROKES.get(character, _UNKNOWN) for character in bare]


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 3] + "..."


def length(text: str, height: float) -> float:
    return (len(_letters(text)) * _ADVANCE - (_ADVANCE - _WIDTH)) * height / _HEIGHT


def write(text: str, x: float, y: float, height: float, colour: str, weight: float = 1) -> str:
    """SVG for a line of text whose capitals have this height, and their top left at (x, y)."""
    paths = "".join(
        f'<path transform="translate({place * _ADVANCE})" d="{path}"/>'
        for place, path in enumerate(_letters(text))
        if path
    )
    return (
        f'<g transform="translate({x:g} {y:g}) scale({height / _HEIGHT:g})" fill="none" '
        f'stroke="{colour}" stroke-width="{weight:g}" stroke-linecap="round" '
        f'stroke-linejoin="round">{paths}</g>'
    )
