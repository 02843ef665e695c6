"""A board as lines of text, with labelled axes."""

from collections.abc import Callable

import typer

from ... import Spec
from . import symbols
from .terminal import plain, say, wants_colour

# The terminal's own sixteen colours, which its theme keeps readable.
_NUMBERS = (
    "bright_blue",
    "green",
    "bright_red",
    "magenta",
    "red",
    "cyan",
    "yellow",
    "bright_black",
)
_COLOURED = {
    **{str(n): typer.style(str(n), colour, bold=True) for n, colour in enumerate(_NUMBERS, 1)},
    symbols.ZERO: typer.style(symbols.ZERO, dim=True),
    symbols.FLAG: typer.style(symbols.FLAG, "yellow", bold=True),
    symbols.MINE: typer.style(symbols.MINE, bold=True),
    symbols.DETONATED: typer.style(symbols.DETONATED, "bright_white", "red", bold=True),
    symbols.WRONG_FLAG: typer.style(symbols.WRONG_FLAG, "black", "yellow"),
}


def draw(spec: Spec, cell: Callable[[int, int], str], cell_width: int = 1) -> None:
    """Print a board. Column numbers read downward if they are wider than a cell."""
    if spec.tiling.name != "square":
        say(plain(f"# tiling {spec.tiling}"))
    colours = _COLOURED if wants_colour() else {}
    margin, digits = len(str(spec.height - 1)), len(str(spec.width - 1))
    labels = [str(x).rjust(digits) for x in range(spec.width)]
    for line in [labels] if digits <= cell_width else zip(*labels, strict=True):
        print(" " * margin + " | " + " ".join(label.rjust(cell_width) for label in line))
    print("-" * margin + "-+" + "-" * (cell_width + 1) * spec.width)
    for y in range(spec.height):
        row = (cell(x, y) for x in range(spec.width))
        padded = (" " * (cell_width - len(text)) + colours.get(text, text) for text in row)
        print(f"{y:{margin}} | " + " ".join(padded))
