"""`minesweeper inspect`."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice, tee
from typing import Any, NamedTuple

from ... import Position, TooComplexError
from ...formats import BoardFile, write_board
from ..output import symbols
from ..output.board import draw
from ..output.figures import caption, figures
from ..output.picture_file import Picture, write_picture
from ..output.progress import Progress
from ..output.tables import table
from ..output.terminal import say
from .flags import Click, Json, Source, TilingName, parse_click
from .sources import Index, Size, Symbols, boards_in, choose, grid_options

_GRADES = {
    "easy": "one clue at a time suffices",
    "medium": "it needs two clues at once",
    "hard": "it needs more than two clues at once, or the mine count",
    "guess": "logic alone does not clear it",
}


class _Measured(NamedTuple):
    board: BoardFile
    figures: dict[str, Any]


def inspect(
    board: Source,
    click: Click = None,
    index: Index = None,
    size: Size = None,
    symbol: Symbols = None,
    tiling: TilingName = None,
    output: Picture = None,
    as_json: Json = False,
) -> None:
    """Show a board with its numbers, 3BV, openings and grade, or a table of several."""
    start, options = parse_click(click), grid_options(size, symbol, tiling=tiling)
    given: Iterable[BoardFile] = boards_in(board, **options)
    if index is not None:
        given = [choose(given, index)]
    boards = (replace(one, start=start or one.start) for one in given)
    first = list(islice(boards, 2))
    if len(first) == 1:
        _report_one(first[0], output, as_json=as_json)
    else:
        _report_set(map(_measure, chain(first, boards)), output, as_json=as_json)


def _report_one(board: BoardFile, output: str | None, *, as_json: bool) -> None:
    if output is not None:
        write_picture(output, board)
    layout, measures = board.layout, figures(board)
    if as_json:
        say(json.dumps(_record(board) | measures))
        return
    draw(
        layout.spec,
        lambda x, y: (
            symbols.MINE if layout.is_mine(x, y) else symbols.number(layout.adjacent(x, y))
        ),
    )
    say(f"Board {layout.spec}, 3BV {measures['three_bv']}, openings {measures['openings']}")
    if board.start is None:
        say("No grade: the board has no start cell. Give one with --click X,Y.")
    else:
        level = measures["grade"]
        why = "that cell is a mine" if layout.is_mine(*board.start) else _GRADES[level]
        say(f"Grade from ({_cell(board.start)}): {level} ({why})")


def _measure(board: BoardFile) -> _Measured:
    """A board's figures. A board that is too complex to grade does not spoil a table of many."""
    try:
        return _Measured(board, figures(board))
    except TooComplexError:
        return _Measured(board, figures(BoardFile(board.layout)) | {"grade": "unknown"})


def _report_set(measured: Iterator[_Measured], output: str | None, *, as_json: bool) -> None:
    if output is not None:
        measured, drawn, named = tee(measured, 3)
        labels = (f"board {index}\n{caption(one.figures)}" for index, one in enumerate(named))
        write_picture(output, (one.board for one in drawn), labels=labels)
    if as_json:
        for index, (board, measures) in enumerate(measured):
            say(json.dumps({"index": index} | _record(board) | measures))
    else:
        say(*_table(measured))


def _table(measured: Iterable[_Measured]) -> list[str]:
    rows: list[list[Any]] = []
    with Progress("Inspecting") as progress:
        for index, (board, measures) in enumerate(measured):
            progress.text = f"Inspecting board {index:,}"
            rows.append([index, board.layout.spec, _cell(board.start), *measures.values()])
    *_, three_bvs, openings, grades = zip(*rows, strict=True)
    count, tally = len(rows), Counter(grades)
    graded = [f"{tally[level]:,} {level}" for level in (*_GRADES, "unknown") if tally[level]]
    if tally[None]:
        graded.append(f"{tally[None]:,} with no start cell to grade from (give --click X,Y)")
    rows.append(["total", "", "", sum(three_bvs), sum(openings), ""])
    rows.append(
        ["mean", "", "", f"{sum(three_bvs) / count:.1f}", f"{sum(openings) / count:.1f}", ""]
    )
    return [
        *table(["index", "board", "start", "3BV", "openings", "grade"], rows),
        f"{count:,} boards: {', '.join(graded)}",
    ]


def _record(board: BoardFile) -> Any:
    return json.loads(write_board(board.layout, "json", board.start))


def _cell(cell: Position | None) -> str | None:
    return cell and f"{cell.x},{cell.y}"
