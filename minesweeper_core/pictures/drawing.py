"""The two forms of a picture, SVG and PNG, and the arguments that they share."""

from collections.abc import Iterable
from typing import Any

from ..engine.arguments import instance, shown
from ..engine.errors import FormatError, InvalidArgumentError
from ..puzzles import Puzzle, solve
from ..solver import Analysis, Hint
from . import raster
from .diagrams import Drawable, diagram_of, puzzle_label, spec_of
from .sheet import Sheet, check_room


class Svg(str):
    """Text that Jupyter shows as a picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


class Png(bytes):
    """Bytes that Jupyter shows as a picture."""

    def _repr_png_(self) -> bytes:
        return bytes(self)


def svg(
    thing: Drawable | Iterable[Drawable],
    *,
    labels: str | Iterable[str] | None = None,
    start: tuple[int, int] | None = None,
    odds: bool | Analysis = False,
    hint: bool | Hint | None = False,
    answer: bool = False,
) -> str:
    """Draw a `Layout`, `BoardFile`, `View`, `Game` or `Puzzle`, or several as one sheet.

    `labels` has one text for each; a sheet is otherwise numbered. `start` marks a cell in place of
    the thing's own start. `odds` and `hint` take True, or a result that you already have. `answer`
    fills in what is certain in a puzzle.
    """
    return Svg(_sheet(thing, labels, start, odds, hint, answer).svg())


def png(
    thing: Drawable | Iterable[Drawable],
    *,
    labels: str | Iterable[str] | None = None,
    start: tuple[int, int] | None = None,
    odds: bool | Analysis = False,
    hint: bool | Hint | None = False,
    answer: bool = False,
) -> bytes:
    """What `svg` draws, as a PNG file."""
    return Png(raster.png_file(_sheet(thing, labels, start, odds, hint, answer)))


def _sheet(
    thing: Drawable | Iterable[Drawable],
    labels: str | Iterable[str] | None,
    start: tuple[int, int] | None,
    odds: bool | Analysis,
    hint: bool | Hint | None,
    answer: bool,
) -> Sheet:
    instance(answer, bool, "answer")
    if not isinstance(odds, bool | Analysis | None):
        raise InvalidArgumentError(f"odds must be True, False or an Analysis, not {shown(odds)}")
    if not isinstance(hint, bool | Hint | None):
        raise InvalidArgumentError(f"hint must be True, False or a Hint, not {shown(hint)}")
    several = isinstance(thing, Iterable) and not isinstance(thing, str | bytes)
    given: Any = thing if several else [thing]
    diagrams, own_labels, cells = [], [], 0
    for place, one in enumerate(given):
        spec = spec_of(one)
        cells += spec.width * spec.height
        check_room(cells)  # Inside the loop, as the iterable may be endless.
        diagrams.append(diagram_of(one, start, odds, hint, answer))
        if labels is None:
            own_labels.append(_own_label(one, place if several else None))
    if not diagrams:
        raise FormatError("there is no board to draw")
    return Sheet(diagrams, own_labels if labels is None else _one_each(labels, len(diagrams)))


def _own_label(thing: Drawable, place: int | None) -> str:
    """The default label. Boards are numbered from 0, like `--index`, and puzzles from 1."""
    if isinstance(thing, Puzzle):
        return ("" if place is None else f"{place + 1}. ") + puzzle_label(thing, solve(thing))
    return "" if place is None else str(place)


def _one_each(labels: str | Iterable[str], count: int) -> list[str]:
    given = [labels] if isinstance(labels, str) or not isinstance(labels, Iterable) else [*labels]
    if len(given) != count:
        raise InvalidArgumentError(f"give {count} labels, one for each board, not {shown(labels)}")
    return [instance(label, str, "a label") for label in given]
