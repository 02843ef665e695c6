"""The guesses and mistakes of a game, each with the position that its player saw."""

from dataclasses import replace
from typing import NamedTuple

from ... import CellState, Position, Status, View
from ...solver import ReviewedMove, analyze
from ...solver.playback import Playback
from .explanations import Explanation, judge
from .positions import explain
from .recorded_games import RecordedGame
from .replay_cursor import ReplayCursor


class Moment(NamedTuple):
    move: ReviewedMove
    milliseconds: int
    view: View
    """The position before the move."""
    undone: bool = False


def moments_of(recorded: RecordedGame, moves: list[ReviewedMove]) -> list[Moment]:
    """The judged `moves` that were not proved, and those that were undone, in order of time."""
    cursor, moments = ReplayCursor(recorded), []
    for move in moves:
        if move.verdict not in ("first", "proved"):
            cursor.go_to(move.number - 1)
            moments.append(Moment(move, cursor.times[move.number - 1], cursor.game.view()))
    return sorted(undone_moments(recorded) + moments, key=lambda moment: moment.milliseconds)


def undone_moments(recorded: RecordedGame) -> list[Moment]:
    """The guesses and blunders that were taken back."""
    moments = []
    for undone in recorded.undone:
        playback = Playback(undone.layout or recorded.replay.layout, recorded.replay.opened)
        for action in undone.earlier:
            playback.apply(action)
        if playback.game.status is Status.IN_PROGRESS:
            move = judge(playback.game, undone.action)
            if move and move.verdict != "proved":
                move = replace(move, number=len(undone.earlier) + 1)
                moments.append(Moment(move, undone.milliseconds, playback.game.view(), undone=True))
    return moments


def explain_move(view: View, played: Position, safest: Position | None) -> list[Explanation]:
    """What was known of the cell that a move risked, and then of the safest cell, if another.

    A move on an open cell is a chord, and the riskiest cell that it opens stands for it.
    """
    if view.cell(*played).state is CellState.REVEALED:
        played = _riskiest_around(view, played)
    told = [explain(view, played)]
    if safest and safest != played:
        better = explain(view, safest)
        if better.safe:
            told.append(better)
        elif (analysis := analyze(view)).probability(*safest) < analysis.probability(*played):
            told.append(Explanation("", guess=safest))
    return told


def _riskiest_around(view: View, chord: Position) -> Position:
    analysis = analyze(view)
    hidden = [
        Position(x, y)
        for y in range(max(chord.y - 1, 0), min(chord.y + 2, view.spec.height))
        for x in range(max(chord.x - 1, 0), min(chord.x + 2, view.spec.width))
        if view.cell(x, y).state is CellState.HIDDEN
    ]
    return max(hidden, key=lambda cell: analysis.probability(*cell), default=chord)
