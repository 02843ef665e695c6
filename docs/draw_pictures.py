"""Draw the pictures in docs/pictures. `make pictures` runs this."""

import re
from pathlib import Path
from typing import NamedTuple

from minesweeper_core import Position, View, list_tilings, new_game, pictures
from minesweeper_core.formats import BoardFile
from minesweeper_core.pictures import lettering, tiles
from minesweeper_core.pictures.diagrams import diagram_of
from minesweeper_core.pictures.sheet import Sheet
from minesweeper_core.puzzles import make_puzzle
from minesweeper_core.solver import analyze
from minesweeper_core.tilings import shapes_of

FOLDER = Path(__file__).with_name("pictures")
WIDTH, HEIGHT, MINES, START = 16, 9, 28, Position(7, 4)

SMILE = """
    ................
    ....**....**....
    ....**....**....
    ................
    ..*..........*..
    ..**........**..
    ...***....***...
    ....********....
    ................
"""
HEART = "--------/-**--**-/********/-******-/--****--/---**---"
POLICIES: dict[str, dict[str, object]] = {
    "random": {},
    "fixed": {"layout": "/".join(SMILE.split())},
    "symmetric": {},
    "spread": {"cap": 3},
    "no-guess": {},
    "3bv": {"max": 20},
    "picture": {"rows": HEART},
    "picture+no-guess": {"rows": HEART},
    "symmetric+no-guess": {},
    "no-guess+3bv": {"max": 20},
}


def board(policy: str) -> BoardFile:
    is_picture = "picture" in policy
    mines = MINES + 10 * is_picture
    game = new_game(WIDTH, HEIGHT, mines, policy=policy, options=POLICIES[policy], seed=1)
    start = game.suggested_start if is_picture else START
    game.reveal(*start)
    assert game.layout is not None
    return BoardFile(game.layout, start)


def label(policy: str) -> str:
    options = (f"{key}={value}" for key, value in POLICIES[policy].items() if "/" not in str(value))
    return "  ".join([policy, *options])


def file_name(policy: str) -> str:
    return policy.replace("+", "-and-") + ".svg"


class Lesson(NamedTuple):
    """A position of the page on reasoning. A letter from A to G is a hidden cell with a name."""

    rows: str
    total: int
    clues: list[tuple[int, int]]
    """The numbers that the reasoning uses."""

    def named(self) -> dict[str, Position]:
        rows = enumerate(self.rows.split("/"))
        return {c: Position(x, y) for y, row in rows for x, c in enumerate(row) if "A" <= c <= "G"}

    def view(self) -> View:
        return View.from_text(re.sub("[A-G]", "H", self.rows), self.total)


LESSONS = {
    "one-clue": Lesson("01BH/01AC/0111", 2, [(1, 1), (1, 2), (2, 2)]),
    "1-1": Lesson("ABCHH/11111/00000", 2, [(0, 1), (1, 1)]),
    "1-2": Lesson("HHABCDHH/11112221/00000000", 4, [(3, 1), (4, 1)]),
    "1-2-1": Lesson("ABCDE/11211/00000", 2, [(1, 1), (2, 1), (3, 1)]),
    "1-2-2-1": Lesson("HABCDEFH/11122111/00000000", 4, [(2, 1), (3, 1), (4, 1), (5, 1)]),
    "group": Lesson("ABCDHH/E31111/F10000/G10000/H10000/H10000", 5, [(1, 1), (2, 1), (1, 2)]),
    "count": Lesson("001AC/001BD", 1, [(2, 0)]),
    "forced-guess": Lesson("0001A/0001B", 1, []),
}


def lesson_picture(lesson: Lesson) -> str:
    """The position, and beside it what the solver proves of the named cells."""
    view = lesson.view()
    analysis, seen, proved = analyze(view), diagram_of(view), diagram_of(view)
    chances = {analysis.probability(*cell) for cell in lesson.named().values()}
    for letter, cell in lesson.named().items():
        name = lettering.write(letter, 9.25, 6.5, 11, tiles.INK, 1.2)
        named = tiles.Tile(f"hidden-{letter}", tiles.HIDDEN.ground, name)
        seen.put(*cell, named)
        risk = analysis.probability(*cell)
        shown = risk in (0, 1) or chances.isdisjoint((0, 1))  # Odds only if nothing is proved.
        proved.put(*cell, tiles.chance(round(100 * risk)) if shown else named)
    for clue in lesson.clues:
        seen.mark(clue, tiles.CLUE)
    return Sheet([seen, proved], ["You see", "It follows"]).svg()


def tilings_picture() -> str:
    """A fair game on each built-in tiling, just after its first click, with a hint."""
    names = [tiling.name for tiling in list_tilings() if tiling.built_in]
    games = [new_game(10, 8, 14, tiling=name, policy="no-guess", seed=1) for name in names]
    for game in games:
        game.reveal(*game.suggested_start)
    diagrams = [diagram_of(game, hint=True) for game in games]
    labels = [
        name if shapes_of(game.spec).neighbours_touch else ""
        for name, game in zip(names, games, strict=True)
    ]
    return Sheet(diagrams, labels).svg()


def drawings() -> dict[str, str]:
    """Each picture, by the name of its file."""
    position = View.from_text("001HHHH/001HHHH/112HHHH/HHHHHHH", 6)
    puzzle = make_puzzle(6, 6, 9, seed=1, level="medium")
    return {
        **{
            file_name(policy): pictures.svg(board(policy), labels=label(policy))
            for policy in POLICIES
        },
        "tilings.svg": tilings_picture(),
        "odds.svg": pictures.svg(position, odds=True, hint=True),
        "puzzle.svg": pictures.svg(puzzle),
        "puzzle-answer.svg": pictures.svg(puzzle, labels="The answer", answer=True),
        **{f"reasoning-{name}.svg": lesson_picture(lesson) for name, lesson in LESSONS.items()},
    }


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name, drawing in drawings().items():
        (FOLDER / name).write_bytes(drawing.encode())
