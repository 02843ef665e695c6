"""The plain data that the page's board draws: cells, marks and odds."""

from typing import Any

from .. import Game, View
from ..formats.looks import look_at_the_end
from ..play.messages import whole_percent
from ..play.study.explanations import Explanation
from ..solver import Analysis

_SYMBOLS = {"flag": "F", "mine": "M", "wrong_flag": "X"}


def draw_view(view: View) -> dict[str, Any]:
    return {"width": view.spec.width, "height": view.spec.height, "cells": _one_line(view)}


def draw_game(game: Game) -> dict[str, Any]:
    """A game's cells for the board. The mines show only once the game is over."""
    drawing = draw_view(game.view())
    if game.is_over:
        cells, width = list(drawing["cells"]), game.spec.width
        for place in (place for place, symbol in enumerate(cells) if symbol in "HF"):
            if look := look_at_the_end(game.status, game.cell(place % width, place // width)):
                cells[place] = _SYMBOLS[look]
        drawing["cells"] = "".join(cells)
    return drawing


def draw_odds(view: View, analysis: Analysis) -> list[int | None]:
    """The percent chance of a mine in each unopened cell; None for the others."""
    chances = (chance for row in analysis.probabilities() for chance in row)
    pairs = zip(_one_line(view), chances, strict=True)
    return [whole_percent(chance) if cell in "HF" else None for cell, chance in pairs]


def draw_explanation(explanation: Explanation) -> dict[str, Any]:
    return {
        "steps": draw_steps(explanation),
        "first_shown": explanation.first_shown,
        "has_more": explanation.has_more,
    }


def draw_steps(*explanations: Explanation) -> list[dict[str, Any]]:
    return [
        {
            "text": step.text,
            "marks": {
                "clue": step.clues,
                "mine": step.mines,
                "safe": step.safe,
                "guess": [step.guess] if step.guess else [],
                "wrong": step.wrong_flags,
            },
            "focus": step.focus,
        }
        for explanation in explanations
        for step in explanation.steps or [explanation]
    ]


def _one_line(rows: object) -> str:
    return str(rows).replace("\n", "")
