"""Logic puzzles: some numbers are given, nothing more ever opens, and one layout fits."""

from .making import make_puzzle
from .puzzle import Puzzle
from .solving import Solution, as_view, solve

__all__ = ["Puzzle", "Solution", "as_view", "make_puzzle", "solve"]
