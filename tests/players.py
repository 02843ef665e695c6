"""Ways to play a game, shared by the tests and the benchmarks."""

from minesweeper_core import CellState, Status, View, new_game
from minesweeper_core.solver import analyze, hint


def cells(spec):
    return [(x, y) for y in range(spec.height) for x in range(spec.width)]


def safe_cells(layout):
    return [cell for cell in cells(layout.spec) if not layout.is_mine(*cell)]


def played_positions(seed, size=(30, 16, 99), **how):
    """Each position of a game that opens all proven cells, or else the least risky safe one."""
    game = new_game(*size, seed=seed, first_click="opening", **how)
    game.reveal(size[0] // 2, size[1] // 2)
    while game.status is Status.IN_PROGRESS:
        yield game.view()
        analysis = analyze(game.view())
        moves = sorted(analysis.safe)
        if not moves:
            hidden = [c for c in safe_cells(game.layout) if game.cell(*c).state is CellState.HIDDEN]
            moves = [min(hidden, key=lambda cell: analysis.probability(*cell))]
        for move in moves:
            game.reveal(*move)


def follow_hints(game):
    """Play to the end on hints alone, and give them all."""
    hints = []
    while advice := hint(game.view()):
        assert not game.apply(advice.action).ignored
        hints.append(advice)
    return hints


def deal(width, height, mines, click=None, **how):
    """The layout of a new game, opened at `click` or else in the centre."""
    game = new_game(width, height, mines, **how)
    game.reveal(*(click or (width // 2, height // 2)))
    return game.layout


def view_of(size, mines, clues, flags=(), **tiling):
    def symbol(cell):
        return f"{clues[cell]:X}" if cell in clues else "F" if cell in flags else "H"

    rows = ["".join(symbol((x, y)) for x in range(size[0])) for y in range(size[1])]
    return View.from_text("/".join(rows), mines, **tiling)
