"""The `no-guess` policy: a board that logic alone clears from the click."""

from dataclasses import dataclass, field
from typing import Literal

from minesweeper_core import (
    Layout,
    PlacementRequest,
    PolicyInfo,
    Spec,
    TooComplexError,
    UnsupportedBoardError,
    hookimpl,
)

from .search import FairSearch, checker_for, has_coin_flip, is_hard

_MAX_CELLS = 65_536
_PRESETS = {(9, 9, 10), (16, 16, 40), (30, 16, 99), (16, 30, 99)}


@dataclass(frozen=True)
class Options:
    method: Literal["auto", "uniform", "repair"] = field(
        default="auto",
        metadata={"help": "uniform draws until a board is fair; repair also serves dense boards"},
    )
    level: Literal["easy", "medium", "hard"] | None = field(
        default=None, metadata={"help": "The exact grade. Unset, boards are easy or medium"}
    )

    def __post_init__(self) -> None:
        if self.level == "hard" and self.method == "repair":
            raise ValueError("level=hard cannot be had by method=repair; use method=uniform")


def _examples(spec: Spec) -> list[dict[str, object]]:
    methods: list[dict[str, object]] = [{}, {"method": "uniform"}, {"method": "repair"}]
    return [*methods, {"level": "easy"}, {"level": "medium"}, {"level": "hard"}]


@hookimpl
def describe_policy() -> PolicyInfo:
    return PolicyInfo(
        "A board that logic alone clears from the first click",
        Options,
        no_guess=True,
        examples=_examples,
        needs_opening=True,
        any_tiling=True,
    )


@hookimpl
def check_board(spec: Spec, options: Options, placer: PolicyInfo | None) -> None:
    cells = spec.width * spec.height
    if cells > _MAX_CELLS:
        raise UnsupportedBoardError(
            f"no-guess serves boards of up to {_MAX_CELLS:,} cells, "
            f"and {spec.width}x{spec.height} has {cells:,}"
        )
    if placer and options.method != "auto":
        raise UnsupportedBoardError(
            f"in a combination no-guess only judges, so it has no method={options.method}: "
            "leave the option out, or use no-guess alone"
        )
    if placer and placer.given_layout:
        return  # A given layout may be fair without an opening, and is quick to judge.
    # On a board two rows high, both cells of a column touch the same other cells. With an odd count
    # of mines, some column has just one, and no clue can tell where. The same goes for two columns.
    if spec.tiling.name == "square" and min(spec.width, spec.height) == 2 and spec.mines % 2:
        raise UnsupportedBoardError(
            f"{spec} has no fair board: two cells thick, an odd count of mines always ends in a "
            "guess; use an even count"
        )


@hookimpl
def place_mines(request: PlacementRequest) -> Layout:
    spec, level, method = request.spec, request.options.level, request.options.method
    if method == "auto" and spec.tiling.name == "square":
        method = "uniform" if level == "hard" or _drawing_is_cheap(spec, level) else "repair"
    search = FairSearch(request, level)
    try:
        layout = {"uniform": search.uniform, "repair": search.repair, "auto": search.walk}[method]()
    except TooComplexError as error:
        raise UnsupportedBoardError(
            f"no-guess met a {spec} board too complex to grade: try another seed or a lower level"
        ) from error
    if layout is None:
        remedies = ["another size or count of mines"]
        remedies += ["another level"] if level else []
        remedies += ["method=repair"] if method == "uniform" and level != "hard" else []
        raise UnsupportedBoardError(
            f"no-guess found no {level or 'fair'} {spec} board from "
            f"({request.click.x},{request.click.y}) within the budget of method={method}: "
            f"try {', or '.join(remedies)}"
        )
    return layout


@hookimpl
def judge_layout(request: PlacementRequest, layout: Layout) -> int:
    """Give 0 for a fair board of the wanted level.

    For any other board, give the number of cells that the checker leaves undecided, and at least 1.
    """
    checker, level = (
        checker_for(layout.width, layout.height, layout.spec.tiling),
        request.options.level,
    )
    x, y = request.click
    mines, hidden = checker.bits(layout), checker.board ^ 1 << y * checker.stride + x
    if level == "medium" and not (hidden := checker.undecided(mines, hidden, pairs=False)):
        return 1
    stuck = checker.undecided(mines, hidden, pairs=level != "easy")
    if level != "hard":
        return stuck.bit_count()
    # A board with a 50/50 is unfair, so it needs no grading. But a first click beside a mine may be
    # one of the 50/50's own cells, which would settle it.
    on_squares = layout.spec.tiling.name == "square"
    is_unfair = on_squares and not layout.adjacent(x, y) and has_coin_flip(checker, mines)
    if stuck and not is_unfair and is_hard(layout, request.click):
        return 0
    return max(stuck.bit_count(), 1)


def _drawing_is_cheap(spec: Spec, level: str | None) -> bool:
    """The rule behind `auto` on squares. Seeds depend on it, so it never changes.

    About one draw in e**rarity is fair, where, by a fit to measured rates,
    rarity = long side * density**3 * (4 + 100 / short side).
    """
    if (spec.width, spec.height, spec.mines) in _PRESETS:
        return True
    short, long = sorted((spec.width, spec.height))
    cells = short * long
    limit = 1 if level == "easy" or cells > 10_000 else 3
    return short >= 3 and long * spec.mines**3 * (4 * short + 100) <= limit * short * cells**3
