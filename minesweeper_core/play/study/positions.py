"""Positions on their own, with no game behind them: reading one, and what is known of a cell."""

import re
import warnings
from contextlib import suppress
from dataclasses import replace

from ... import CellState, ContradictionError, Position, View
from ...formats import BoardFile, load_game, read_board, read_position, read_puzzle, read_replay
from ...formats.files import decode, kind_of
from ...puzzles import Puzzle, as_view, solve
from ...solver import Proof, Step, why
from ..choices import first_reveal_among
from ..messages import plural, sentence
from ..store import PlayError
from .explanations import Explanation, from_proof

_ONE_LINE = re.compile(r"(?:\S*#analyze=)?(\d{1,9})x(\d{1,9})x(\d{1,9})/([0-8HF*/]+)")
# A longer proof reads better in the solver's own summary.
_MOST_STEPS_TOLD = 4


def read_view(data: str | bytes, mines: int | None = None, hidden: str | None = None) -> View:
    """A position or a puzzle as given, a save as it stands, or a board after its first click."""
    kind = kind_of(data)
    if kind == "save":
        return load_game(data).view()
    if kind == "replay":
        replay = read_replay(data)
        return _at_its_start(BoardFile(replay.layout, first_reveal_among(replay.actions)))
    if exact := _on_one_line(decode(data).strip()):
        return exact
    if kind == "position" or hidden is not None:
        return read_position(data, mines, hidden)
    if kind == "puzzle":
        return _of_puzzle(read_puzzle(data, mines))
    return _at_its_start(read_board(data))


def explain(view: View, cell: Position) -> Explanation:
    """Why a cell is safe, a mine, or in doubt, without proving again the mines that are flagged."""
    return explain_proof(view, why(view, *cell), cell)


def explain_proof(view: View, proof: Proof, cell: Position) -> Explanation:
    steps = [step for step in proof.steps[:-1] if not _is_all_flagged(view, step)]
    steps += proof.steps[-1:]
    if 0 < len(steps) <= _MOST_STEPS_TOLD and len(steps) < len(proof.steps):
        proof = replace(proof, steps=tuple(steps), text=" ".join(sentence(s.text) for s in steps))
    return replace(from_proof(proof, cell), guess=None)


def _is_all_flagged(view: View, step: Step) -> bool:
    return not step.safe and all(view.cell(*c).state is CellState.FLAGGED for c in step.mines)


def _on_one_line(text: str) -> View | None:
    """`3x2x1/1HH/HHH`, or the analyser's link to it. It is never taken for a board."""
    if not (parts := _ONE_LINE.fullmatch(text)):
        return None
    view = View.from_text(parts[4], int(parts[3]))
    return view if (view.spec.width, view.spec.height) == (int(parts[1]), int(parts[2])) else None


def _of_puzzle(puzzle: Puzzle) -> View:
    """A position needs a total. One with a contradiction gets 0, so that its clue can be shown."""
    view = as_view(Puzzle(puzzle.width, puzzle.height, puzzle.clues, puzzle.mines or 0))
    if puzzle.mines is None:
        with suppress(ContradictionError):
            view = as_view(puzzle)
            if solve(puzzle).count > 1:
                warnings.warn(
                    "the puzzle gives no total and has several solutions; this assumes "
                    f"{plural(view.spec.mines, 'mine')}, and another total may give other answers",
                    stacklevel=2,
                )
    return view


def _at_its_start(board: BoardFile) -> View:
    if board.start is None or board.layout.is_mine(*board.start):
        raise PlayError(
            "this is a board with no safe first click, so it has no position to analyse; "
            "if it is a position, give its symbol for a hidden cell"
        )
    return board.game().view()
