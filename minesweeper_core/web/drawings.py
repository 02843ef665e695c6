"""The plain data that the page's board draws: cells, marks and odds."""

from typing import Any

from .. import Game, Status, View
from ..play.messages import whole_percent
from ..play.study.explanations import Explanation
from ..solver import Analysis

# From what a cell shows, and whether it holds a mine, to its symbol once the game is over.
_AT_THE_END = {
    Status.WON: {("H", "*"): "F"},
    Status.LOST: {("H", "*"): "M", ("F", "."): "X"},
}


def draw_view(view: View) -> dict[str, Any]:
    return {"width": view.spec.width, "height": view.spec.height, "cells": _one_line(view)}


def draw_game(game: Game) -> dict[str, Any]:
    """The mines show only once the game is over."""
    drawing = draw_view(game.view())
    if symbols := _AT_THE_END.get(game.status):
        pairs = zip(drawing["cells"], _one_line(game.layout), strict=True)
        drawing["cells"] = "".join(symbols.get(pair, pair[0]) for pair in pairs)
    return drawing


def draw_odds(view: View, analysis: Analysis) -> list[int | None]:
    """The percent chance of a mine in each hidden cell; None for the others."""
    chances = (chance for row in analysis.probabilities() for chance in row)
    pairs = zip(_one_line(view), chances, strict=True)
    return [whole_percent(chance) if cell == "H" else None for cell, chance in pairs]


def draw_explanation(explanation: Explanation) -> dict[str, Any]:
    return {
        "text": explanation.text,
        "marks": {
            "clue": explanation.clues,
            "mine": explanation.mines,
            "safe": explanation.safe,
            "guess": [explanation.guess] if explanation.guess else [],
        },
        "focus": explanation.focus,
        "has_more": explanation.has_more,
    }


def _one_line(rows: object) -> str:
    return str(rows).replace("\n", "")
