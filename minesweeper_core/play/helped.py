"""Which games count as helped. They set no records, and the statistics keep them apart."""

from .. import Game, flood
from .choices import is_given
from .played import Played


def helps(game: Game, played: Played) -> tuple[str, ...]:
    """The help that the player had. A game is helped if there was any."""
    given = counts_as_given(game)
    had = {
        "hints": played.hints,  # A hint, a why or the odds, shown while the game was in progress.
        "undo": played.undo,
        "seed": played.seeded and not given,  # A chosen seed, or a second try at a board.
        "board": given,
    }
    return tuple(name for name, used in had.items() if used)


def counts_as_given(game: Game) -> bool:
    """Whether the board or position was given. A host's own reveal strategy counts as that too."""
    return is_given(game) or game.setup.reveal is not flood
