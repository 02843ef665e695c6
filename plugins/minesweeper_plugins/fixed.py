"""The `fixed` policy: a given layout."""

from dataclasses import dataclass

from minesweeper_core import (
    Layout,
    PlacementRequest,
    PolicyInfo,
    Spec,
    UnsupportedBoardError,
    hookimpl,
)


@dataclass(frozen=True)
class Options:
    layout: Layout


def _examples(spec: Spec) -> list[dict[str, object]]:
    cells = b"\1" * spec.mines + b"\0" * (spec.width * spec.height - spec.mines)
    return [
        {"layout": Layout.from_bytes(spec.width, spec.height, order)}
        for order in (cells, cells[::-1])
    ]


@hookimpl
def describe_policy() -> PolicyInfo:
    return PolicyInfo("A given layout", Options, examples=_examples, given_layout=True)


@hookimpl
def check_board(spec: Spec, options: Options) -> None:
    if options.layout.spec != spec:
        raise UnsupportedBoardError(
            f"the fixed layout is {options.layout.spec}, but the game is {spec}: "
            "give the layout's own size and count"
        )


@hookimpl
def place_mines(request: PlacementRequest) -> Layout:
    options: Options = request.options
    return options.layout


@hookimpl
def repair_first_click(request: PlacementRequest, layout: Layout) -> Layout:
    """Move each mine to the first allowed, empty cell in row order, so no seed is involved."""
    cells = bytearray(bytes(layout))
    clear = [y * layout.width + x for x, y in request.keep_clear]
    moving = sum(cells[index] for index in clear)
    for index in clear:
        cells[index] = 1
    for _ in range(moving):
        cells[cells.index(0)] = 1
    for index in clear:
        cells[index] = 0
    return Layout.from_bytes(layout.width, layout.height, cells)
