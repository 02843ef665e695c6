"""Each way that the flood takes, against a naive one."""

import random

import pytest

from minesweeper_core import Game, Layout, flood
from tests.oracles import all_cells, cascade

STRATEGIES = {
    "known to the game": flood,
    "passed on": lambda board, x, y: flood(board, x, y),
    "read as positions": lambda board, x, y: list(flood(board, x, y)),
}


def scattered(width, height, share):
    cells = all_cells(width, height)
    return Layout(width, height, random.Random(1).sample(cells, int(share * len(cells))))


def serpentine(width, height):
    """Walls with a gap at the top and the bottom in turn, so that the flood must wind."""
    walls = [(x, range(height - 3) if x % 8 == 3 else range(3, height)) for x in range(3, width, 4)]
    return Layout(width, height, [(x, y) for x, rows in walls for y in rows])


@pytest.mark.parametrize("strategy", STRATEGIES.values(), ids=STRATEGIES)
@pytest.mark.parametrize(
    "layout",
    [
        *(scattered(*size, 0.08) for size in [(9, 9), (16, 16), (30, 16), (50, 40)]),
        *(scattered(*size, 0.01) for size in [(1, 500), (2, 300), (5000, 1), (1, 5000)]),
        serpentine(16, 16),
        serpentine(40, 30),
    ],
    ids=lambda layout: str(layout.spec),
)
def test_every_flood_opens_what_a_naive_one_does_and_is_undone(layout, strategy):
    size, rng = (layout.width, layout.height), random.Random(2)
    game = Game(layout.spec, lambda click, keep_clear: layout, reveal=strategy)
    safe = [cell for cell in all_cells(*size) if cell not in layout.mines]
    blocked = set(rng.sample(safe, len(safe) // 100 + 1))
    for cell in blocked:
        game.flag(*cell)
    views = []
    for cell in rng.sample(safe, 25):
        if cell not in blocked:
            views.append(game.view())
            expected = {cell} | cascade(cell, layout.mines, blocked, *size)
            assert sorted(game.reveal(*cell).cells) == sorted(expected)
            blocked |= expected
            assert game.safe_left == sum(code > 8 for code in bytes(game.view())) - len(
                layout.mines
            )
    for view in reversed(views):
        game.undo()
        assert game.view() == view


def test_reading_a_flood_opens_nothing():
    reached = []

    def only_look(board, x, y):
        reached.append((list(board.cascade(x, y)), list(board.cascade(1, 0))))
        return ()

    layout = Layout.from_text("..*.")
    game = Game(layout.spec, lambda click, keep_clear: layout, reveal=only_look)
    assert game.reveal(0, 0).cells == ((0, 0),)
    assert (reached, str(game.view())) == ([([(0, 0), (1, 0)], [])], "0HHH")
