"""A game's figures and verdicts in words, for a review and a replay."""

from math import prod

from ...formats import Replay, Score, Summary
from ..messages import percent, plural
from ..played import GUESSES as RULES
from .moments import undone_moments
from .recorded_games import RecordedGame
from .verdicts import GUESSES, JudgedMove, uncertain


def times_of_actions(replay: Replay) -> list[int]:
    """The milliseconds of each of `replay.actions`."""
    return [click.milliseconds for click in replay.clicks if click.action]


def undone_risks(recorded: RecordedGame) -> list[tuple[int, JudgedMove]]:
    """The guesses and blunders that were undone, as (time in milliseconds, move)."""
    return [(moment.milliseconds, moment.move) for moment in undone_moments(recorded)]


def survival(moves: list[JudgedMove]) -> float:
    """The chance of surviving every guess among the moves, under their rule for guesses."""
    guesses = (move for move in moves if move.verdict in GUESSES)
    return prod((1 - (move.chance_of_losing or 0) for move in guesses), start=1.0)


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


def move_line(move: JudgedMove, milliseconds: int | None) -> str:
    when = "" if milliseconds is None else f", at {milliseconds / 1000:.1f} s"
    return f"move {move.number}{when}: {move.words}"


def survival_line(moves: list[JudgedMove], undone: int = 0) -> str:
    """The chance of surviving all the guesses among `moves`, in words.

    `undone` is how many guesses and blunders were taken back.
    """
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
    rule, chance = moves[0].guesses, survival(moves)
    is_certain = any(move.is_punished for move in moves) or (rule != "ordinary" and chance == 1)
    line = f"The chance of surviving {which} was {(percent if is_certain else uncertain)(chance)}"
    in_force = f"Under {rule} guesses, {RULES[rule].lower()}. " * (rule != "ordinary")
    return f"{in_force}{line}{aside}."
