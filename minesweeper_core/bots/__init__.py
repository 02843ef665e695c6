"""Bots, and the measuring of them. A bot is a callable from a `View` to an action or several."""

from .evaluation import Evaluation, evaluate
from .players import least_risk, lookahead
from .referee import GameResult

__all__ = ["Evaluation", "GameResult", "evaluate", "least_risk", "lookahead"]
