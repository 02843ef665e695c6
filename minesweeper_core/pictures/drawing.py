"""The one drawing, as SVG."""

from collections.abc import Iterable
from typing import Any

from ..engine.arguments import instance, shown
from ..engine.errors import FormatError, InvalidArgumentError
from ..solver import Analysis, Hint
from . import sheet
from .panels import Drawable, panel_of, spec_of


class Svg(str):
    """Text that Jupyter shows as a picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


def svg(
    thing: Drawable | Iterable[Drawable],
    *,
    labels: str | Iterable[str] | None = None,
    start: tuple[int, int] | None = None,
    odds: bool | Analysis = False,
    hint: bool | Hint | None = False,
) -> str:
    """Draw a `Layout`, `BoardFile`, `View` or `Game`, or several as one sheet.

    `labels` has one text for each; a sheet is otherwise numbered from 0. `start` marks a cell in
    place of the thing's own start. `odds` and `hint` take True, or a result that you already have.
    """
    if not isinstance(odds, bool | Analysis | None):
        raise InvalidArgumentError(f"odds must be True, False or an Analysis, not {shown(odds)}")
    if not isinstance(hint, bool | Hint | None):
        raise InvalidArgumentError(f"hint must be True, False or a Hint, not {shown(hint)}")
    several = isinstance(thing, Iterable) and not isinstance(thing, str | bytes)
    things: Any = thing if several else [thing]
    panels, cells = [], 0
    for one in things:
        spec = spec_of(one)
        cells += spec.width * spec.height
        sheet.check_room(cells)  # At once, since there may be no end to the boards.
        panels.append(panel_of(one, start, odds, hint))
    if not panels:
        raise FormatError("there is no board to draw")
    if labels is None:
        labels = map(str, range(len(panels))) if several else ""
    return Svg(sheet.document(panels, _one_each(labels, len(panels))))


def _one_each(labels: str | Iterable[str], count: int) -> list[str]:
    given = [labels] if isinstance(labels, str) or not isinstance(labels, Iterable) else [*labels]
    if len(given) != count:
        raise InvalidArgumentError(f"give {count} labels, one for each board, not {shown(labels)}")
    return [instance(label, str, "a label") for label in given]
