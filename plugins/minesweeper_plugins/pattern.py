"""The `pattern` policy: a judge that accepts a board if solving it calls for a given pattern.

Seeds depend on which steps `walkthrough` takes, and on the distance being 0 or 1.
"""

from dataclasses import dataclass, field
from typing import Literal

from minesweeper_core import (
    Layout,
    PlacementRequest,
    PolicyInfo,
    Spec,
    UnsupportedBoardError,
    hookimpl,
)
from minesweeper_core.solver import Checker, walkthrough


@dataclass(frozen=True)
class Options:
    name: Literal["1-1", "1-2", "1-2-1", "1-2-2-1", "group"] = field(
        default="1-2-1", metadata={"help": "The step of reasoning that the board must call for"}
    )


def _implies(options: Options) -> dict[str, object]:
    """Ask `no-guess` for a hard board if the pattern is `group`, which is a hard step."""
    return {"no-guess.level": "hard"} if options.name == "group" else {}


@hookimpl
def describe_policy() -> PolicyInfo:
    return PolicyInfo(
        "A board whose solution calls for a pattern, or for a group of clues (a hard step)",
        Options,
        implies=_implies,
        any_tiling=True,
    )


@hookimpl
def check_board(spec: Spec, options: Options) -> None:
    if spec.tiling.name != "square":
        if options.name != "group":
            raise UnsupportedBoardError(
                f"the pattern {options.name} lies along a wall of squares, so it has no meaning on "
                f"the tiling {spec.tiling}: use name=group"
            )
        return
    numbers = 3 if options.name == "group" else len(options.name.split("-"))
    mines = 1 if options.name in ("1-1", "group") else 2
    short, long = sorted((spec.width, spec.height))
    if short < 2 or long < max(numbers, 3) or spec.mines < mines:
        raise UnsupportedBoardError(
            f"a {spec} board has no room for pattern name={options.name}: "
            f"use at least {max(numbers, 3)}x2 cells and {mines} mine{'s' * (mines > 1)}"
        )


@hookimpl
def judge_layout(request: PlacementRequest, layout: Layout) -> int:
    name = request.options.name
    checker = Checker(layout.width, layout.height, tiling=layout.spec.tiling)
    # The checker is far quicker at the simpler steps, and sticks just where a walkthrough would.
    mines, hidden = checker.bits(layout), checker.board ^ checker.bits([request.click])
    if not (hidden := checker.undecided(mines, hidden, pairs=name == "group")):
        return 1
    opened = checker.layout(checker.board & ~(hidden | mines)).mines
    return int(not any(name in (step.pattern, step.rule) for step in walkthrough(layout, opened)))
