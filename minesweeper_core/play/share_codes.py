"""The codes and commands that bring a game back."""

from .. import Game, Position, Reveal
from ..cli.output.terminal import command_line
from ..formats import write_board
from .choices import preset_name
from .given_boards import is_given

# A longer code is of no use in a message or on a command line.
_MOST_SHARED_CELLS = 2500


def first_reveal(game: Game) -> Position:
    return next(Position(move.x, move.y) for move in game.history if isinstance(move, Reveal))


def share_code(game: Game) -> str | None:
    if game.layout is None or game.spec.width * game.spec.height > _MOST_SHARED_CELLS:
        return None
    return write_board(game.layout, "tatham", first_reveal(game))


def replay_command(game: Game) -> str | None:
    """The command that deals a started game's board again, if one of ordinary length can."""
    setup, spec, click = game.setup, game.spec, first_reveal(game)
    preset = preset_name(spec)
    size = f"--width {spec.width} --height {spec.height} --mines {spec.mines}"
    words = (f"--preset {preset}" if preset else size).split()
    words += ["--policy", str(setup.policy)]
    for option in setup.options.items():
        words += ["-o", "=".join(option)]
    words += ["--first-click", "opening"] * (setup.first_click == "opening")
    words += ["--seed", str(setup.seed), "--click", f"{click.x},{click.y}"]
    if not is_given(game) and (command := command_line("play", *words)):
        return command
    code = share_code(game)
    return code and command_line("play", "--board", code)


def ways_to_replay(game: Game) -> list[str]:
    ways = {"Deal it again": replay_command(game), "Share code": share_code(game)}
    return [f"{label}: {way}" for label, way in ways.items() if way]


def resume_line(name: str) -> str:
    return f"Saved. To go on: {command_line('resume', name)}"
