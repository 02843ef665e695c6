"""The words of hints and proofs.

A text starts in lower case and has no last full stop, so that a front end can build on it.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ...engine.errors import TooComplexError
from ..counting.clues import Clue, ClueGrid
from ..counting.exact_count import ExactCount
from ..counting.rules import Deduction, only_in
from ..guessing.best_guess import Choice, Reason
from .contradictions import Case, refute
from .patterns import mines_of_long_pattern

# With more steps or named cells than these, a text sums up. The steps that come with the text still
# hold the whole proof.
_MOST_STEPS, _MOST_NAMES = 3, 8

FORCED_GUESS = "no cell is provably safe, so a guess is forced"
FIRST_REVEAL = "the first reveal never loses"

_WORTH_THE_RISK = {
    Reason.ENDGAME: "it leaves the best chance to win",
    Reason.SEALED: "no other move can help this area, and it is the best start there",
    Reason.FIFTY_FIFTY: "it is in a 50/50 that no other move can settle",
    Reason.SCORE: "it is likelier to lead to safe moves",
}

_LONG_PATTERNS = {
    "1-2-1": (
        "The middle number needs mines in 2 of its 3 cells. Side by side, they would be too many "
        "for one of the end numbers. They must lie apart, one facing each end number"
    ),
    "1-2-2-1": (
        "Each middle number needs mines in 2 of its 3 cells, but the end number next to it allows "
        "only 1 in the two cells that they share. That puts a mine facing each middle number"
    ),
}


class ProofWords(NamedTuple):
    text: str
    reasoning: str
    """The text, without the conclusion that names the cell."""
    argument: str
    """The last step's part of `reasoning`."""


def explain_step(grid: ClueGrid, step: Deduction) -> str:
    conclusion = _conclusion(grid, step.safe, () if step.safe else step.mines)
    return f"{_argument(grid, step)}, so {conclusion}"


def proof_in_words(grid: ClueGrid, proof: Sequence[Deduction]) -> ProofWords:
    """The steps of a proof, leaving out the mines that the player has already flagged."""
    *earlier, last = proof
    earlier = [step.about([*step.safe, *_unflagged(grid, step.mines)]) for step in earlier]
    earlier = [step for step in earlier if step.cells]
    summed_up: list[Deduction] = []
    if len(earlier) >= _MOST_STEPS:
        while earlier and (len(earlier) >= _MOST_STEPS or earlier[0].rule == "one_clue"):
            summed_up.append(earlier.pop(0))
    parts = [_summary(grid, summed_up)] if summed_up else []
    parts += [explain_step(grid, step) for step in earlier]
    argument = _argument(grid, last, named=False)
    text, reasoning = _joined([*parts, explain_step(grid, last)]), _joined([*parts, argument])
    return ProofWords(text, reasoning, _joined([argument]))


def _joined(parts: list[str]) -> str:
    return _sentences(parts) if any(". " in part for part in parts) else "; ".join(parts)


def explain_risk(count: ExactCount, cell: int) -> str:
    """Why a cell cannot be decided."""
    grid, chance = count.grid, _percent(count.risk(cell))
    touches_a_number = any(grid.is_clue(cell + step) for step in grid.graph.steps(cell))
    if touches_a_number:
        text = f"the numbers fit both with and without a mine at {grid.name(cell)}"
    else:
        text = f"no number touches {grid.name(cell)}, and the mine count does not settle it"
    text += f"; its chance of a mine is {chance}"
    return f"{text}, though {FIRST_REVEAL}" if grid.is_untouched else text


def explain_guess(count: ExactCount, choice: Choice, safest: int) -> str:
    """A forced guess, and why it is better than the `safest` cell if it is riskier."""
    name, risk, least = count.grid.name, count.risk(choice.cell), count.risk(safest)
    if risk == least:
        grounds = f"is the least risky, and its chance of a mine is {_percent(risk)}"
    else:
        grounds = (
            f"has a risk of {_percent(risk)}, against {_percent(least)} at "
            f"{name(safest)}, but {_WORTH_THE_RISK[choice.reason]}"
        )
    text = f"{FORCED_GUESS}: {name(choice.cell)} {grounds}"
    if choice.win_chance is not None:
        text += f"; perfect play wins {_percent(choice.win_chance)} of such games"
    return text


def _argument(grid: ClueGrid, step: Deduction, *, named: bool = True) -> str:
    """A step's reasoning in words, without the conclusion that its cells are safe or are mines.

    The cells of that conclusion are named only if `named`.
    """
    match step.rule:
        case "one_clue":
            return _one_clue(grid, step.clues[0])
        case "two_clues" if step.pattern:
            return _sentences([_pattern(grid, step), _two_clues(grid, step)])
        case "two_clues":
            return _two_clues(grid, step)
        case "group":
            return _group(grid, step, _supposed_cell(grid, step, named))
        case "count":
            return _mine_count(grid, step, named)


def _one_clue(grid: ClueGrid, clue: Clue) -> str:
    name, number = grid.clue_name(clue.at), grid.codes[clue.at]
    if not number:
        return f"{name} touches no mine"
    if not clue.need:
        return f"{name} already touches {'its mine' if number == 1 else f'its {number} mines'}"
    if len(grid.around(clue.at, grid.covered)) == number:
        return f"{name} has only {_some(number, 'unopened neighbour')}"
    return _room_left(grid, clue)


def _room_left(grid: ClueGrid, clue: Clue) -> str:
    room = f"only {_some(len(clue.cells), 'cell')}" if clue.cells else "no cell"
    needs = f"{grid.clue_name(clue.at)} needs {_need(grid, clue)}"
    return f"{needs} and has {room} left for {_them(clue.need)}"


def _pattern(grid: ClueGrid, step: Deduction) -> str:
    clues = sorted(step.clues)
    text = f"{_clue_names(grid, clues)} make a {step.pattern} pattern"
    if any(clue.need != grid.codes[clue.at] for clue in clues):
        text += ", once their known mines are subtracted"
    return text


def _two_clues(grid: ClueGrid, step: Deduction) -> str:
    if step.pattern in _LONG_PATTERNS:
        text = _LONG_PATTERNS[step.pattern]
        if step.safe:
            mines = _conclusion(grid, (), mines_of_long_pattern(step.clues))
            text += f", so {mines}. Those two mines satisfy all of these numbers"
        return text
    a, b = step.clues
    first, second, own = grid.clue_name(a.at), grid.clue_name(b.at), a.need - b.need
    needs = f"{first} needs {_need(grid, a)}"
    if not step.mines:
        if own:
            where = f"has room for only {own} away from {second}. The rest must lie beside both"
        else:
            where = f"every cell that could hold {_them(a.need, 'one')} also touches {second}"
        return f"{needs}, and {where}. That gives {second} all the mines that it needs"
    cells = "one other cell" if own == 1 else f"{own} other cells"
    text = (
        f"{needs}, but {second} allows only {b.need} in the cells that they share. "
        f"That leaves {_some(own, 'mine')} for the {cells} beside {first}"
    )
    if step.safe:
        text += (
            f", so {_conclusion(grid, (), step.mines)}. With {_some(b.need, 'mine')} in the "
            f"shared cells, {second} needs no more"
        )
    return text


def _group(grid: ClueGrid, step: Deduction, cell: str) -> str:
    opening = f"suppose that {cell} {'is a mine' if step.safe else 'is safe'}"
    try:
        case = refute(step)
    except TooComplexError:
        return _sentences(
            [opening, f"every way to go on, tried in turn, breaks one of {len(step.clues)} numbers"]
        )
    ending = "every way fails" if case.fork else "that is impossible"
    return _sentences([opening, *_case(grid, case), ending])


def _supposed_cell(grid: ClueGrid, step: Deduction, named: bool) -> str:
    """The cell by name, or else by the numbers that it touches."""
    cell = step.cells[0]
    if named:
        return grid.name(cell)
    beside = [clue for clue in step.clues if cell in clue.cells]
    return f"a certain cell beside {_clue_names(grid, beside[:2])}"


def _case(grid: ClueGrid, case: Case) -> list[str]:
    """The sentences that lead from a supposition to its contradiction."""
    sentences = [f"then {_consequence(grid, step)}" for step in case.steps]
    if case.broken:
        return [*sentences, f"but then {_broken(grid, case.broken)}"]
    name = grid.name(case.fork[0].cell)
    sentences.append(f"now try {name} both ways")
    for one in case.fork:
        sentences.append(f"let {name} be {'a mine' if one.is_mine else 'safe instead'}")
        sentences += _case(grid, one)
    return sentences


def _consequence(grid: ClueGrid, step: Deduction) -> str:
    clue = step.clues[0]
    if step.rule == "two_clues":
        return explain_step(grid, step)
    satisfied = f"{grid.clue_name(clue.at)} needs no more mines"
    argument = satisfied if step.safe else _room_left(grid, clue)
    return f"{argument}, so {_conclusion(grid, step.safe, step.mines)}"


def _broken(grid: ClueGrid, clues: Sequence[Clue]) -> str:
    clue, name = clues[0], grid.clue_name(clues[0].at)
    if clue.need < 0:
        return f"{name} touches too many mines"
    if len(clues) == 1:
        return _room_left(grid, clue)
    other, own = clues[1], len(only_in(clue, clues[1]))
    room = f"room for only {own}" if own else "no room"
    return (
        f"{name} needs {_need(grid, clue)} and cannot get them: "
        f"{grid.clue_name(other.at)} allows only {other.need} in the cells that they share, and "
        f"there is {room} elsewhere"
    )


def _mine_count(grid: ClueGrid, step: Deduction, named: bool) -> str:
    assert step.mine_count
    left, fewest, most = step.mine_count
    if not left:
        return f"the mine count is {grid.spec.mines} and all mines are found"
    opening = f"the mine count leaves {_some(left, 'mine')} to find"
    if not step.clues:
        return f"{opening} and only {_some(left, 'cell')} for {_them(left)}"
    if not any(step.cells[0] in clue.cells for clue in step.clues):
        if step.safe and fewest == left:
            rest = (
                f"the numbers need {_them(left, 'them all')}. That leaves none for the cells that "
                "touch no number"
            )
        elif step.mines and most < left:
            rest = (
                f"the numbers can take at most {most}. The rest must fill every cell that touches "
                "no number"
            )
        else:
            rest = (
                f"every way to place {left} that fits the numbers "
                f"{'skips' if step.safe else 'fills'} the cells that touch no number"
            )
        return f"{opening}, and {rest}"
    if fewest > left:
        outcome = f"the numbers would need at least {fewest}. That is too many"
    elif most < left:
        outcome = f"there would be room for only {most}. That is too few"
    else:
        outcome = f"the numbers could be met with more or with fewer, but never with {left}"
    cell = _supposed_cell(grid, step, named)
    return f"{opening}. If {cell} were {'a mine' if step.safe else 'safe'}, {outcome}"


def _summary(grid: ClueGrid, steps: Sequence[Deduction]) -> str:
    safe = sorted(cell for step in steps for cell in step.safe)
    mines = sorted(cell for step in steps for cell in step.mines)
    return f"{_conclusion(grid, safe, mines)}, as the numbers beside them show"


def _conclusion(grid: ClueGrid, safe: Sequence[int], mines: Sequence[int]) -> str:
    def are(cells: Sequence[int], one: str, several: str) -> str:
        if len(cells) > _MOST_NAMES:
            return f"{len(cells)} cells are {several}"
        names = _listed([grid.name(cell) for cell in cells])
        return f"{names} are {several}" if len(cells) > 1 else f"{names} is {one}"

    parts = [are(mines, "a mine", "mines")] if mines else []
    return ", and ".join([*parts, are(safe, "safe", "safe")] if safe else parts)


def _unflagged(grid: ClueGrid, cells: Sequence[int]) -> list[int]:
    return [cell for cell in cells if not grid.is_flagged(cell)]


def _need(grid: ClueGrid, clue: Clue) -> str:
    return _some(clue.need, "mine" if clue.need == grid.codes[clue.at] else "more mine")


def _them(mines: int, several: str = "them") -> str:
    return "it" if mines == 1 else several


def _percent(chance: float) -> str:
    """An unproved chance never reads as 0% or 100%."""
    if chance < 0.000_001:
        return "under 0.0001%"
    return "over 99.9%" if chance >= 0.9995 else f"{100 * chance:.3g}%"


def _sentences(parts: Sequence[str]) -> str:
    return ". ".join([parts[0], *(part[0].upper() + part[1:] for part in parts[1:])])


def _clue_names(grid: ClueGrid, clues: Sequence[Clue]) -> str:
    return _listed([grid.clue_name(clue.at) for clue in clues])


def _listed(names: list[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else names[0]


def _some(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
