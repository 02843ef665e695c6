"""Words and figures that every front end shows in the same way."""

import re

from .. import Game, Ignored, Position, Tiling

RULES = (
    "Reveal every cell that has no mine. A number counts the mines in the eight cells around it. "
    "The first reveal is always safe. Flag the cells that must be mines; when a number has all "
    "its flags, a chord on it reveals its other neighbours."
)


def rules_on(tiling: Tiling) -> str:
    if tiling.name == "square":
        return RULES
    return RULES.replace("in the eight cells around it.", f"among its neighbours. {tiling.summary}")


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

CELL_NAME = re.compile(r"\((\d+),(\d+)\)")


def sentence(text: object) -> str:
    text = str(text)
    return text[:1].upper() + text[1:] + "." * (not text.endswith((".", "?")))


def cell_name(cell: tuple[int, int]) -> str:
    """A cell as "(x,y)". The web page and the full screen replace such names with letters."""
    return "({},{})".format(*cell)


def cells_named_in(text: str) -> set[Position]:
    return {Position(int(x), int(y)) for x, y in CELL_NAME.findall(text)}


def listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def plural(count: int, thing: str) -> str:
    return f"{count} {thing}{'s' * (count != 1)}"


def shortened(value: str, most: int = 20) -> str:
    """An option's value, which may be a whole file, cut to one short line for a title."""
    line = "/".join(value.splitlines())
    return line if len(line) <= most else f"{line[: most - 3]}..."


def whole_percent(chance: float) -> int:
    """A chance as a rounded percentage. Only a certainty gives 0 or 100."""
    percent = round(100 * chance)
    return percent if chance in (0, 1) else min(max(percent, 1), 99)


def percent(chance: float) -> str:
    """A chance as text: 0% and 100% are kept for what is proved."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{whole_percent(chance)}%"


def clock(seconds: float) -> str:
    minutes, seconds = divmod(int(seconds), 60)
    return (
        f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
        if minutes > 59
        else f"{minutes}:{seconds:02}"
    )


def progress(game: Game) -> int:
    """The percentage of the safe cells that moves have opened, rounded down."""
    safe = game.spec.width * game.spec.height - game.spec.mines - len(game.opened_at_start)
    return 100 * (safe - game.safe_left) // safe if safe else 100
