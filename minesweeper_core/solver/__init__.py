"""Reasoning about boards and positions. Analysis and hints take a `View`, so they cannot peek."""

from .checking.checker import Checker
from .checking.grading import Grade, grade, is_solvable
from .counting.analysis import Analysis, analyze
from .counting.sweep import plainly_safe
from .guessing.best_guess import Guess, best_guess
from .guessing.forgiving import forgive
from .metrics.three_bv import islands, openings, three_bv
from .metrics.zini import zini
from .proving.hints import Hint, hint
from .proving.proofs import Proof, Step, walkthrough, why
from .reviewing import ReviewedMove, review

__all__ = [
    "Analysis",
    "Checker",
    "Grade",
    "Guess",
    "Hint",
    "Proof",
    "ReviewedMove",
    "Step",
    "analyze",
    "best_guess",
    "forgive",
    "grade",
    "hint",
    "is_solvable",
    "islands",
    "openings",
    "plainly_safe",
    "review",
    "three_bv",
    "walkthrough",
    "why",
    "zini",
]
