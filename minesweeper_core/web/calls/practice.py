"""Exercises. The page is sent a position alone, and no game is played or stored."""

from random import Random
from typing import Any

from ... import FormatError, Position
from ...play.store import PlayError, Practised
from ...play.study import practice
from ...play.study.recorded_games import from_history
from ..drawings import draw_explanation
from ..offers import LONGEST_SIDE
from ..positions import draw_position, view_of
from ..sitting import Sitting

__all__ = ["answer", "exercise", "games", "hint", "lessons", "mistakes", "solved"]

_LATEST_GAMES, _MISTAKES_A_GAME = 200, 10
_OWN_MISTAKES = "mistakes"
_DRILLS = (*practice.LESSONS, practice.MIXED)


def lessons(sitting: Sitting) -> list[dict[str, Any]]:
    """The lessons, each with how many exercises are `solved`, and the `goal` that finishes it."""
    done = _practised(sitting)
    cards: dict[str, dict[str, Any]] = {
        name: {"title": each.title, "lines": [each.see, each.follows], "picture": _picture(each)}
        for name, each in practice.LESSONS.items()
    }
    cards[practice.MIXED] = {
        "title": "Mixed drill",
        "lines": ["Any step of the lessons may come up, and nothing says which."],
        "picture": {"width": 4, "cells": "HHHH2312F200", "marks": {}},
    }
    for name, card in cards.items():
        card |= {"solved": done.lessons.get(name, 0), "goal": practice.SOLVED_TO_FINISH}
    cards[_OWN_MISTAKES] = {
        "title": "Your own mistakes",
        "lines": [
            "Positions from your games in which you took a risk, though a cell was safe.",
            "The flags are yours, so one may be wrong.",
        ],
        "picture": {"width": 3, "cells": "H*H111000", "marks": {}},
        "solved": len(done.mistakes),
        "goal": None,
    }
    return [{"name": name} | card for name, card in cards.items()]


def exercise(sitting: Sitting, lesson: str, plain: bool = False) -> dict[str, Any]:
    _check_drill(lesson)
    return draw_position(sitting, practice.exercise(lesson, Random(), plain=plain))


def games(sitting: Sitting) -> list[int]:
    """The ids of the games in which to look for mistakes, the latest first."""
    entries = reversed(sitting.store.games(_LATEST_GAMES))
    return [
        each.id
        for each in entries
        if max(each.category.width, each.category.height) <= LONGEST_SIDE
    ]


def mistakes(sitting: Sitting, game: int) -> list[dict[str, Any]]:
    """One game's unsolved exercises, the latest first. One game at a time keeps a call short."""
    moments = practice.mistakes(from_history(sitting.store, game))[::-1][:_MISTAKES_A_GAME]
    done = _practised(sitting).mistakes
    return [
        draw_position(sitting, each.view)
        | {"origin": f"Game {game}, move {each.move.number}" + ", undone" * each.undone}
        | {"focus": each.move.cell}
        for each in moments
        if practice.key_of(each.view) not in done
    ]


def answer(
    sitting: Sitting, rows: str, mines: int, x: int, y: int, tiling: str = "square"
) -> dict[str, Any]:
    is_right, headline, explanation = practice.check_answer(
        view_of(sitting, rows, mines, tiling), Position(x, y)
    )
    return draw_explanation(explanation) | {"is_right": is_right, "headline": headline}


def hint(sitting: Sitting, rows: str, mines: int, tiling: str = "square") -> list[dict[str, Any]]:
    """The stages of the hint, one for each press of its button. The last shows the safe cell."""
    return list(map(draw_explanation, practice.help_with(view_of(sitting, rows, mines, tiling))))


def solved(sitting: Sitting, lesson: str, rows: str, mines: int, tiling: str = "square") -> int:
    """Record an exercise solved at the first try. Gives the lesson's count of solved exercises."""
    before = _practised(sitting)
    if lesson == _OWN_MISTAKES:
        done = Practised(
            mistakes=before.mistakes | {practice.key_of(view_of(sitting, rows, mines, tiling))}
        )
    else:
        _check_drill(lesson)
        done = Practised({lesson: before.lessons.get(lesson, 0) + 1})
    sitting.notify(*sitting.store.note_practice(done))
    return done.lessons.get(lesson, len(done.mistakes))


def _check_drill(lesson: str) -> None:
    if lesson not in _DRILLS:
        raise PlayError(f"there is no lesson {lesson!r:.40}")


def _practised(sitting: Sitting) -> Practised:
    try:
        return sitting.store.practised()
    except FormatError as error:
        sitting.notify(str(error))
        return Practised()


def _picture(lesson: practice.Lesson) -> dict[str, Any]:
    rows = lesson.picture.split("/")
    symbols = {(x, y): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row)}
    safe, mines = ([cell for cell in symbols if symbols[cell] == sign] for sign in "sm")
    return {
        "width": len(rows[0]),
        "cells": "".join(symbol if symbol.isdigit() else "H" for symbol in symbols.values()),
        "marks": {"clue": lesson.clues, "safe": safe, "mine": mines},
    }
