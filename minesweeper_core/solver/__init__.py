"""Reasoning about boards and positions. Analysis and hints take a `View`, so they cannot peek."""

from .analysis import Analysis, analyze
from .checker import Checker
from .grading import Grade, grade, is_solvable
from .hints import Hint, hint
from .metrics import openings, three_bv

__all__ = [
    "Analysis",
    "Checker",
    "Grade",
    "Hint",
    "analyze",
    "grade",
    "hint",
    "is_solvable",
    "openings",
    "three_bv",
]
