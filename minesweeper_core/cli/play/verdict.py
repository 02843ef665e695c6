"""How a game went."""

from contextlib import suppress

from ... import FormatError, Game, Status, TooComplexError
from ...solver import hint, three_bv
from ..storage.save_folder import Played
from .choices import given_layout


def mines_moved(game: Game) -> str | None:
    """A notice if the first reveal changed a given board."""
    setup = game.setup
    with suppress(FormatError):
        if given_layout(setup.policy, setup.options) not in (None, game.layout):
            return "The first reveal had to move a mine, so this is not quite the board given."
    return None


def verdict(game: Game, played: Played) -> str:
    """How a finished game went. This may be slow, as it analyses the board."""
    assert game.layout is not None
    if game.status is Status.WON:
        clicks = three_bv(game.layout)
        rate = f", {clicks / played.seconds:.2f} 3BV/s" if played.seconds >= 0.1 else ""
        aids = " and ".join(["hints"] * played.hints + ["undo"] * played.undo)
        aided = f"with {aids}" if aids else "without hints or undo"
        return f"You won in {played.seconds:.1f} s: 3BV {clicks}{rate}, {aided}."
    before = game.copy()
    x, y = next(cell for cell in before.undo().cells if game.layout.is_mine(*cell))
    lost = f"You lost: the mine at ({x},{y}) went off."
    try:
        missed = hint(before.view())
    except TooComplexError:
        return f"{lost} The position was too complex to say whether a safe move existed."
    if missed is None or missed.risk:
        return f"{lost} No safe move existed: you had to guess."
    return f"{lost} A safe move existed: {missed.text}."
