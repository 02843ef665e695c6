"""Exercises. The page is sent a position alone, and nothing here writes to the store."""

from random import Random
from typing import Any

from ... import Position
from ...play.store import PlayError
from ...play.study import practice
from ...play.study.recorded_games import from_history
from ..drawings import draw_explanation
from ..openings import LONGEST_SIDE
from ..positions import draw_position, view_of
from ..sitting import Sitting

__all__ = ["answer", "exercise", "games", "lessons", "mistakes", "solution"]

_LATEST_GAMES, _MISTAKES_A_GAME = 200, 10


def lessons(sitting: Sitting) -> list[dict[str, Any]]:
    return [
        {"name": name, "title": each.title, "lines": [each.see, each.follows]}
        | {"picture": _picture(each)}
        for name, each in practice.LESSONS.items()
    ]


def exercise(sitting: Sitting, lesson: str, plain: bool = False) -> dict[str, Any]:
    if lesson not in practice.LESSONS:
        raise PlayError(f"there is no lesson {lesson!r:.40}")
    return draw_position(practice.exercise(lesson, Random(), plain=plain))


def games(sitting: Sitting) -> list[int]:
    """Those in which to look for mistakes, the latest first."""
    entries = reversed(sitting.store.games(_LATEST_GAMES))
    return [
        each.id
        for each in entries
        if max(each.category.width, each.category.height) <= LONGEST_SIDE
    ]


def mistakes(sitting: Sitting, game: int) -> list[dict[str, Any]]:
    """The exercises from one game, the latest first. One game at a time keeps a call short."""
    moments = practice.mistakes(from_history(sitting.store, game))[::-1][:_MISTAKES_A_GAME]
    return [
        draw_position(each.view)
        | {"origin": f"Game {game}, move {each.move.number}" + ", undone" * each.undone}
        | {"focus": (each.move.action.x, each.move.action.y)}
        for each in moments
    ]


def answer(sitting: Sitting, rows: str, mines: int, x: int, y: int) -> dict[str, Any]:
    is_right, headline, explanation = practice.check_answer(view_of(rows, mines), Position(x, y))
    return draw_explanation(explanation) | {"is_right": is_right, "headline": headline}


def solution(sitting: Sitting, rows: str, mines: int) -> dict[str, Any]:
    """For a player who has tried, and gives up."""
    return draw_explanation(practice.solution(view_of(rows, mines)))


def _picture(lesson: practice.Lesson) -> dict[str, Any]:
    rows = lesson.picture.split("/")
    symbols = {(x, y): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row)}
    safe, mines = ([cell for cell in symbols if symbols[cell] == sign] for sign in "sm")
    return {
        "width": len(rows[0]),
        "cells": "".join(symbol if symbol.isdigit() else "H" for symbol in symbols.values()),
        "marks": {"clue": lesson.clues, "safe": safe, "mine": mines},
    }
