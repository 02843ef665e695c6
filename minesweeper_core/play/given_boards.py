"""Games whose board was given, not dealt."""

from .. import FormatError, Game
from .choices import given_layout


def is_given(game: Game) -> bool:
    """Whether the mines came from a layout, or from a host in a way that cannot be repeated."""
    setup = game.setup
    try:
        return setup.policy is None or given_layout(setup.policy, setup.options) is not None
    except FormatError:
        return True


def mines_moved(game: Game) -> str | None:
    """A notice if the first reveal changed a given board."""
    setup = game.setup
    try:
        given = given_layout(setup.policy, setup.options)
    except FormatError:
        return None
    if given is None or game.layout == given:
        return None
    return "The first reveal had to move a mine, so this is not quite the board given."
