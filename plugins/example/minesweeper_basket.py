"""A basket weave: pairs of bricks, which lie and stand in turn."""

from collections.abc import Sequence

from minesweeper_core import hookimpl, pick_cells

# Cells are neighbours if they share a corner. So a brick has an extra corner in the middle of each
# long side, where two other bricks meet it.
_BRICK = (0, 0), (1, 0), (2, 0), (2, 1), (1, 1), (0, 1)


@hookimpl
def outline_cells(width: int, height: int) -> Sequence[Sequence[tuple[float, float]]]:
    patch = [
        [
            (2 * i + a, 2 * j + b + half) if (i + j) % 2 else (2 * i + b + half, 2 * j + a)
            for a, b in _BRICK
        ]
        for i in range(width + 2)
        for j in range(height + 2)
        for half in (0, 1)
    ]
    return pick_cells(patch, width, height)
