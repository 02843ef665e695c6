"""Reasoning about boards and positions. Analysis and hints take a `View`, so they cannot peek."""

from .checking.checker import Checker
from .checking.grading import Grade, grade, is_solvable
from .counting.analysis import Analysis, analyze
from .counting.sweeps import plainly_safe
from .guessing.best_guess import Guess, best_guess
from .metrics.three_bv import islands, openings, three_bv
from .metrics.zini import zini
from .proving.hints import Hint, hint
from .reviewing import ReviewedMove, review

__all__ = [
    "Analysis",
    "Checker",
    "Grade",
    "Guess",
    "Hint",
    "ReviewedMove",
    "analyze",
    "best_guess",
    "grade",
    "hint",
    "is_solvable",
    "islands",
    "openings",
    "plainly_safe",
    "review",
    "three_bv",
    "zini",
]
