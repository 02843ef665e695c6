"""The `picture` policy: weights from rows of text, centred on the board."""

from dataclasses import dataclass, field
from math import inf
from textwrap import dedent

from minesweeper_core import PolicyInfo, Spec, UnsupportedBoardError, hookimpl

_WEIGHTS = {"*": inf, "-": 0.0, ".": 1.0} | {str(digit): float(digit) for digit in range(1, 10)}
_SYMBOLS = "* always a mine, - never, . as usual, 1 to 9 that weight"


@dataclass(frozen=True)
class Options:
    rows: str = field(metadata={"help": f"Lines, or rows joined by /, with {_SYMBOLS}"})

    def __post_init__(self) -> None:
        if not (rows := _split(self.rows)):
            raise ValueError("the picture has no rows")
        for number, row in enumerate(rows, 1):
            if unknown := [symbol for symbol in row if symbol not in _WEIGHTS]:
                raise ValueError(f"row {number} of the picture has {unknown[0]!r}; use {_SYMBOLS}")
            if len(row) != len(rows[0]):
                raise ValueError(
                    f"row {number} of the picture has {len(row)} cells, but row 1 has "
                    f"{len(rows[0])}; fill the rows with ."
                )


def _split(text: str) -> list[str]:
    """The rows, without their common indentation or the blank lines around them."""
    lines = [line.rstrip() for line in text.replace("/", "\n").splitlines()]
    return dedent("\n".join(lines)).strip("\n").splitlines()


def _examples(spec: Spec) -> list[dict[str, object]]:
    return [{"rows": "*.9/.-./9.*"}, {"rows": "3"}]


@hookimpl
def describe_policy() -> PolicyInfo:
    return PolicyInfo(
        "Mines that draw a picture in the centre", Options, examples=_examples, any_tiling=True
    )


@hookimpl
def weigh_cells(spec: Spec, options: Options) -> dict[tuple[int, int], float]:
    rows = _split(options.rows)
    width, height = len(rows[0]), len(rows)
    if width > spec.width or height > spec.height:
        raise UnsupportedBoardError(
            f"the picture is {width}x{height}, which does not fit on {spec.width}x{spec.height}: "
            "use a larger board"
        )
    left, top = (spec.width - width) // 2, (spec.height - height) // 2
    return {
        (x, y): _WEIGHTS[symbol]
        for y, row in enumerate(rows, top)
        for x, symbol in enumerate(row, left)
    }
