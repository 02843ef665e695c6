"""The commands that study one board or position: `inspect` and `analyze`."""

import json

import typer

from ..engine.game import Game
from ..engine.geometry import Position
from ..engine.layout import Layout
from ..engine.states import CellState
from ..engine.view import View
from ..formats import BoardFile, json_board, read_board, read_position
from ..formats.positions import looks_like_position
from ..formats.source import decode, tidy
from ..solver import analyze, grade, hint, openings, three_bv
from . import faces
from .drawing import draw
from .heat import heat
from .terminal import UsageError, say, wants_colour

_MOST_LISTED = 40
_GRADES = {
    "easy": "one clue at a time suffices",
    "medium": "it needs two clues at once",
    "hard": "it needs more than two clues at once, or the mine count",
    "guess": "logic alone does not clear it",
}


def inspect(data: str | bytes, click: Position | None, *, as_json: bool) -> None:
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
            faces.MINE if layout.is_mine(x, y) else str(layout.adjacent(x, y) or faces.ZERO)
        ),
    )
    say(f"Board {layout.spec}, 3BV {measures['three_bv']}, openings {measures['openings']}")
    if start is None or level is None:
        say("No grade: the board has no start cell. Give one with --click X,Y.")
    else:
        why = "that cell is a mine" if layout.is_mine(*start) else _GRADES[level]
        say(f"Grade from ({start.x},{start.y}): {level} ({why})")


def analyse(data: str | bytes, click: Position | None, *, as_json: bool) -> None:
    view = _position(data, click)
    spec, analysis, advice = view.spec, analyze(view), hint(view)
    proven = {
        "safe": _in_row_order(analysis.safe),
        "mines": _in_row_order(analysis.mines),
        "wrong_flags": _in_row_order(analysis.wrong_flags),
    }
    if as_json:
        odds = [[analysis.probability(x, y) for x in range(spec.width)] for y in range(spec.height)]
        hinted = advice and {
            "action": type(advice.action).__name__.lower(),
            "position": advice.position,
            "risk": advice.risk,
            "clues": advice.clues,
            "text": advice.text,
        }
        say(json.dumps({**proven, "probabilities": odds, "hint": hinted}))
        return

    coloured = wants_colour()

    def cell(x: int, y: int) -> str:
        if view.cell(x, y).state is CellState.REVEALED:
            return faces.face(view.cell(x, y))
        chance = analysis.probability(x, y)
        # Only a proof may read as certain.
        percent = min(max(round(100 * chance), 1), 99)
        if (x, y) in analysis.safe or (x, y) in analysis.mines:
            percent = round(100 * chance)
        if coloured:
            text = {0: "ok", 100: " *"}.get(percent, f"{percent:2}")
            return typer.style(text, (0, 0, 0), heat(chance))
        return f"{percent}%"

    draw(spec, cell, 2 if coloured else 4)
    if coloured:
        say("Shaded cells give the chance of a mine in percent; ok is safe and * a mine.")
    for key, cells in proven.items():
        if cells or key != "wrong_flags":
            names = [f"({x},{y})" for x, y in cells[:_MOST_LISTED]] or ["none"]
            more = f" and {len(cells) - _MOST_LISTED} more" if cells[_MOST_LISTED:] else ""
            say(f"{key.replace('_', ' ').capitalize()}: {' '.join(names)}{more}")
    say(f"Hint: {advice.text}." if advice else "The game is over.")


def _in_row_order(cells: frozenset[Position]) -> list[Position]:
    return sorted(cells, key=lambda cell: (cell.y, cell.x))


def _position(data: str | bytes, click: Position | None) -> View:
    """A position as given, or a board as it stands after its first click."""
    if looks_like_position(tidy(decode(data))):
        if click:
            raise UsageError("--click opens a cell of a board, but this is a position")
        return read_position(data)
    board = read_board(data)
    if (start := click or board.start) is None:
        raise UsageError("this board has no start cell to analyse from; give one with --click X,Y")
    return _opened(board.layout, start)


def _opened(layout: Layout, start: Position) -> View:
    if layout.is_mine(*start):
        raise UsageError(f"({start.x},{start.y}) is a mine; give another cell with --click X,Y")
    game = Game(layout.spec, lambda click, keep_clear: layout)
    game.reveal(*start)
    return game.view()
