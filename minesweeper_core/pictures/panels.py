"""Which tile goes where, for each thing that can be drawn."""

from dataclasses import dataclass, field
from typing import TypeAlias

from .. import solver
from ..engine.actions import Reveal
from ..engine.arguments import shown
from ..engine.errors import InvalidArgumentError
from ..engine.game import Game
from ..engine.geometry import Position, Spec, check_position
from ..engine.layout import Layout
from ..engine.states import CellState, Status
from ..engine.view import View
from ..formats import BoardFile
from ..solver import Analysis, Hint
from . import tiles
from .tiles import Tile

Drawable: TypeAlias = Layout | BoardFile | View | Game


@dataclass
class Panel:
    """One board of a picture: a tile for each cell in row order, and the marks over them."""

    spec: Spec
    cells: list[Tile]
    marks: list[tuple[Position, Tile]] = field(default_factory=list)

    def put(self, x: int, y: int, tile: Tile) -> None:
        self.cells[y * self.spec.width + x] = tile

    def mark(self, cell: tuple[int, int], tile: Tile) -> None:
        self.marks.append((check_position(self.spec, cell, "a marked cell"), tile))


def spec_of(thing: object) -> Spec:
    if not isinstance(thing, Drawable):
        raise InvalidArgumentError(
            f"a picture shows a Layout, BoardFile, View or Game, not {shown(thing)}"
        )
    return thing.layout.spec if isinstance(thing, BoardFile) else thing.spec


def panel_of(
    thing: Drawable, start: tuple[int, int] | None, odds: bool | Analysis, hint: bool | Hint | None
) -> Panel:
    if isinstance(thing, Layout | BoardFile):
        if odds or hint:
            raise InvalidArgumentError(
                "odds and hints are for a View or a Game; open a board with BoardFile.game()"
            )
        panel = _uncovered(thing if isinstance(thing, Layout) else thing.layout)
    else:
        view = thing if isinstance(thing, View) else thing.view()
        panel = Panel(view.spec, [tiles.BY_CODE[code] for code in bytes(view)])
        if isinstance(thing, Game) and thing.status in (Status.WON, Status.LOST):
            _show_the_truth(panel, thing)
        else:
            if odds:
                _show_odds(
                    panel, view, odds if isinstance(odds, Analysis) else solver.analyze(view)
                )
            if hint:
                _show_hint(panel, hint if isinstance(hint, Hint) else solver.hint(view))
    if (cell := _own_start(thing) if start is None else start) is not None:
        panel.mark(cell, tiles.START)
    return panel


def _own_start(thing: Drawable) -> Position | None:
    if isinstance(thing, Game):
        reveals = (Position(move.x, move.y) for move in thing.history if isinstance(move, Reveal))
        return next(reveals, None)
    return thing.start if isinstance(thing, BoardFile) else None


def _cells(spec: Spec) -> list[tuple[int, int]]:
    return [(x, y) for y in range(spec.height) for x in range(spec.width)]


def _uncovered(layout: Layout) -> Panel:
    cells = [
        tiles.MINE if layout.is_mine(x, y) else tiles.NUMBERS[layout.adjacent(x, y)]
        for x, y in _cells(layout.spec)
    ]
    return Panel(layout.spec, cells)


def _show_the_truth(panel: Panel, game: Game) -> None:
    for x, y in _cells(game.spec):
        cell = game.cell(x, y)
        if cell.state is CellState.HIDDEN and cell.mine:
            panel.put(x, y, tiles.FLAG if game.status is Status.WON else tiles.MINE)
        elif cell.state is CellState.FLAGGED and not cell.mine:
            panel.put(x, y, tiles.WRONG_FLAG)


def _show_odds(panel: Panel, view: View, analysis: Analysis) -> None:
    """A flag is only the player's belief, so it stays only where it is proved right or wrong."""
    for x, y in _cells(view.spec):
        state = view.cell(x, y).state
        if (x, y) in analysis.safe:
            panel.put(x, y, tiles.WRONG_FLAG if state is CellState.FLAGGED else tiles.chance(0))
        elif (x, y) in analysis.mines:
            panel.put(x, y, tiles.FLAG if state is CellState.FLAGGED else tiles.chance(100))
        elif state is not CellState.REVEALED:
            panel.put(x, y, tiles.chance(min(max(round(100 * analysis.probability(x, y)), 1), 99)))


def _show_hint(panel: Panel, advice: Hint | None) -> None:
    if advice:
        for clue in advice.clues:
            panel.mark(clue, tiles.CLUE)
        panel.mark(advice.position, tiles.HINT)
