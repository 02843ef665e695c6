"""A kind of game: all that a player chooses, and that the next game keeps."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from .. import PRESETS, Game, MinesweeperError
from ..series import Choices
from ..solver import is_solvable
from ..tilings import with_its_plugin
from .choices import first_reveal, is_given
from .played import Guesses, Played


class Kind(NamedTuple):
    choices: Choices
    guesses: Guesses = "ordinary"


BEGINNER = Kind(Choices(PRESETS["beginner"]))


def kind_of_game(game: Game, played: Played) -> Kind:
    return Kind(played.came_from or _choices_of(game), played.guesses)


def _choices_of(game: Game) -> Choices:
    """The choices that deal more games like this one.

    After a given board, the policy is `no-guess` if that board was fair and started on a zero, and
    otherwise `random`.
    """
    setup, spec = game.setup, with_its_plugin(game.spec)
    if not is_given(game):
        return Choices(spec, str(setup.policy), dict(setup.options), setup.first_click)
    plain = Choices(spec, first_click=setup.first_click)
    if game.layout and (start := first_reveal(game)) and not game.layout.adjacent(*start):
        with suppress(MinesweeperError):  # Not every size has fair boards to deal.
            fair = replace(plain, policy="no-guess")
            if fair.game(None) and is_solvable(game.layout, start):
                return fair
    return plain
