"""The codes and links that bring a board back. They tell where its mines are."""

from .. import Game, fixed_game
from ..formats import write_board
from .choices import first_reveal
from .played import Guesses

# A longer code is of no use in a message or an address.
_MOST_SHARED_CELLS = 2500


def share_code(game: Game) -> str | None:
    """The board's share code.

    None before the first reveal, if the game began from a position, or if the board is very large.
    """
    return _written(game, "tatham")


def share_link(game: Game) -> str | None:
    """The share code as a link to Tatham's Mines on the web. Only squares have one."""
    return _written(game, "link") if game.spec.tiling.name == "square" else None


def left_out(guesses: Guesses) -> str | None:
    """A note that the share code omits the rule for guesses. None if that rule is `ordinary`."""
    return (
        None if guesses == "ordinary" else f"The code holds the board, not its {guesses} guesses."
    )


def position_code(game: Game) -> str | None:
    """The position that a game started from, on one line, with an `M` for each mine."""
    if game.layout is None or not game.opened_at_start or not _is_small(game):
        return None
    start, spec = fixed_game(game.layout, opened=game.opened_at_start).view(), game.spec
    pairs = zip(str(start), str(game.layout), strict=True)
    rows = "".join("M" if truth == "*" else shown for shown, truth in pairs).split()
    size = f"{spec.width}x{spec.height}x{spec.mines}"
    return "/".join([size if spec.tiling.name == "square" else f"{size}@{spec.tiling}", *rows])


def _written(game: Game, format: str) -> str | None:
    if game.layout is None or not (start := first_reveal(game)) or not _is_small(game):
        return None
    return str(write_board(game.layout, format, start))


def _is_small(game: Game) -> bool:
    return game.spec.width * game.spec.height <= _MOST_SHARED_CELLS
