"""The `3bv` policy: a judge of how many clicks a board takes."""

from dataclasses import dataclass, field

from minesweeper_core import (
    Layout,
    PlacementRequest,
    PolicyInfo,
    Spec,
    UnsupportedBoardError,
    hookimpl,
)
from minesweeper_core.solver import three_bv


@dataclass(frozen=True)
class Options:
    min: int | None = field(default=None, metadata={"help": "The lowest 3BV to accept"})
    max: int | None = field(default=None, metadata={"help": "The highest 3BV to accept"})

    def __post_init__(self) -> None:
        if self.min is not None and self.min < 0:
            raise ValueError(f"min is 0 or more, not {self.min}")
        if self.max is not None and self.max < 1:
            raise ValueError(f"every board takes a click, so max is 1 or more, not {self.max}")
        if self.min is not None and self.max is not None and self.min > self.max:
            raise ValueError(f"min={self.min} is above max={self.max}")


def _examples(spec: Spec) -> list[dict[str, object]]:
    usual = 3 * spec.mines // 2 + 1
    return [{"max": usual}, {"min": usual}]


@hookimpl
def describe_policy() -> PolicyInfo:
    return PolicyInfo(
        "A board whose 3BV, the fewest clicks that clear it, lies from min to max",
        Options,
        examples=_examples,
        any_tiling=True,
    )


@hookimpl
def check_board(spec: Spec, options: Options) -> None:
    safe = spec.width * spec.height - spec.mines
    if options.min is not None and options.min > safe:
        raise UnsupportedBoardError(
            f"3bv cannot reach min={options.min}: a {spec} board has only {safe} safe cells "
            "to click; try a wider range"
        )


@hookimpl
def judge_layout(request: PlacementRequest, layout: Layout) -> int:
    options: Options = request.options
    clicks = three_bv(layout)
    return max((options.min or 0) - clicks, clicks - (options.max or clicks), 0)
