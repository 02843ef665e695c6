"""`minesweeper analyze`."""

import json
from typing import Annotated

import typer
from typer import Argument, Option

from ... import CellState, FormatError, Game, Position, View, formats, solver
from ...formats import BoardFile
from ...formats.files import UnsettledError, kind_of
from ...play.messages import percent, whole_percent
from ...play.study.positions import read_view
from ...solver import Analysis, Hint
from ..output import symbols
from ..output.board import draw
from ..output.odds_colours import odds_colour
from ..output.picture_file import Picture, write_picture
from ..output.terminal import UsageError, say, wants_colour
from .flags import Click, Json, TilingName, parse_click
from .sources import (
    GridOptions,
    Hidden,
    Index,
    Size,
    Symbols,
    choose,
    grid_options,
    is_file,
    read_chosen_board,
    read_source,
)

_MOST_LISTED = 40
_NEVER_CERTAIN = 1e-9
_VERDICTS = {"safe": "is safe", "mine": "is a mine", "unknown": "cannot be told"}


def analyze(
    position: Annotated[
        str, Argument(help="A file, - for standard input, a save's name, or the text itself.")
    ],
    click: Click = None,
    mines: Annotated[
        int | None, Option(min=0, help="The total of mines, if the position does not say.")
    ] = None,
    hidden: Hidden = None,
    size: Size = None,
    symbol: Symbols = None,
    tiling: TilingName = None,
    why: Annotated[
        str | None,
        Option(metavar="X,Y", help="Say why this cell is safe, a mine, or cannot be told."),
    ] = None,
    index: Index = None,
    output: Picture = None,
    as_json: Json = False,
) -> None:
    """Show a position's provable cells, chances of a mine, and a hint."""
    start, asked = parse_click(click), parse_click(why, "--why")
    options = grid_options(size, symbol, hidden, tiling)
    if index is None:
        view = _view_in(position, start, mines, options)
    else:
        view = _opened(read_chosen_board(position, index, **options), start)
    if mines not in (None, view.spec.mines):
        raise UsageError(f"this board has {view.spec.mines} mines, not {mines}; leave out --mines")
    if (given := options["tiling"]) and given.name != view.spec.tiling.name:
        raise UsageError(f"this board is on the tiling {view.spec.tiling}; leave out --tiling")
    analysis, advice = solver.analyze(view), solver.hint(view, past_mines=True)
    proof = asked and solver.why(view, *asked)
    if output is not None:
        write_picture(output, view, odds=analysis, hint=advice)
    if as_json:
        record = formats.as_json(analysis) | {"hint": advice and formats.as_json(advice)}
        say(json.dumps(record | ({"why": formats.as_json(proof)} if proof else {})))
        return
    _draw_odds(view, analysis)
    _list_proofs(analysis, advice)
    if asked and proof:
        say(f"Why ({asked.x},{asked.y}) {_VERDICTS[proof.verdict]}: {proof.text}.")


def _view_in(source: str, click: Position | None, mines: int | None, options: GridOptions) -> View:
    """A position or a puzzle as given, a save as it stands, or a board after its first click."""
    if game := _from_the_save_folder(source):
        return _as_it_stands(game, click)
    data = read_source(source)
    kind = kind_of(data, **options)
    if kind == "save":
        return _as_it_stands(formats.load_game(data), click)
    if kind != "board" and click is None:
        return read_view(data, mines, **options)
    try:
        board = choose(formats.read_boards(data, **options), None)
    except FormatError as error:
        if kind in ("position", "puzzle") and not isinstance(error, UnsettledError):
            raise UsageError(f"--click opens a cell of a board, but this is a {kind}") from None
        if mines is not None and click is None:
            advice = "if this is a position, give its symbol for a hidden cell with --hidden"
            raise FormatError(f"{error}; {advice}") from error
        raise
    return _opened(board, click)


def _from_the_save_folder(source: str) -> Game | None:
    """The game saved under the name `source`, unless a file has that name too."""
    from ...storage import is_name
    from ..home import save_folder

    folder = save_folder()
    is_saved = not is_file(source) and is_name(source) and folder.holds(source)
    return folder.load(source).game if is_saved else None


def _as_it_stands(game: Game, click: Position | None) -> View:
    if click:
        raise UsageError("--click opens a cell of a board, but this is a saved game")
    return game.view()


def _opened(board: BoardFile, click: Position | None) -> View:
    if (start := click or board.start) is None:
        raise UsageError("this board has no start cell to analyse from; give one with --click X,Y")
    if board.layout.is_mine(*start):
        raise UsageError(f"({start.x},{start.y}) is a mine; give another cell with --click X,Y")
    return BoardFile(board.layout, start).game().view()


def _draw_odds(view: View, analysis: Analysis) -> None:
    coloured = wants_colour()

    def cell(x: int, y: int) -> str:
        if view.cell(x, y).mine:
            return symbols.MINE
        if view.cell(x, y).state is CellState.REVEALED:
            return symbols.symbol(view.cell(x, y))
        chance = analysis.probability(x, y)
        if (x, y) not in analysis.safe and (x, y) not in analysis.mines:
            # A cell that is not proved must not show as 0 or 1, however the float has rounded.
            chance = min(max(chance, _NEVER_CERTAIN), 1 - _NEVER_CERTAIN)
        if not coloured:
            return percent(chance)
        rounded = whole_percent(chance)
        text = {0: "ok", 100: " *"}.get(rounded, f"{rounded:2}")
        return typer.style(text, (0, 0, 0), odds_colour(chance))

    draw(view.spec, cell, 2 if coloured else 4)
    if coloured:
        say("Shaded cells give the chance of a mine in percent; ok is safe and * a mine.")


def _list_proofs(analysis: Analysis, advice: Hint | None) -> None:
    proved = {"Safe": analysis.safe, "Mines": analysis.mines}
    if analysis.wrong_flags:
        proved["Wrong flags"] = analysis.wrong_flags
    for kind, cells in proved.items():
        listed = sorted(cells, key=lambda cell: (cell.y, cell.x))[:_MOST_LISTED]
        more = f" and {len(cells) - _MOST_LISTED} more" if len(cells) > _MOST_LISTED else ""
        say(f"{kind}: {' '.join(f'({x},{y})' for x, y in listed) or 'none'}{more}")
    say(f"Hint: {advice.text}." if advice else "The game is over.")
