"""Positions on their own, with no game behind them: reading one, and playing from one."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import Any

from ... import CellState, ContradictionError, FormatError, Game, Layout, View, fixed_game
from ...formats import BoardFile, load_game, read_board, read_position, read_puzzle, read_replay
from ...formats.files import kind_of, needs_total
from ...puzzles import Puzzle, as_view, solve
from ...solver import analyze
from ..choices import first_reveal_among
from ..store import PlayError


def read_view(
    data: str | bytes,
    mines: int | None = None,
    *,
    size: tuple[int, int] | None = None,
    symbols: Mapping[str, str] | None = None,
    tiling: object = None,
    any_total: bool = False,
) -> View:
    """Read a position, a puzzle, a save, a board or a replay as a `View`.

    A save gives its current position; a board or a replay, the position after its first click. A
    puzzle with several solutions and no total of mines is refused, unless `any_total` is set.
    """
    how: dict[str, Any] = {"size": size, "symbols": symbols, "tiling": tiling}
    match kind_of(data, **how):
        case "save":
            return load_game(data).view()
        case "replay":
            replay = read_replay(data)
            return _at_its_start(BoardFile(replay.layout, first_reveal_among(replay.actions)))
        case "position":
            return read_position(data, mines, **how)
        case "puzzle":
            puzzle = read_puzzle(data, mines, **how)
            if puzzle.mines is None and not any_total and solve(puzzle).count > 1:
                raise needs_total("the puzzle has several solutions, and states no total of mines")
            return _of_puzzle(puzzle)
        case "board":
            return _at_its_start(read_board(data, **how))


def layout_shown(
    data: str | bytes, view: View, symbols: Mapping[str, str] | None = None
) -> Layout | None:
    """The mines behind a view that `read_view` gave, if the data shows them all."""
    size = view.spec.width, view.spec.height
    with suppress(FormatError):
        if kind_of(data, size=size, symbols=symbols, tiling=view.spec.tiling) != "puzzle":
            layout = read_board(data, size=size, symbols=symbols, tiling=view.spec.tiling).layout
            return layout if layout.spec == view.spec else None
    return None


def read_position_game(
    data: str | bytes,
    mines: int | None = None,
    seed: str | None = None,
    *,
    size: tuple[int, int] | None = None,
    symbols: Mapping[str, str] | None = None,
    tiling: object = None,
) -> Game:
    """A game from whatever `read_view` reads. It keeps the mines, if the data shows them all."""
    view = read_view(data, mines, size=size, symbols=symbols, tiling=tiling, any_total=True)
    return position_game(view, layout_shown(data, view, symbols), seed)


def position_game(view: View, layout: Layout | None = None, seed: str | None = None) -> Game:
    """A game that stands as `view` does, flags too. Without a layout, one that fits is drawn."""
    spec = view.spec
    cells = {(x, y): view.cell(x, y) for y in range(spec.height) for x in range(spec.width)}
    opened = [place for place, cell in cells.items() if cell.adjacent is not None]
    game = fixed_game(layout or analyze(view).sample(Random(seed)), opened=opened)
    if game.is_over:
        raise PlayError("every safe cell is open here, so nothing is left to play")
    for place, cell in cells.items():
        if cell.mine or cell.state is CellState.FLAGGED:
            game.flag(*place)
    return game


def _of_puzzle(puzzle: Puzzle) -> View:
    """A puzzle as a position. A contradictory one gets 0 mines, so its bad clue can be shown."""
    with suppress(ContradictionError):
        return as_view(puzzle)
    return as_view(replace(puzzle, mines=0))


def _at_its_start(board: BoardFile) -> View:
    if board.start is None or board.layout.is_mine(*board.start):
        raise PlayError(
            "this is a board with no safe first click, so it has no position to analyse; "
            "if it is a position, give its symbol for a hidden cell"
        )
    return board.game().view()
