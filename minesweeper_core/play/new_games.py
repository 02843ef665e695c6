"""Ways to come by the next game."""

from datetime import UTC, date, datetime

from .. import PRESETS, Game, Spec
from ..formats import read_board, saves
from ..series.choices import Choices
from .given_boards import is_given
from .share_codes import first_reveal


def choices_of(game: Game) -> Choices:
    """What deals games like this one. Those like a given board are random ones of its size."""
    setup = game.setup
    if is_given(game):
        return Choices(game.spec, first_click=setup.first_click)
    return Choices(game.spec, str(setup.policy), dict(setup.options), setup.first_click)


def like(game: Game) -> Game:
    return choices_of(game).game(None, game.setup.reveal)


def same_board(game: Game) -> Game:
    """The game as it stood after its first reveal, without flags. It asks no policy again."""
    moves = [] if game.layout is None else ["r {} {}".format(*first_reveal(game))]
    return saves.from_record(saves.to_record(game) | {"moves": moves})


def daily_game(spec: Spec = PRESETS["intermediate"], day: date | None = None) -> Game:
    """The fair board of a UTC date. It comes opened, since the first click decides the board."""
    day = day or datetime.now(UTC).date()
    game = Choices(spec, "no-guess").game(f"daily-{day.isoformat()}")
    game.reveal(spec.width // 2, spec.height // 2)
    return game


def from_code(code: str) -> Game:
    return read_board(code).game()
