"""A board as lines of text, with labelled axes."""

from collections.abc import Callable
from itertools import cycle
from operator import add

import typer

from ... import Spec
from . import symbols
from .lattices import lattice_of, points_up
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
    **{
        digit: typer.style(digit, colour, bold=True)
        for digit, colour in zip(symbols.NUMBERS, cycle(_NUMBERS))
    },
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
    lattice = lattice_of(spec)
    for y in range(spec.height):
        row = (cell(x, y) for x in range(spec.width))
        padded = [" " * (cell_width - len(text)) + colours.get(text, text) for text in row]
        if lattice == "triangle":  # The sloping sides stand between the cells.
            slopes = ["/" if points_up(x, y) else "\\" for x in range(spec.width + 1)]
            print(f"{y:{margin}} |" + "".join(map(add, slopes, [*padded, ""])))
        else:
            indent = " " * ((cell_width + 1) // 2) * (lattice == "hex" and y % 2)
            print(f"{y:{margin}} | {indent}" + " ".join(padded))
