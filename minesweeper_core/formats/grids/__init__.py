"""Grids of text, which boards, positions and puzzles share.

A "reading" is one way to cut a text into cells. A text is accepted only if its valid readings all
give the same grid. `notations` finds the rows and the notes (titles, comments and sizes) around
them, `readings` lists the readings of those rows, and `grid` drops the invalid readings.
"""

from .grid import NUMBERS, Grid, GridKind, fitting_grids, read_grid
from .told import Told

__all__ = ["NUMBERS", "Grid", "GridKind", "Told", "fitting_grids", "read_grid"]
