"""All that the page can ask for. `game.click` is the function `click` of `game.py`.

A call is a function in its module's `__all__`. It takes the `Sitting`, and then the page's
arguments, which are checked against its annotations. It gives plain data, or raises a
`MinesweeperError` whose words the player reads.
"""

from ..requests import Call
from . import game, new_game, position, practice, review, saves, settings, stats, tilings, transfer

_MODULES = (game, new_game, position, practice, review, saves, settings, stats, tilings, transfer)

CALLS: dict[str, Call] = {
    f"{module.__name__.rpartition('.')[2]}.{name}": getattr(module, name)
    for module in _MODULES
    for name in module.__all__
}
