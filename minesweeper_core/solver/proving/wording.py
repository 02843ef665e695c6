"""A proof, or the grounds for a guess, in plain words."""

from itertools import groupby

from ..counting.clues import ClueGrid
from ..counting.survey import Survey
from ..guessing.best_guess import Choice, Reason
from .proofs import Rule, Step

# Past these, a hint sums up. Its `clues` still hold the whole proof.
_MOST_STEPS, _MOST_NAMES = 2, 4

_WORTH_THE_RISK = {
    Reason.ENDGAME: "it leaves the best chance to win",
    Reason.SEALED: "no other move can help this area, and it is the best start there",
    Reason.FIFTY_FIFTY: "it is in a 50/50 that no other move can settle",
    Reason.SCORE: "it is likelier to lead to safe moves",
}


def explain(grid: ClueGrid, proof: list[Step]) -> str:
    """The steps of a proof, leaving out the mines that the player has already flagged."""
    *premises, last = proof
    unflagged = [step for step in premises if not grid.is_flagged(step.cell)]
    runs = [list(run) for _, run in groupby(unflagged, key=lambda step: (step.rule, step.clues))]
    if len(runs) <= _MOST_STEPS:
        parts = [f"{_reason(grid, run[0])}, so {_are_mines(grid, run)}" for run in runs]
    else:
        parts = [f"the numbers beside them show that {_are_mines(grid, unflagged)}"]
    return "; ".join([*parts, f"{_reason(grid, last)}, so {grid.name(last.cell)} is safe"])


def explain_guess(survey: Survey, choice: Choice, safest: int) -> str:
    """A forced guess, and why it is better than the `safest` cell if it is riskier."""
    name, risk, least = survey.grid.name, survey.risk(choice.cell), survey.risk(safest)
    if risk == least:
        grounds = f"is the least risky, and its chance of a mine is {_percent(risk)}"
    else:
        grounds = (
            f"has a risk of {_percent(risk)}, against {_percent(least)} at "
            f"{name(safest)}, but {_WORTH_THE_RISK[choice.reason]}"
        )
    text = f"no cell is provably safe, so a guess is forced: {name(choice.cell)} {grounds}"
    if choice.win_chance is not None:
        text += f"; perfect play wins {_percent(choice.win_chance)} of such games"
    return text


def _percent(chance: float) -> str:
    """An unproved chance never reads as 0% or 100%."""
    if chance < 0.000_001:
        return "under 0.0001%"
    return "over 99.9%" if chance >= 0.9995 else f"{100 * chance:.3g}%"


def _reason(grid: ClueGrid, step: Step) -> str:
    names = [grid.clue_name(at) for at in step.clues[:_MOST_NAMES]]
    match step.rule:
        case Rule.FULL:
            return f"{names[0]} has only {_some(grid.codes[step.clues[0]], 'unopened neighbour')}"
        case Rule.SATISFIED if not step.premises:
            return f"{names[0]} touches no mine"
        case Rule.SATISFIED:
            return f"{names[0]} already touches its mine{'s' * (len(step.premises) > 1)}"
        case Rule.PAIR_MINE:
            return (
                f"{names[0]} can have only {_some(step.shared, 'mine')} "
                f"in the cells it shares with {names[1]}"
            )
        case Rule.PAIR_SAFE:
            return (
                f"{names[0]} needs {_some(step.shared, 'mine')} in the cells it shares with "
                f"{names[1]}, and that satisfies the second"
            )
        case Rule.ALL_FOUND:
            return f"the mine count is {grid.spec.mines} and all mines are found"
        case Rule.GROUP:
            if len(step.clues) > _MOST_NAMES:
                names[-1] = f"{len(step.clues) - _MOST_NAMES + 1} more numbers"
            return f"with a mine at {grid.name(step.cell)}, {_listed(names)} could not all be met"
        case Rule.COUNT:
            left = _some(grid.spec.mines - len(step.premises), "mine")
            return (
                f"the mine count leaves {left} to find, and no way to place "
                f"that many among the numbers uses {grid.name(step.cell)}"
            )


def _are_mines(grid: ClueGrid, steps: list[Step]) -> str:
    if len(steps) > _MOST_NAMES:
        return f"{len(steps)} unflagged cells are mines"
    names = _listed([grid.name(step.cell) for step in steps])
    return f"{names} are mines" if len(steps) > 1 else f"{names} is a mine"


def _listed(names: list[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else names[0]


def _some(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
