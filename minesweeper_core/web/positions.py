"""Reading the positions and files that the page sends, which belong to no running game."""

from typing import Any

from .. import View
from ..formats.files import UnsettledError, is_game, parse_size, parse_symbols
from ..play.store import PlayError
from ..play.study.positions import read_view
from .drawings import draw_view
from .offers import LONGEST_SIDE, check_size
from .requests import from_base64
from .sitting import Sitting

# The largest file accepted. The page cuts a file off a little above this size, to fit it in a call.
_MOST_FILE_BYTES = 2_500_000
# Room for the largest grid that the page shows, as indented JSON.
_MOST_GRID_BYTES = 12 * LONGEST_SIDE**2
_MOST_GRID_LINES = (LONGEST_SIDE + 3) ** 2

_REMEDIES = {
    "size": "enter {} under Size",
    "symbols": "say what it means under Symbols, as in {}",
    "mines": "enter the number under Mines",
}


def file_content(encoded: str) -> bytes:
    content = from_base64(encoded)
    if len(content) > _MOST_FILE_BYTES:
        raise PlayError(
            f"that file is too large: the page reads up to {_MOST_FILE_BYTES / 10**6} MB, "
            "and the command reads more"
        )
    return content


def read_form(data: str | bytes, mines: int | None, size: str, symbols: str) -> View:
    """What the analyser's form holds. A refusal names the form's fields."""
    lines = data.count("\n") if isinstance(data, str) else data.count(b"\n")
    if (len(data) > _MOST_GRID_BYTES or lines > _MOST_GRID_LINES) and not is_game(data):
        raise PlayError(
            f"that is too large: the page shows boards up to {LONGEST_SIDE}x{LONGEST_SIDE}, "
            "and the command reads more"
        )
    meanings = parse_symbols(symbols.replace(",", " ").split())
    try:
        view = read_view(data, mines, size=parse_size(size.strip() or None), symbols=meanings)
    except UnsettledError as error:
        remedy = _REMEDIES[error.setting].format(" or ".join(map(str.strip, error.choices)))
        raise PlayError(f"{error.problem}; {remedy}") from error
    check_size(view.spec)
    return view


def view_of(sitting: Sitting, rows: str, mines: int, tiling: str) -> View:
    view = View.from_text(rows, mines, tiling=sitting.tilings.tiling(tiling))
    check_size(view.spec)
    return view


def draw_position(sitting: Sitting, view: View) -> dict[str, Any]:
    spec = view.spec
    return draw_view(view) | {"mines": spec.mines, "tiling": sitting.tilings.name_of(spec)}
