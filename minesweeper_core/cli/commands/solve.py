"""`minesweeper solve`."""

import json
from dataclasses import replace
from decimal import Decimal
from typing import Annotated

from typer import Option

from ... import Position, Spec, puzzles
from ...formats import read_puzzle
from ...puzzles import Puzzle, Solution
from ..output import symbols
from ..output.board import draw
from ..output.picture_file import Picture, write_picture
from ..output.terminal import say
from .flags import Json, Source, TilingName
from .sources import Hidden, Size, Symbols, grid_options, read_source

_SAFE, _UNDECIDED = "-", "?"


def solve(
    puzzle: Source,
    mines: Annotated[
        int | None, Option(min=0, help="The total of mines, if the puzzle does not say.")
    ] = None,
    hidden: Hidden = None,
    size: Size = None,
    symbol: Symbols = None,
    tiling: TilingName = None,
    output: Picture = None,
    as_json: Json = False,
) -> None:
    """Solve a logic puzzle: show its answer, or what is certain."""
    given = read_puzzle(read_source(puzzle), mines, **grid_options(size, symbol, hidden, tiling))
    solution = puzzles.solve(given)
    if output is not None:
        write_picture(output, given, answer=True)
    if as_json:
        say(_as_json(solution))
    elif not solution.count:
        say(f"No solution: {_why_none(given)}.")
    else:
        _draw(given, solution)
        say(*_verdict(given, solution))


def _as_json(solution: Solution) -> str:
    cells = {"mines": _in_row_order(solution.mines), "safe": _in_row_order(solution.safe)}
    rest = json.dumps(cells | {"level": solution.level})
    # Python refuses to write an int of over 4,300 digits, but not a Decimal.
    return f'{{"count": {Decimal(solution.count)}, {rest[1:]}'


def _in_row_order(cells: frozenset[Position]) -> list[Position]:
    return sorted(cells, key=lambda cell: (cell.y, cell.x))


def _why_none(puzzle: Puzzle) -> str:
    if puzzle.mines is not None and puzzles.solve(replace(puzzle, mines=None)).count:
        return f"the numbers can be met, but not with a total of {puzzle.mines}"
    return "the numbers contradict one another"


def _draw(puzzle: Puzzle, solution: Solution) -> None:
    shown = {cell: f"{number:X}" for cell, number in puzzle.clues.items()}
    shown |= dict.fromkeys(solution.mines, symbols.MINE) | dict.fromkeys(solution.safe, _SAFE)
    spec = Spec(puzzle.width, puzzle.height, 0, tiling=puzzle.tiling)
    draw(spec, lambda x, y: shown.get(Position(x, y), _UNDECIDED))


def _verdict(puzzle: Puzzle, solution: Solution) -> list[str]:
    legend = f"{symbols.MINE} mine, {_SAFE} safe"
    if solution.count == 1:
        return [legend, f"One solution. Level: {solution.level}. Mines: {len(solution.mines)}."]
    count = f"{solution.count:,}" if solution.count <= 10**12 else "More than a trillion"
    advice = " If you know the total, give it with --mines." if puzzle.mines is None else ""
    return [f"{legend}, {_UNDECIDED} may be either", f"{count} solutions.{advice}"]
