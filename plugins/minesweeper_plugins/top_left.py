"""The `top-left` policy: the classic repair of the first click."""

from itertools import islice

from minesweeper_core import Layout, PlacementRequest, PolicyInfo, hookimpl


@hookimpl
def describe_policy() -> PolicyInfo:
    return PolicyInfo(
        "A mine under the first click moves to the first free cell in row order", any_tiling=True
    )


@hookimpl
def repair_first_click(request: PlacementRequest, layout: Layout) -> Layout:
    return move_to_the_top_left(request, layout)


def move_to_the_top_left(request: PlacementRequest, layout: Layout) -> Layout:
    """Move each mine in `keep_clear` to the first cell that may take it. No seed is involved."""
    cells, weights = bytearray(bytes(layout)), request.weights.flat
    clear = {y * layout.width + x for x, y in request.keep_clear}
    empty = (index for index, mine in enumerate(cells) if not mine and index not in clear)
    free = (index for index in empty if not weights or weights[index])
    for index in islice(free, sum(cells[index] for index in clear)):
        cells[index] = 1
    for index in clear:
        cells[index] = 0
    return Layout.from_bytes(layout.width, layout.height, cells, tiling=layout.spec.tiling)
