"""The guesses and mistakes of a game, each with the position that its player saw."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from ... import Action, Chord, Game, Layout, Position, Status, TooComplexError, View
from ...solver import analyze, plainly_safe, review
from ...solver.playback import Playback
from ..messages import cell_name, sentence
from ..played import Guesses
from .explanations import Explanation, explain
from .recorded_games import RecordedGame, Undone
from .replay_cursor import ReplayCursor
from .verdicts import JudgedMove, judge, targets_of


class Moment(NamedTuple):
    move: JudgedMove
    milliseconds: int
    view: View
    """The position before the move."""
    undone: bool = False


def judged_moves(recorded: RecordedGame) -> list[JudgedMove]:
    """The verdict on each reveal and chord that was not undone."""
    replay, guesses = recorded.replay, recorded.guesses
    reviewed = review(replay.layout, replay.actions, opened=replay.opened)
    moves = [JudgedMove.of(move, guesses) for move in reviewed]
    cursor = ReplayCursor(recorded)
    if cursor.is_lost:
        cursor.go_to(len(cursor.actions) - 1)
        moves[-1] = JudgedMove.of(reviewed[-1], guesses, (cursor.game.view(), replay.layout))
    return moves


def moments_of(recorded: RecordedGame) -> tuple[list[JudgedMove], list[Moment]]:
    """The verdicts on the moves that were not undone, and a `Moment` for each risky move.

    The moments are in order of time, and include undone moves.
    """
    cursor, moves, moments = ReplayCursor(recorded), judged_moves(recorded), []
    for move in moves:
        if move.verdict not in ("first", "proved"):
            cursor.go_to(move.number - 1)
            moments.append(Moment(move, cursor.times[move.number - 1], cursor.game.view()))
    return moves, sorted(undone_moments(recorded) + moments, key=lambda each: each.milliseconds)


def undone_moments(recorded: RecordedGame) -> list[Moment]:
    """The guesses and blunders that were taken back."""
    moments = []
    for undone, game in _before_each_undone(recorded):
        view = game.view()
        if game.layout and not set(targets_of(view, undone.action)) <= set(plainly_safe(view)):
            move = judge(view, undone.action, game.layout, recorded.guesses)
            if move and move.verdict != "proved":
                move = replace(move, number=len(undone.earlier) + 1)
                moments.append(Moment(move, undone.milliseconds, view, undone=True))
    return moments


def explain_loss(game: Game, guesses: Guesses = "ordinary") -> Explanation:
    """The verdict on the losing move.

    Where there are proofs, its steps show that the move hit a mine and that another cell was safe.
    """
    assert game.layout is not None
    before = game.copy()
    losing = before.undo()
    assert losing.action is not None
    view = before.view()
    move = judge(view, losing.action, game.layout, guesses)
    assert move is not None
    verdict, reasons = explain_verdict(move), []
    with suppress(TooComplexError):
        reasons = explain_move(view, losing.action, move.safest) if move.risk else []
    steps = (verdict, *(step for reason in reasons for step in reason.steps))
    if mine := next((reason for reason in reasons if not reason.safe), None):
        text = f"{verdict.text} {mine.text}"
        verdict = replace(verdict, text=text, clues=mine.clues, mines=mine.mines)
    return replace(verdict, steps=steps)


def explain_verdict(move: JudgedMove) -> Explanation:
    better = None if move.safest == move.cell or move.is_forgiven else move.safest
    return Explanation(
        sentence(f"{'the losing move was ' * move.lost}{move.words}"),
        safe=(better,) if better and not move.least_risk else (),
        guess=better if move.least_risk and move.least_risk != move.risk else None,
        wrong_flags=move.wrong_flags,
        focus=move.cell,
    )


def explain_move(view: View, action: Action, safest: Position | None) -> list[Explanation]:
    """The proofs behind a verdict: of a mine that the move opened, and of what was safe."""
    analysis, targets = analyze(view), targets_of(view, action)
    riskiest = max(targets, key=lambda cell: analysis.probability(*cell), default=None)
    proofs = []
    if riskiest in analysis.mines:
        opened = f"The chord opened {cell_name(riskiest)}. " * isinstance(action, Chord)
        proofs.append(_introduced(explain(view, riskiest), opened))
    if safest in analysis.safe:
        proofs.append(explain(view, safest))
    return proofs


def _introduced(proof: Explanation, words: str) -> Explanation:
    first, *others = proof.steps
    steps = replace(first, text=words + first.text), *others
    return replace(proof, text=words + proof.text, steps=steps)


def _before_each_undone(recorded: RecordedGame) -> Iterator[tuple[Undone, Game]]:
    """The position before each undone move. One game steps through them all, for speed."""
    layout: Layout | None = None
    made: tuple[Action, ...] = ()
    for undone in recorded.undone:
        if (mines := undone.layout or recorded.replay.layout) is not layout:
            layout, made = mines, ()
            game = Playback(layout, recorded.replay.opened).game
        pairs = enumerate(zip(made, undone.earlier, strict=False))
        shared = next((i for i, (one, other) in pairs if one is not other), len(undone.earlier))
        while game.moves > shared:
            game.undo()
        for action in undone.earlier[game.moves :]:
            game.apply(action)
        made = undone.earlier
        if game.status is Status.IN_PROGRESS:
            yield undone, game
