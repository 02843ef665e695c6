"""Questions about a position that the page holds: `rows`, joined by slashes, `mines` and `tiling`.

No game stands behind it, so no answer can tell more than the position does.
"""

from typing import Any

from ... import ContradictionError, Position, TooComplexError
from ...play.live.new_games import given
from ...play.messages import listed, plural, sentence
from ...play.study.explanations import explain, hint_presses
from ...play.study.positions import position_game
from ...solver import analyze
from ..drawings import draw_explanation, draw_odds, draw_steps
from ..positions import draw_position, file_content, read_form, view_of
from ..sitting import Sitting

__all__ = ["analysis", "best_guess", "play", "read", "why"]

_TOO_COMPLEX = (
    "This position is too complex to count: too many numbers depend on one another. "
    "Why still works for a cell that its neighbours settle."
)


def read(
    sitting: Sitting,
    text: str = "",
    file: str | None = None,
    mines: int | None = None,
    size: str = "",
    symbols: str = "",
) -> dict[str, Any]:
    """The position in a file, or else in the text. The other arguments are a form's fields."""
    view = read_form(text if file is None else file_content(file), mines, size, symbols)
    return draw_position(sitting, view)


def analysis(sitting: Sitting, rows: str, mines: int, tiling: str = "square") -> dict[str, Any]:
    """The proved cells and the odds. If `must_guess`, the page then asks for `best_guess`."""
    view = view_of(sitting, rows, mines, tiling)
    try:
        found = analyze(view)
    except ContradictionError as error:
        marks = {"contradiction": [error.clue] if error.clue else []}
        return {"lines": [sentence(error)], "marks": marks, "focus": error.clue}
    except TooComplexError:
        return {"lines": [_TOO_COMPLEX]}
    proved = {"safe cell": found.safe, "mine": found.mines, "wrong flag": found.wrong_flags}
    counts = listed([plural(len(cells), kind) for kind, cells in proved.items() if cells])
    nothing = "Nothing is certain." if "H" in rows or "F" in rows else "No cell is hidden."
    return {
        "lines": [f"Certain: {counts}." if counts else nothing],
        "marks": {
            "safe": sorted(found.safe - found.wrong_flags),
            "mine": sorted(found.mines),
            "wrong": sorted(found.wrong_flags),
        },
        "odds": draw_odds(view, found),
        "must_guess": not found.safe,
    }


def best_guess(
    sitting: Sitting, rows: str, mines: int, tiling: str = "square"
) -> dict[str, Any] | None:
    """The hint for a position, or None if every safe cell is open."""
    presses = hint_presses(view_of(sitting, rows, mines, tiling), past_mines=True)
    return draw_steps(presses[-1])[-1] if presses else None


def why(
    sitting: Sitting, rows: str, mines: int, x: int, y: int, tiling: str = "square"
) -> dict[str, Any]:
    return draw_explanation(explain(view_of(sitting, rows, mines, tiling), Position(x, y)))


def play(sitting: Sitting, rows: str, mines: int, tiling: str = "square") -> None:
    """Play on from a position, on a layout drawn from those that fit."""
    sitting.take_up(given(sitting.store, position_game(view_of(sitting, rows, mines, tiling))))
