"""The `fixed` policy: a given layout."""

from dataclasses import dataclass, field

from minesweeper_core import (
    Layout,
    PlacementRequest,
    PolicyInfo,
    Spec,
    UnsupportedBoardError,
    hookimpl,
)

from .top_left import move_to_the_top_left


@dataclass(frozen=True)
class Options:
    layout: Layout = field(metadata={"help": "The whole board, with * for each mine"})


def _examples(spec: Spec) -> list[dict[str, object]]:
    cells = b"\1" * spec.mines + b"\0" * (spec.width * spec.height - spec.mines)
    return [
        {"layout": Layout.from_bytes(spec.width, spec.height, order, tiling=spec.tiling)}
        for order in (cells, cells[::-1])
    ]


@hookimpl
def describe_policy() -> PolicyInfo:
    return PolicyInfo(
        "A given layout", Options, examples=_examples, given_layout=True, any_tiling=True
    )


@hookimpl
def check_board(spec: Spec, options: Options) -> None:
    if options.layout.spec != spec:
        raise UnsupportedBoardError(
            f"the fixed layout is {options.layout.spec}, but the game is {spec}: "
            "give the layout's own size, count and tiling"
        )


@hookimpl
def place_mines(request: PlacementRequest) -> Layout:
    options: Options = request.options
    return options.layout


@hookimpl
def repair_first_click(request: PlacementRequest, layout: Layout) -> Layout:
    return move_to_the_top_left(request, layout)
