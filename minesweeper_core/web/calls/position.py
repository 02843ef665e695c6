"""Questions about a position that the page holds: its `rows`, joined by slashes, and its `mines`.

No game stands behind it, so no answer can tell more than the position does.
"""

from typing import Any

from ... import ContradictionError, Position, TooComplexError
from ...play.live.new_games import given
from ...play.messages import sentence
from ...play.study.explanations import hint_presses
from ...play.study.positions import explain, position_game
from ...solver import analyze
from ..drawings import draw_explanation, draw_odds
from ..positions import draw_position, file_content, read_form, view_of
from ..sitting import Sitting

__all__ = ["analysis", "best_guess", "play", "read", "why"]

_MOST_NAMED = 8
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
    return draw_position(view)


def analysis(sitting: Sitting, rows: str, mines: int) -> dict[str, Any]:
    """The best guess takes longer, so it is a call of its own, for when `must_guess`."""
    view = view_of(rows, mines)
    try:
        found = analyze(view)
    except ContradictionError as error:
        marks = {"contradiction": [error.clue] if error.clue else []}
        return {"lines": [sentence(error)], "marks": marks, "focus": error.clue}
    except TooComplexError:
        return {"lines": [_TOO_COMPLEX]}
    proved = {"Safe": found.safe, "Mines": found.mines, "Wrong flags": found.wrong_flags}
    lines = [f"{kind}: {_named(cells)}." for kind, cells in proved.items() if cells]
    is_bare = "H" not in rows and "F" not in rows
    return {
        "lines": lines or ["No cell is hidden." if is_bare else "Nothing is certain."],
        "marks": {"safe": sorted(found.safe), "mine": sorted(found.mines)},
        "odds": draw_odds(view, found),
        "must_guess": not found.safe,
    }


def best_guess(sitting: Sitting, rows: str, mines: int) -> dict[str, Any] | None:
    """None if every safe cell is open."""
    presses = hint_presses(view_of(rows, mines), past_mines=True)
    return draw_explanation(presses[-1]) if presses else None


def why(sitting: Sitting, rows: str, mines: int, x: int, y: int) -> dict[str, Any]:
    return draw_explanation(explain(view_of(rows, mines), Position(x, y)))


def play(sitting: Sitting, rows: str, mines: int) -> None:
    """On a layout that is drawn from those that fit."""
    sitting.take_up(given(sitting.store, position_game(view_of(rows, mines))))


def _named(cells: frozenset[Position]) -> str:
    first = sorted(cells, key=lambda cell: (cell.y, cell.x))[:_MOST_NAMED]
    more = f" and {len(cells) - len(first)} more" * (len(cells) > len(first))
    return " ".join(f"({x},{y})" for x, y in first) + more
