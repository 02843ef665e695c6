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
    spec, codes = view.spec, bytes(view)
    risks = [risk for row in analysis.probabilities() for risk in row]
    least = min(risk for risk, code in zip(risks, codes, strict=True) if code >= _HIDDEN)
    ties = [Position(i % spec.width, i // spec.width) for i, r in enumerate(risks) if r == least]

    def unknown_neighbours(cell: Position) -> int:
        """With fewer, a cell is likelier to be a 0."""
        return sum([0 < risks[y * spec.width + x] < 1 for x, y in spec.neighbours(*cell)])

    return _open(view, [min(ties, key=unknown_neighbours)] if 0 < least < 1 else [])


def lookahead(view: View, first_click: str = "safe") -> list[Reveal | Unflag]:
    """Open the cells that are provably safe, or else the one likeliest to win the game."""
    if cells := _without_counting(view, first_click) or sorted(analyze(view).safe):
        return _open(view, cells)
    guess = best_guess(view)
    return _open(view, [guess.position] if guess else [])


def _without_counting(view: View, first_click: str) -> list[Position]:
    """The first click, or the cells that are easy to prove."""
    if min(bytes(view)) < _HIDDEN:
        return plainly_safe(view)
    if first_click != "opening":
        return [Position(0, 0)]
    width, height = view.spec.width, view.spec.height
    inset = 3 if width * height > 256 else 2
    return [Position(min(inset, (width - 1) // 2), min(inset, (height - 1) // 2))]


def _open(view: View, cells: list[Position]) -> list[Reveal | Unflag]:
    reveals = [Reveal(x, y) for x, y in cells]
    if _FLAGGED not in bytes(view):
        return [*reveals]
    return [*(Unflag(*c) for c in cells if view.cell(*c).state is CellState.FLAGGED), *reveals]
