"""A game's figures and verdicts in words, for a review and a replay."""

from math import prod

from ... import Chord
from ...formats import Replay, Score, Summary
from ...solver import ReviewedMove, review
from ..messages import percent, plural
from .moments import undone_moments
from .recorded_games import RecordedGame

GUESSES = ("forced_guess", "needless_guess")
MISTAKES = ("needless_guess", "blunder")


def times_of_actions(replay: Replay) -> list[int]:
    """The milliseconds of each of `replay.actions`."""
    return [click.milliseconds for click in replay.clicks if click.action]


def judged_moves(replay: Replay) -> list[ReviewedMove]:
    return review(replay.layout, replay.actions, opened=replay.opened)


def undone_risks(recorded: RecordedGame) -> list[tuple[int, ReviewedMove]]:
    """The guesses and blunders that were taken back, each after its milliseconds."""
    return [(moment.milliseconds, moment.move) for moment in undone_moments(recorded)]


def survival(moves: list[ReviewedMove]) -> float:
    """The chance of surviving every guess among the moves."""
    return prod((1 - (move.risk or 0) for move in moves if move.verdict in GUESSES), start=1.0)


def figure_lines(score: Score) -> list[str]:
    result, time = score.result.capitalize(), f"{score.milliseconds / 1000:.3f} s"
    solved = "" if score.result == "won" else f"{score.solved_three_bv} of "
    three_bv = f"3BV {solved}{score.three_bv}"
    if score.milliseconds:
        result += f" {'in' if score.result == 'won' else 'after'} {time}"
        three_bv += f", {score.three_bv_per_second:.2f} 3BV/s"
    return [
        f"{result}: {three_bv}, efficiency {score.efficiency:.0%}",
        f"Clicks: {score.left} left, {score.right} right, {plural(score.chords, 'chord')}",
    ]


def board_line(summary: Summary) -> str:
    openings, islands = plural(summary.openings, "opening"), plural(summary.islands, "island")
    return f"Board: {openings}, {islands}, ZiNi {summary.zini}"


def move_line(move: ReviewedMove, milliseconds: int | None) -> str:
    when = "" if milliseconds is None else f", at {milliseconds / 1000:.1f} s"
    return f"move {move.number}{when}: {_verdict(move)}"


def survival_line(moves: list[ReviewedMove], undone: int = 0) -> str:
    """`undone` is how many guesses and blunders were taken back."""
    guesses = sum(move.verdict in GUESSES for move in moves)
    unknown = sum(move.verdict == "unknown" for move in moves)
    aside = f", leaving out {plural(unknown, 'move')} too complex to count" if unknown else ""
    which = {1: "the one guess", 2: "both guesses"}.get(guesses, f"all {guesses} guesses")
    if undone:
        aside += f", apart from {plural(undone, 'risky move')} undone"
    if not guesses and undone:
        return f"No guess was taken{aside}."
    if not guesses:
        return f"No guess was taken{aside}, so nothing was left to chance."
    return f"The chance of surviving {which} was {_uncertain(survival(moves))}{aside}."


def _verdict(move: ReviewedMove) -> str:
    is_chord = isinstance(move.action, Chord)
    cell = f"({move.action.x},{move.action.y})"
    where = f"by a chord at {cell}" if is_chord else f"at {cell}"
    if move.risk is None or move.least_risk is None:
        return f"the position was too complex to judge the move at {cell}"
    if move.safest is None:
        first = move.verdict == "first"
        return f"the first reveal, at {cell}" if first else f"a safe move {where}"

    other = "({},{})".format(*move.safest)
    if move.verdict == "blunder":
        what = f"a blunder {where}, " + ("sure to hit a mine" if is_chord else "provably a mine")
    else:
        what = f"a {move.verdict.replace('_', ' ')} {where}, {_uncertain(move.risk)} risk"
    if move.verdict == "forced_guess" and not move.least_risk:
        return f"{what}; {other} was safe, but no later move could have settled this guess"
    if not move.least_risk:
        return f"{what}; {other} was safe"
    if move.risk == move.least_risk:
        return f"{what}; no cell was safer"
    least = _uncertain(move.least_risk)
    return f"{what}; {other} " + (
        "was a little safer" if least == _uncertain(move.risk) else f"had {least}"
    )


def _uncertain(chance: float) -> str:
    """A long product can round to 0, which would read as proved."""
    return percent(min(max(chance, 1e-9), 1 - 1e-9))
