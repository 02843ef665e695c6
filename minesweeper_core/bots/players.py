"""The built-in bots. They use only the solver's public names, so anyone can better them."""

from .. import CellState, Position, Reveal, Unflag, View
from ..solver import analyze, best_guess, plainly_safe

_HIDDEN, _FLAGGED = 9, 10  # As in `bytes(view)`.


def least_risk(view: View, first_click: str = "safe") -> list[Reveal | Unflag]:
    """Open the cells that are provably safe, or else the one least likely to be a mine."""
    if cells := _without_counting(view, first_click):
        return _open(view, cells)
    analysis = analyze(view)
    if analysis.safe:
        return _open(view, sorted(analysis.safe))
    return _open(view, _safest(analysis.probabilities()))


def lookahead(view: View, first_click: str = "safe") -> list[Reveal | Unflag]:
    """Open the cells that are provably safe, or else the one likeliest to win the game."""
    if cells := _without_counting(view, first_click) or sorted(analyze(view).safe):
        return _open(view, cells)
    guess = best_guess(view)
    return _open(view, [guess.position] if guess else [])


def _without_counting(view: View, first_click: str) -> list[Position]:
    """The first click, or the cells that are easy to prove."""
    cells = plainly_safe(view)
    if cells or min(bytes(view)) < _HIDDEN:
        return cells
    if first_click != "opening":
        return [Position(0, 0)]
    width, height = view.spec.width, view.spec.height
    inset = 3 if width * height > 256 else 2
    return [Position(min(inset, (width - 1) // 2), min(inset, (height - 1) // 2))]


def _safest(risks: list[list[float]]) -> list[Position]:
    """The least risky cell in doubt, if any is. With few such neighbours it is likelier a 0."""
    least = min([risk for row in risks for risk in row if 0 < risk < 1], default=None)
    ties = [(y, x) for y, row in enumerate(risks) for x, risk in enumerate(row) if risk == least]
    doubts = [[0 < risk < 1 for risk in row] for row in risks]
    columns = [
        list(map(sum, zip(*doubts[max(y - 1, 0) : y + 2], strict=True))) for y in range(len(risks))
    ]
    ranked = [(sum(columns[y][max(x - 1, 0) : x + 2]), y, x) for y, x in ties]
    return [Position(x, y) for _, y, x in sorted(ranked)[:1]]


def _open(view: View, cells: list[Position]) -> list[Reveal | Unflag]:
    reveals = [Reveal(x, y) for x, y in cells]
    if _FLAGGED not in bytes(view):
        return [*reveals]
    return [*(Unflag(*c) for c in cells if view.cell(*c).state is CellState.FLAGGED), *reveals]
