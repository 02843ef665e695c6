"""Logic puzzles: some numbers are given, nothing more ever opens, and one layout fits."""

from .puzzle import Puzzle

__all__ = ["Puzzle"]
