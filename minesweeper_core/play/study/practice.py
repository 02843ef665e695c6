"""Exercises: a position in which to find a safe cell. None has a layout, or is ever a game."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from random import Random
from typing import NamedTuple

from ... import CellState, Layout, Position, View
from ...solver import Checker, Proof, Step, analyze, hint, why
from ..store import PlayError
from .explanations import Explanation
from .moments import Moment, moments_of
from .positions import explain_proof
from .recorded_games import RecordedGame
from .review_words import MISTAKES, judged_moves

_SIDE, _MINES = 7, 10
_CELLS = [Position(x, y) for y in range(_SIDE) for x in range(_SIDE)]
# A step that rests on more numbers is too much for a short exercise.
_MOST_CLUES = 4


@dataclass(frozen=True, slots=True)
class Lesson:
    title: str
    see: str
    """What to look for."""
    follows: str
    """What it proves."""
    picture: str
    """A corner of a board, in rows. `s` is a hidden cell that the step clears, and `m` a mine."""
    clues: tuple[tuple[int, int], ...]
    """The numbers of the picture that the reasoning uses."""


# By the solver's name for a pattern or a rule.
LESSONS = {
    "1-1": Lesson(
        "1-1",
        "Two 1s along a wall, and the first touches only two cells.",
        "The second 1 shares that mine, so its third cell is safe.",
        "HHsH/1111/0000",
        ((0, 1), (1, 1)),
    ),
    "1-2": Lesson(
        "1-2",
        "A 1 beside a 2 along a wall. They can share only one mine.",
        "So the cell beyond the 2 is a mine, and the cell beyond the 1 is safe.",
        "sHHm/1122/0000",
        ((1, 1), (2, 1)),
    ),
    "1-2-1": Lesson(
        "1-2-1",
        "A 2 between two 1s along a wall: a 1-2 from each side.",
        "The mines face the 1s, and their other cells are safe.",
        "smsms/11211/00000",
        ((1, 1), (2, 1), (3, 1)),
    ),
    "1-2-2-1": Lesson(
        "1-2-2-1",
        "Two 2s between two 1s along a wall: a 1-2 from each side.",
        "The mines face the 2s, and the other cells are safe.",
        "ssmmss/112211/000000",
        ((1, 1), (2, 1), (3, 1), (4, 1)),
    ),
    "group": Lesson(
        "A group",
        "When no two numbers help, suppose that a cell is a mine.",
        "If some number then cannot be met, that cell is safe.",
        "01HH/12HH/HHsH",
        ((1, 0), (0, 1), (1, 1)),
    ),
    "count": Lesson(
        "The count",
        "Near the end, count the mines left to find. Here it is one.",
        "If the numbers need them all, every other cell is safe.",
        "01Hs/01Hs",
        ((1, 0),),
    ),
}


class Answer(NamedTuple):
    is_right: bool
    headline: str
    explanation: Explanation


def exercise(name: str, rng: Random, *, plain: bool = False) -> View:
    """A position whose every safe cell takes the lesson's step, and no other beyond single clues.

    The mines that single clues find are flagged. With `plain`, a pattern shows its own numbers.
    """
    numbers = name.replace("-", "")
    planted = plain and numbers.isdigit()
    positions = _positions_with(numbers, rng) if planted else _random_positions(rng)
    return next(view for view in positions if _calls_for(view, name))


def mistakes(recorded: RecordedGame) -> list[Moment]:
    """The moves that took a risk while some cell was provably safe, undone ones too.

    Of several in one position, the last stands for all.
    """
    moments = moments_of(recorded, judged_moves(recorded.replay))
    needless = (m for m in moments if m.move.verdict in MISTAKES and not m.move.least_risk)
    return list({moment.view: moment for moment in needless}.values())


def check_answer(view: View, cell: Position) -> Answer:
    """Any hidden cell that is provably safe is right."""
    proof = why(view, *cell)
    headline = {
        "safe": "Right: it is safe.",
        "mine": "No: that is a mine.",
        "unknown": "No: that would be a guess.",
    }[proof.verdict]
    is_right = proof.verdict == "safe" and bool(proof.steps)
    if not (proof.steps or proof.risk):
        headline = "Choose a hidden cell."
    told = explain_proof(view, proof, cell)
    return Answer(is_right, headline, replace(told, mines=_mines_to_mark(view, proof, told)))


def solution(view: View) -> Explanation:
    """The safe cell that is simplest to prove, and its proof."""
    if not (advice := hint(view)) or advice.risk:
        raise PlayError("no cell is provably safe here")
    return check_answer(view, advice.position).explanation


def _mines_to_mark(view: View, proof: Proof, told: Explanation) -> tuple[Position, ...]:
    """A proof keeps only the mines that it needs, but a pattern is learnt with all of its own."""
    clues = [clue for step in proof.steps if step.pattern for clue in step.clues]
    mines = analyze(view).mines if clues else ()
    hidden = (mine for mine in mines if view.cell(*mine).state is CellState.HIDDEN)
    facing = (mine for mine in hidden if any(_touch(mine, clue) for clue in clues))
    return tuple(sorted({*told.mines, *facing}))


def _touch(one: Position, other: Position) -> bool:
    return max(abs(one.x - other.x), abs(one.y - other.y)) <= 1


def _random_positions(rng: Random) -> Iterator[View]:
    while True:
        start = rng.choice(_CELLS)
        away = [cell for cell in _CELLS if not _touch(cell, start)]
        yield _once_single_clues_stick(Layout(_SIDE, _SIDE, rng.sample(away, _MINES)), [start])


def _positions_with(numbers: str, rng: Random) -> Iterator[View]:
    """Positions that are stuck at these numbers along a wall, which may face any way."""
    while True:
        x, y = rng.randrange(_SIDE - len(numbers)), rng.randrange(1, _SIDE - 1)
        rows = [["H"] * _SIDE for _ in range(_SIDE)]
        rows[y][x : x + len(numbers)] = numbers
        rows[y + 1][x : x + len(numbers)] = "0" * len(numbers)
        for _ in range(rng.randrange(4)):
            rows = [list(column) for column in zip(*reversed(rows), strict=True)]
        view = View.from_text("/".join(map("".join, rows)), _MINES)
        opened = [cell for cell in _CELLS if rows[cell.y][cell.x] != "H"]
        stuck = _once_single_clues_stick(analyze(view).sample(rng), opened)
        steps = advice.steps if "H" in str(stuck) and (advice := hint(stuck)) else ()
        if any(step.pattern and set(step.clues) <= set(opened) for step in steps):
            yield stuck


def _once_single_clues_stick(layout: Layout, opened: list[Position]) -> View:
    checker = Checker(_SIDE, _SIDE)
    covered = checker.board ^ checker.bits(opened)
    hidden = checker.layout(checker.undecided(checker.bits(layout), covered, pairs=False)).mines
    rows = [""] * _SIDE
    for y, x in product(range(_SIDE), repeat=2):
        decided = "F" if layout.is_mine(x, y) else str(layout.adjacent(x, y))
        rows[y] += "H" if (x, y) in hidden else decided
    return View.from_text("/".join(rows), _MINES)


def _calls_for(view: View, name: str) -> bool:
    """The hint goes first, because one proof turns most positions down."""
    return (
        "H" in str(view)
        and (first := hint(view)) is not None
        and _takes_only(first.steps, name)
        and all(_takes_only(why(view, *cell).steps, name) for cell in analyze(view).safe)
    )


def _takes_only(proof: tuple[Step, ...], name: str) -> bool:
    harder = [step for step in proof if step.rule != "one_clue"]
    names = [step.pattern or step.rule for step in harder]
    return names == [name] and len(harder[0].clues) <= _MOST_CLUES
