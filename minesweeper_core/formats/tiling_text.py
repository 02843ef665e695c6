"""Reading and writing tilings. Files give a tiling's name; a save may hold its geometry too."""

import re
from collections.abc import Callable
from contextlib import suppress
from math import isfinite
from typing import Any, TypeVar

from ..engine.arguments import shown
from ..engine.errors import FormatError, UnknownTilingError
from ..engine.geometry import Spec, check_size
from ..engine.tiling import MAX_TILED_CELLS, SQUARE, Outline, Tiling, stored_tiling, tiles_of
from ..tilings import load_tiling

_Number = TypeVar("_Number", int, float)

NAME = r"[^\s:@/,;\"]{1,100}+"
"""The pattern of a name that a line of text or a share code can hold."""

# A note `# tiling hex`, alone or in a list of facts, or a size `30x16@hex`.
_STATED = re.compile(
    rf"""(?: ^ | [,;] ) [#/ \t"]*+ tiling [ \t:=,;"]++ (?P<name>{NAME}) (?P<words>[ ]++[^\s,;])?
      | \dx\d{{1,9}}+@ (?P<short>{NAME}) (?![^\s:/,;\"])""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)


def stated_tiling(text: str, given: Tiling | None) -> Tiling | None:
    """The tiling that the text names, or else the given one. They must agree."""
    # Leave out any JSON object: the JSON reader handles its "tiling" key.
    if brace := re.search(r"^[ \t]*+\{", text, re.MULTILINE):
        text = text[: brace.start()] + text[brace.start() :].rpartition("}")[2] * ("}" in text)
    if "@" not in text and not re.search("(?i)tiling", text):
        return given
    for found in _STATED.finditer(text):
        name = (found["name"] or found["short"]).rstrip(".")
        try:
            tiling = named(name, given)
        except FormatError:
            if found["words"] and not _is_installed(name):  # A title, such as "Tiling the plane".
                continue
            raise
        given = tiling
    return given


def names_a_tiling(text: str) -> bool:
    return bool(_STATED.search(text))


def named(name: str, given: Tiling | None) -> Tiling:
    """Load the tiling that a file names. If `given` is set, check its name and use it instead."""
    if given is not None:
        if name.lower() != given.name.lower():
            raise FormatError(f"this is on the tiling {shown(name)}, not on {given}")
        return given
    with suppress(UnknownTilingError):
        return load_tiling(name)
    try:
        return load_tiling(name.lower())
    except UnknownTilingError as error:
        remedy = "Install it, or give its file with --tiling (tiling= in Python)."
        raise FormatError(f"{str(error).partition(' A file is')[0]} {remedy}") from error


def _is_installed(name: str) -> bool:
    with suppress(FormatError):
        return bool(named(name, None))
    return False


def name_of(tiling: Tiling) -> str:
    """A tiling's name for a file. Raises if a reader could not read the name back."""
    if not re.fullmatch(NAME, tiling.name):
        raise FormatError(
            f"the tiling's name {shown(tiling.name)} cannot go in a file: rename it, "
            'without spaces or any of : @ / , ; "'
        )
    return tiling.name


def tiling_line(tiling: Tiling) -> str:
    return "" if tiling is SQUARE else f"# tiling {name_of(tiling)}\n"


def tiling_key(tiling: Tiling) -> dict[str, str]:
    return {} if tiling is SQUARE else {"tiling": tiling.name}


def only_squares(tiling: Tiling, holder: str, others: str = "text, tatham or json") -> None:
    if tiling is not SQUARE:
        raise FormatError(f"{holder} holds only squares, not the tiling {tiling}: use {others}")


def to_record(spec: Spec) -> str | dict[str, Any]:
    """A tiling for a save: its name and, unless built in, each cell's neighbours and outline."""
    if spec.tiling.built_in:
        return spec.tiling.name
    tiles = tiles_of(spec.tiling, spec.width, spec.height)
    return {
        "name": tiles.name,
        "neighbours": [" ".join(map(str, near)) for near in tiles.neighbours],
        "outlines": tiles.outlines and [" ".join(f"{x} {y}" for x, y in o) for o in tiles.outlines],
    }


def from_record(record: object, width: int, height: int) -> Tiling:
    """Raises `FormatError` or `InvalidBoardError` for a record that `to_record` could not give."""
    if isinstance(record, str):
        with suppress(UnknownTilingError):
            if (tiling := load_tiling(record)).built_in:
                return tiling
        raise FormatError(f"there is no built-in tiling {shown(record)}")
    if not isinstance(record, dict) or not isinstance(name := record.get("name"), str):
        raise FormatError("'tiling' must be a name, or an object with a name and neighbours")
    if name == SQUARE.name or check_size(width, height) > MAX_TILED_CELLS:
        raise FormatError(f"the tiling {shown(name)} of {width}x{height} is never stored whole")
    neighbours, outlines = _numbers(record, "neighbours", int), None
    if record.get("outlines") is not None:
        outlines = tuple(map(_outline, _numbers(record, "outlines", float)))
    return stored_tiling(name, width, height, neighbours, outlines)


def _numbers(
    record: dict[str, Any], key: str, kind: Callable[[str], _Number]
) -> tuple[tuple[_Number, ...], ...]:
    if isinstance(cells := record.get(key), list):
        with suppress(AttributeError, ValueError):
            return tuple([tuple(map(kind, cell.split())) for cell in cells])
    raise FormatError(f"the tiling's {key!r} must be a list with a string of numbers for each cell")


def _outline(numbers: tuple[float, ...]) -> Outline:
    if len(numbers) < 6 or len(numbers) % 2 or not all(map(isfinite, numbers)):
        raise FormatError("an outline must be the x and y of three or more corners")
    return tuple(zip(numbers[::2], numbers[1::2], strict=True))
