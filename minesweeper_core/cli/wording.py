"""What both modes say to the player."""

import shlex
from contextlib import suppress

from ..engine.actions import Reveal
from ..engine.errors import FormatError, TooComplexError
from ..engine.game import Game
from ..engine.geometry import Position
from ..engine.layout import Layout
from ..engine.outcome import Ignored
from ..engine.states import Status
from ..engine.view import HIDDEN
from ..formats import write_board
from ..solver import hint, three_bv
from .presets import preset_name
from .save_folder import Played

# A longer code is of no use in a message or on a command line.
_MOST_SHARED_CELLS = 2500

RULES = (
    "Reveal every cell that has no mine. A number counts the mines in the eight cells around it. "
    "The first reveal is always safe. Flag the cells that must be mines; when a number has all "
    "its flags, a chord on it reveals its other neighbours."
)

IGNORED = {
    Ignored.GAME_OVER: "The game is over.",
    Ignored.FLAGGED: "That cell is flagged; take the flag off first.",
    Ignored.NOT_FLAGGED: "That cell has no flag.",
    Ignored.REVEALED: "That cell is already open.",
    Ignored.NOT_REVEALED: "A chord needs an open number.",
    Ignored.FLAG_COUNT: "A chord needs exactly as many flags around the cell as its number.",
    Ignored.NOTHING_TO_OPEN: "Nothing is left to open around that cell.",
    Ignored.NOTHING_TO_UNDO: "There is nothing to undo.",
    Ignored.NOTHING_TO_REDO: "There is nothing to redo.",
}


def sentence(text: object) -> str:
    text = str(text)
    return text[:1].upper() + text[1:] + "." * (not text.endswith((".", "?")))


def clock(seconds: float) -> str:
    minutes, seconds = divmod(int(seconds), 60)
    return (
        f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
        if minutes > 59
        else f"{minutes}:{seconds:02}"
    )


def progress(game: Game) -> int:
    """The percentage of the safe cells that are open, rounded down."""
    spec = game.spec
    opened = len(bytes(game.view()).translate(None, bytes(range(HIDDEN, 256))))
    return 100 * opened // (spec.width * spec.height - spec.mines)


def mines_moved(game: Game) -> str | None:
    """A notice if the first reveal changed a given board."""
    setup = game.setup
    with suppress(FormatError):
        if (
            setup.policy == "fixed"
            and Layout.from_text(setup.options.get("layout", "")) != game.layout
        ):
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
    if setup.policy in (None, "fixed") or not "".join(words).isprintable():
        if not (code := share_code(game)):
            return None
        words = ["--board", code]
    return shlex.join(["minesweeper", "play", *words])


def ways_to_replay(game: Game) -> list[str]:
    ways = {"Deal it again": replay_command(game), "Share code": share_code(game)}
    return [f"{label}: {way}" for label, way in ways.items() if way]


def resume_line(name: str) -> str:
    return f"Saved. To go on: minesweeper resume {shlex.quote(name)}"
