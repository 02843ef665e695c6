"""`minesweeper inspect`."""

import json

from ... import Position
from ...formats import BoardFile, json_board, read_board
from ...solver import grade, openings, three_bv
from ..output import symbols
from ..output.board import draw
from ..output.terminal import say
from .flags import Click, Json, Source, parse_click
from .sources import read_source

_GRADES = {
    "easy": "one clue at a time suffices",
    "medium": "it needs two clues at once",
    "hard": "it needs more than two clues at once, or the mine count",
    "guess": "logic alone does not clear it",
}


def inspect(board: Source, click: Click = None, as_json: Json = False) -> None:
    """Show a board with its numbers, 3BV, openings and grade."""
    _report(read_source(board), parse_click(click), as_json=as_json)


def _report(data: str | bytes, click: Position | None, *, as_json: bool) -> None:
    board = read_board(data)
    layout, start = board.layout, click or board.start
    level = None if start is None else grade(layout, start)
    measures = {"three_bv": three_bv(layout), "openings": openings(layout), "grade": level}
    if as_json:
        say(json.dumps(json_board.record(BoardFile(layout, start)) | measures))
        return
    draw(
        layout.spec,
        lambda x, y: (
            symbols.MINE if layout.is_mine(x, y) else str(layout.adjacent(x, y) or symbols.ZERO)
        ),
    )
    say(f"Board {layout.spec}, 3BV {measures['three_bv']}, openings {measures['openings']}")
    if start is None or level is None:
        say("No grade: the board has no start cell. Give one with --click X,Y.")
    else:
        why = "that cell is a mine" if layout.is_mine(*start) else _GRADES[level]
        say(f"Grade from ({start.x},{start.y}): {level} ({why})")
