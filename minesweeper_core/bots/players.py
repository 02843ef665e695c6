"""The built-in bots. They use only public names, as any other bot would."""

from collections.abc import Callable
from functools import lru_cache
from itertools import chain

from .. import CellState, FirstClick, InvalidOptionError, Position, Reveal, Spec, Unflag, View
from ..solver import analyze, best_guess, plainly_safe

_HIDDEN, _FLAGGED, _DETONATED = 9, 10, 11  # The values of cells in `bytes(view)`.


def least_risk(view: View, first_click: FirstClick = "safe") -> list[Reveal | Unflag]:
    """Open the cells that are provably safe, or else the one least likely to be a mine."""
    if (cells := _without_counting(view, first_click)) is None:
        analysis = analyze(view)
        cells = sorted(analysis.safe) or _safest(view.spec, analysis.probabilities())
    return _open(view, cells)


def lookahead(view: View, first_click: FirstClick = "safe") -> list[Reveal | Unflag]:
    """Open the cells that are provably safe, or else the one likeliest to win the game."""
    if (cells := _without_counting(view, first_click)) is None:
        cells = sorted(analyze(view).safe)
    if not cells and (guess := best_guess(view)):
        cells = [guess.position]
    return _open(view, cells)


def _without_counting(view: View, first_click: FirstClick) -> list[Position] | None:
    """The cells to open without counting layouts: the first click, or easily proved safe cells.

    None means that the layouts must be counted. A lost game gives an empty list.
    """
    if first_click not in ("safe", "opening"):
        raise InvalidOptionError("the first-click rule is 'safe' or 'opening'")
    cells, codes = plainly_safe(view), bytes(view)
    if _DETONATED in codes:
        return []
    if cells or codes.translate(None, bytes([_HIDDEN, _FLAGGED])):
        return cells or None
    if first_click == "safe" and (guess := best_guess(view)):
        return [guess.position]  # With the fewest neighbours, a corner is the likeliest 0.
    width, height = view.spec.width, view.spec.height
    inset = 3 if width * height > 16 * 16 else 2
    return [Position(min(inset, (width - 1) // 2), min(inset, (height - 1) // 2))]


@lru_cache(maxsize=2)
def _neighbours(spec: Spec) -> Callable[[int], list[int]]:
    """A cached function from a cell to its neighbours, all as indices in row order."""

    @lru_cache(maxsize=1024)
    def neighbours(cell: int) -> list[int]:
        y, x = divmod(cell, spec.width)
        return [j * spec.width + i for i, j in spec.neighbours(x, y)]

    return neighbours


def _safest(spec: Spec, rows: list[list[float]]) -> list[Position]:
    """The least risky cell that is proved neither safe nor a mine, as a list of one or none.

    A tie goes to the cell with the fewest unproved neighbours, which is the likeliest to be a 0.
    """
    risks = list(chain.from_iterable(rows))
    if not (in_doubt := {cell for cell, risk in enumerate(risks) if 0 < risk < 1}):
        return []
    least, neighbours = min(map(risks.__getitem__, in_doubt)), _neighbours(spec)
    ties = [cell for cell, risk in enumerate(risks) if risk == least]
    best = min(ties, key=lambda cell: len(in_doubt.intersection(neighbours(cell))))
    return [Position(best % spec.width, best // spec.width)]


def _open(view: View, cells: list[Position]) -> list[Reveal | Unflag]:
    actions: list[Reveal | Unflag] = []
    if _FLAGGED in bytes(view):
        actions += [Unflag(x, y) for x, y in cells if view.cell(x, y).state is CellState.FLAGGED]
    return actions + [Reveal(x, y) for x, y in cells]
