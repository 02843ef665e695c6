"""Which tile goes where, for each thing that can be drawn."""

from dataclasses import dataclass, field
from math import ceil
from typing import TypeAlias

from .. import solver
from ..engine.actions import Reveal
from ..engine.arguments import shown
from ..engine.errors import InvalidArgumentError
from ..engine.game import Game
from ..engine.geometry import Position, Spec, check_position
from ..engine.layout import Layout, number_rows
from ..engine.states import Status
from ..engine.view import FLAGGED, HIDDEN, View
from ..formats import BoardFile
from ..formats.looks import look_at_the_end
from ..puzzles import Puzzle, Solution, solve
from ..solver import Analysis, Hint
from ..tilings import shapes_of
from . import tiles
from .tiles import Tile

Drawable: TypeAlias = Layout | BoardFile | View | Game | Puzzle


@dataclass
class Diagram:
    """One board of a picture: a tile for each cell in row order, and the marks over them."""

    spec: Spec
    cells: list[Tile]
    marks: list[tuple[Position, Tile]] = field(default_factory=list)

    @property
    def size(self) -> tuple[int, int]:
        """In pixels."""
        shapes = shapes_of(self.spec)
        return ceil(round(tiles.SIZE * shapes.width, 2)), ceil(round(tiles.SIZE * shapes.height, 2))

    def put(self, x: int, y: int, tile: Tile) -> None:
        self.cells[y * self.spec.width + x] = tile

    def mark(self, cell: tuple[int, int], tile: Tile) -> None:
        self.marks.append((check_position(self.spec, cell, "a marked cell"), tile))


def spec_of(thing: object) -> Spec:
    if not isinstance(thing, Drawable):
        raise InvalidArgumentError(
            f"a picture shows a Layout, BoardFile, View, Game or Puzzle, not {shown(thing)}"
        )
    if isinstance(thing, Puzzle):
        return Spec(thing.width, thing.height, thing.mines or 0, tiling=thing.tiling)
    return thing.layout.spec if isinstance(thing, BoardFile) else thing.spec


def diagram_of(
    thing: Drawable,
    start: tuple[int, int] | None = None,
    odds: bool | Analysis = False,
    hint: bool | Hint | None = False,
    answer: bool = False,
) -> Diagram:
    if (odds or hint) and not isinstance(thing, View | Game):
        raise InvalidArgumentError(
            "odds and hints are for a View or a Game; "
            "open a board with BoardFile.game(), or a puzzle with puzzles.as_view()"
        )
    if answer and not isinstance(thing, Puzzle):
        raise InvalidArgumentError("only a Puzzle has an answer to draw")
    if isinstance(thing, Puzzle):
        diagram = _on_paper(thing, answer)
    elif isinstance(thing, Layout | BoardFile):
        diagram = _uncovered(thing if isinstance(thing, Layout) else thing.layout)
    else:
        diagram = _in_play(thing, odds, hint)
    if (cell := _own_start(thing) if start is None else start) is not None:
        diagram.mark(cell, tiles.START)
    return diagram


def puzzle_label(puzzle: Puzzle, solution: Solution) -> str:
    """Such as `Hard, 25 mines`."""
    level = solution.level or ("several solutions" if solution.count else "no solution")
    total = "" if puzzle.mines is None else f", {puzzle.mines} mine{'s' * (puzzle.mines != 1)}"
    return level.capitalize() + total


def _own_start(thing: Drawable) -> Position | None:
    if isinstance(thing, Game) and not thing.opened_at_start:
        reveals = (Position(move.x, move.y) for move in thing.history if isinstance(move, Reveal))
        return next(reveals, None)
    return thing.start if isinstance(thing, BoardFile) else None


def _uncovered(layout: Layout) -> Diagram:
    cells = zip(bytes(layout), number_rows(layout), strict=True)
    return Diagram(layout.spec, [tiles.MINE if mine else tiles.NUMBERS[n] for mine, n in cells])


def _on_paper(puzzle: Puzzle, answer: bool) -> Diagram:
    diagram = Diagram(spec_of(puzzle), [tiles.PAPER] * (puzzle.width * puzzle.height))
    for (x, y), number in puzzle.clues.items():
        diagram.put(x, y, tiles.PAPER_NUMBERS[number])
    if answer:
        solution = solve(puzzle)
        for cells, tile in (solution.mines, tiles.PAPER_MINE), (solution.safe, tiles.PAPER_SAFE):
            for x, y in cells:
                diagram.put(x, y, tile)
    return diagram


def _in_play(thing: View | Game, odds: bool | Analysis, hint: bool | Hint | None) -> Diagram:
    view = thing if isinstance(thing, View) else thing.view()
    diagram = Diagram(view.spec, [tiles.BY_CODE[code] for code in bytes(view)])
    if isinstance(thing, Game) and thing.status in (Status.WON, Status.LOST):
        _show_mines(diagram, thing)
        return diagram
    if odds:
        _show_odds(diagram, view, odds if isinstance(odds, Analysis) else solver.analyze(view))
    if hint:
        _show_hint(diagram, hint if isinstance(hint, Hint) else solver.hint(view))
    return diagram


def _show_mines(diagram: Diagram, game: Game) -> None:
    looks = {"flag": tiles.FLAG, "mine": tiles.MINE, "wrong_flag": tiles.WRONG_FLAG}
    for x, y in game.spec.cells:
        if look := look_at_the_end(game.status, game.cell(x, y)):
            diagram.put(x, y, looks[look])


def _show_odds(diagram: Diagram, view: View, analysis: Analysis) -> None:
    """Put each unopened cell's odds on the diagram. A flag stays only if proved right or wrong."""
    for (x, y), code in zip(view.spec.cells, bytes(view), strict=True):
        if (x, y) in analysis.safe:
            diagram.put(x, y, tiles.WRONG_FLAG if code == FLAGGED else tiles.chance(0))
        elif (x, y) in analysis.mines:
            diagram.put(x, y, tiles.FLAG if code == FLAGGED else tiles.chance(100))
        elif code in (HIDDEN, FLAGGED):
            percent = round(100 * analysis.probability(x, y))
            diagram.put(x, y, tiles.chance(min(max(percent, 1), 99)))


def _show_hint(diagram: Diagram, advice: Hint | None) -> None:
    if advice:
        for clue in advice.clues:
            diagram.mark(clue, tiles.CLUE)
        diagram.mark(advice.position, tiles.HINT)
