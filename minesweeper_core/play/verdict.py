"""Why a game was lost."""

from contextlib import suppress
from typing import NamedTuple

from .. import Game, TooComplexError
from ..solver import Hint, analyze, hint


class Loss(NamedTuple):
    cause: str
    safe: Hint | None = None
    """A move that was provably safe, if there was one."""


def explain_loss(game: Game) -> Loss:
    """Whether a loss could have been avoided. This may be slow, as it analyses the board."""
    assert game.layout is not None
    before = game.copy()
    mines = [cell for cell in before.undo().cells if game.layout.is_mine(*cell)]
    view, proved = before.view(), []
    with suppress(TooComplexError):
        analysis = analyze(view)
        proved = [cell for cell in mines if cell in analysis.mines]
    x, y = (proved or mines)[0]
    lost = f"the mine at ({x},{y}) went off"
    lost += ", and that cell was provably a mine." if proved else "."
    try:
        missed = hint(view)
    except TooComplexError:
        return Loss(f"{lost} The position was too complex to say whether a safe move existed.")
    if missed and not missed.risk:
        return Loss(f"{lost} A safe move existed: {missed.text}.", missed)
    if missed and proved:
        x, y = missed.position
        return Loss(f"{lost} No cell was provably safe, but ({x},{y}) stood a chance.")
    return Loss(f"{lost} No safe move existed: you had to guess.")
