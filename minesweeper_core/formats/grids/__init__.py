"""Grids of text, which boards, positions and puzzles share.

A text with one reading is read, and a text with two is refused. `notations` finds the rows and the
`notes` around them, `readings` lists the ways to cut those rows into cells, and `grid` drops each
reading that does not hold.
"""

from .grid import NUMBERS, Grid, GridKind, fitting_grids, read_grid
from .told import Told

__all__ = ["NUMBERS", "Grid", "GridKind", "Told", "fitting_grids", "read_grid"]
