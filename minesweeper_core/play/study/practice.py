"""Exercises: a position in which to find a safe cell. None has a layout, or is ever a game."""

from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import blake2b
from itertools import product
from random import Random
from typing import NamedTuple

from ... import CellState, Layout, Position, Reveal, Spec, View, fixed_game
from ...solver import Checker, Step, analyze, hint, why
from ..messages import cell_name
from ..store import PlayError
from .explanations import Explanation, explain_proof, hint_presses
from .moments import Moment, moments_of
from .recorded_games import RecordedGame
from .verdicts import MISTAKES, judge

MIXED = "mixed"
"""The drill that draws on every lesson, and names none."""
SOLVED_TO_FINISH = 5

_SIDE, _MINES = 7, 10
_SPEC = Spec(_SIDE, _SIDE, _MINES)
_CELLS = [Position(x, y) for y in range(_SIDE) for x in range(_SIDE)]
# A step that rests on more numbers is too much for a short exercise.
_MOST_CLUES = 4
# The share of generated "group" exercises to keep, keyed by how many more mines each of their clues
# needs. Without this, most would repeat the lesson's picture, or be a 3 between two 1s.
_GROUPS_KEPT: dict[tuple[int, ...], float] = {(1, 1, 2): 0, (1, 1, 3): 0.25}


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


# Each key is the solver's name for the pattern or rule that the lesson teaches.
LESSONS = {
    "one_clue": Lesson(
        "Single numbers",
        "A number that touches only as many unopened cells as it needs: those are mines.",
        "A number that already touches all its mines makes its other cells safe.",
        "01ms/0111/0000",
        ((1, 1), (3, 1)),
    ),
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
        "Near the end, count the mines that are left to find.",
        "A cell is safe if, with a mine there, that count could not be met.",
        "01Hs/01Hs",
        ((1, 0),),
    ),
}


class Answer(NamedTuple):
    is_right: bool | None
    """Whether the answer is right. None for an open cell or a correct flag, which do not count."""
    headline: str
    explanation: Explanation


def exercise(name: str, rng: Random, *, plain: bool = False) -> View:
    """A random position for lesson `name`.

    Proving any of its safe cells takes the lesson's step once, and otherwise only single clues. The
    mines that single clues find are flagged. With `plain`, a pattern such as 1-2-1 appears as those
    very numbers, not as larger ones that flags reduce to them.

    The lesson on single numbers differs: it has flags only if `plain`, and may have harder cells.
    """
    if name == MIXED:
        name, plain = rng.choice(list(LESSONS)), False
    if name == "one_clue":
        return next(_openings(rng, flagged=plain))
    numbers = name.replace("-", "")
    planted = plain and numbers.isdigit()
    positions = _positions_with(numbers, rng) if planted else _random_positions(rng)
    fitting = (view for view in positions if _calls_for(view, name))
    if name != "group":
        return next(fitting)
    return next(view for view in fitting if rng.random() < _GROUPS_KEPT.get(_group_in(view), 1))


def lesson_for(view: View, cell: Position) -> str | None:
    """The lesson on the hardest step in the proof of a cell, if the cell has a proof."""
    lessons = [_lesson_on(step) for step in why(view, *cell).steps]
    return max(lessons, key=list(LESSONS).index, default=None)


def mistakes(recorded: RecordedGame) -> list[Moment]:
    """The moves that took a risk while some cell was provably safe, undone ones too.

    Of several in one position, the last stands for all.
    """
    _, moments = moments_of(recorded)
    needless = (m for m in moments if m.move.verdict in MISTAKES and not m.move.least_risk)
    return list({moment.view: moment for moment in needless}.values())


def key_of(mistake: View) -> str:
    """The key under which a mistake's position is recorded as solved, in any save folder."""
    return blake2b(f"{mistake.spec} {mistake}".encode(), digest_size=8).hexdigest()


def check_answer(view: View, cell: Position) -> Answer:
    """Judge the chosen cell: it is right if it is unopened and provably safe.

    An open cell, or a flag that is not provably wrong, counts as neither right nor wrong.
    """
    proof, state = why(view, *cell), view.cell(*cell).state
    is_right = proof.verdict == "safe" and state is not CellState.REVEALED
    if not is_right and state is not CellState.HIDDEN:
        return Answer(None, "Choose a hidden cell without a flag.", Explanation(""))
    told = explain_proof(view, proof, cell)
    if is_right:
        return Answer(True, f"{cell_name(cell)} is safe.", told)
    move = judge(view, Reveal(*cell), analyze(view).sample(Random(0)), "ordinary")
    assert move is not None
    return Answer(False, f"That is {move.risk_taken}.", told)


def help_with(view: View) -> list[Explanation]:
    """The stages of a hint for an exercise. Raises if no cell is provably safe."""
    presses = hint_presses(view)
    if not (presses and presses[-1].safe):
        raise PlayError("no cell is provably safe here")
    return presses


def _lesson_on(step: Step) -> str:
    """The lesson for a step. An unnamed pair of clues is 1-2 if it finds a mine, else 1-1."""
    if step.rule == "two_clues":
        return step.pattern or ("1-2" if step.mines else "1-1")
    return step.rule


def _random_board(rng: Random) -> tuple[Layout, Position]:
    start = rng.choice(_CELLS)
    opening = {start, *_SPEC.neighbours(*start)}
    return Layout(_SIDE, _SIDE, rng.sample([c for c in _CELLS if c not in opening], _MINES)), start


def _random_positions(rng: Random) -> Iterator[View]:
    while True:
        layout, start = _random_board(rng)
        yield _once_single_clues_stick(layout, [start])


def _openings(rng: Random, *, flagged: bool) -> Iterator[View]:
    """Games after their first click, in which single numbers prove a cell safe."""
    while True:
        layout, start = _random_board(rng)
        game = fixed_game(layout)
        game.reveal(*start)
        advice = hint(game.view())
        if advice and {step.rule for step in advice.steps} == {"one_clue"}:
            for mine in advice.mines * flagged:
                game.flag(*mine)
            yield game.view()


def _positions_with(numbers: str, rng: Random) -> Iterator[View]:
    """Random positions with these numbers along a wall, where single clues prove nothing more."""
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
    """Whether the position has a safe cell, and every safe cell's proof suits lesson `name`.

    The hint is checked first, because that one proof rules most positions out.
    """
    return (
        "H" in str(view)
        and (first := hint(view)) is not None
        and _takes_only(first.steps, name)
        and all(_takes_only(why(view, *cell).steps, name) for cell in analyze(view).safe)
    )


def _group_in(view: View) -> tuple[int, ...]:
    """How many more mines each clue of the hint's "group" step needs, in ascending order."""

    def need(clue: Position) -> int:
        near = [view.cell(*cell).state for cell in view.spec.neighbours(*clue)]
        return (view.cell(*clue).adjacent or 0) - near.count(CellState.FLAGGED)

    advice = hint(view)
    assert advice is not None
    [clues] = (step.clues for step in advice.steps if step.rule == "group")
    return tuple(sorted(map(need, clues)))


def _takes_only(proof: tuple[Step, ...], name: str) -> bool:
    harder = [step for step in proof if step.rule != "one_clue"]
    names = [step.pattern or step.rule for step in harder]
    return names == [name] and len(harder[0].clues) <= _MOST_CLUES
