"""`minesweeper analyze`."""

import json

import typer

from ... import CellState, Game, Layout, Position, View, solver
from ...formats import read_board, read_position
from ...formats.positions import looks_like_position
from ...solver import hint
from ..output import symbols
from ..output.board import draw
from ..output.odds_colours import odds_colour
from ..output.terminal import UsageError, say, wants_colour
from .flags import Click, Json, Source, parse_click
from .sources import read_source

_MOST_LISTED = 40


def analyze(position: Source, click: Click = None, as_json: Json = False) -> None:
    """Show a position's provable cells, chances of a mine, and a hint."""
    _report(read_source(position), parse_click(click), as_json=as_json)


def _report(data: str | bytes, click: Position | None, *, as_json: bool) -> None:
    view = _position(data, click)
    spec, analysis, advice = view.spec, solver.analyze(view), hint(view)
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
            return symbols.symbol(view.cell(x, y))
        chance = analysis.probability(x, y)
        # Only a proof may read as certain.
        percent = min(max(round(100 * chance), 1), 99)
        if (x, y) in analysis.safe or (x, y) in analysis.mines:
            percent = round(100 * chance)
        if coloured:
            text = {0: "ok", 100: " *"}.get(percent, f"{percent:2}")
            return typer.style(text, (0, 0, 0), odds_colour(chance))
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
    if looks_like_position(data):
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
