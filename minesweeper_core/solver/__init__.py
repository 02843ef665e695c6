"""Reasoning about boards and positions. Analysis and hints take a `View`, so they cannot peek."""

from .analysis import Analysis, analyze
from .checker import Checker
from .grading import Grade, grade, is_solvable
from .greedy_clicks import zini
from .guessing import Guess, best_guess
from .hints import Hint, hint
from .metrics import islands, openings, three_bv
from .review import ReviewedMove, review
from .sweeps import plainly_safe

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
