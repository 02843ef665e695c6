"""Reasoning about boards and positions. Analysis and hints take a `View`, so they cannot peek."""

from .analysis import Analysis, analyze
from .checker import Checker
from .metrics import Grade, grade, is_solvable, openings, three_bv

__all__ = [
    "Analysis",
    "Checker",
    "Grade",
    "analyze",
    "grade",
    "is_solvable",
    "openings",
    "three_bv",
]
