"""What the solver tells a player about a position: a hint in three presses, and why."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from ... import CellState, Game, Position, Reveal, Status, View
from ...solver import Hint, Proof, Step, analyze, forgive, hint, why
from ..messages import cell_name, cells_named_in, listed, sentence
from ..played import Guesses
from .verdicts import judge

_MOST_NAMED = 4
# The most steps whose texts are joined into one. A longer proof uses the solver's summary.
_MOST_STEPS_TOLD = 4


@dataclass(frozen=True, slots=True)
class Explanation:
    """Some sentences, and the cells to mark beside them. The words name a cell as (x,y)."""

    text: str
    clues: tuple[Position, ...] = ()
    mines: tuple[Position, ...] = ()
    safe: tuple[Position, ...] = ()
    guess: Position | None = None
    """A cell that is neither provably safe nor provably a mine."""
    focus: Position | None = None
    """The cell to bring into sight."""
    has_more: bool = False
    """Whether another press of the hint tells more."""
    wrong_flags: tuple[Position, ...] = ()
    steps: tuple["Explanation", ...] = ()
    """The explanation a step at a time, each with its own marks. Empty if it has one step."""
    first_shown: int = 0
    """The index of the step to show first."""


def hint_presses(
    view: View, guesses: Guesses = "ordinary", *, past_mines: bool = False
) -> list[Explanation]:
    """A hint's stages, one a key press: where to look, the reasoning, then the cell.

    A move without a proof has only one stage.
    """
    if not (advice := hint(view, lookahead=True, past_mines=past_mines)):
        return []
    cell = advice.position
    whole = Explanation(sentence(advice.text), advice.clues, advice.mines, focus=cell)
    if advice.risk:
        return [replace(whole, text=_forced_guess(advice, guesses), guess=cell)]
    if not advice.steps:
        return [replace(whole, safe=(cell,))]
    *earlier, last = _step_by_step(view, advice.steps)
    if advice.steps[-1].rule == "count":
        where = Explanation("Count the mines that are left to find.", has_more=True)
    else:
        text = f"Look at {_numbers(view, last.clues)}."
        where = Explanation(text, last.clues, focus=last.clues[0], has_more=True)
    argument = replace(where, text=sentence(advice.argument), mines=last.mines)
    whole = replace(whole, mines=tuple(sorted({*whole.mines, *last.mines})))
    reasoning = replace(
        whole,
        text=sentence(advice.reasoning),
        focus=where.focus,
        has_more=True,
        steps=(*earlier, argument),
    )
    if flag_elsewhere := advice.text.partition("; also, ")[2]:
        text = f"{last.text} Also, {flag_elsewhere}."
        last = replace(last, text=text, wrong_flags=tuple(cells_named_in(flag_elsewhere)))
    whole = replace(whole, safe=(cell,), steps=(*earlier, last), first_shown=len(earlier))
    return [where, reasoning, whole]


def first_hint(game: Game) -> Explanation:
    """Before the first reveal, only the game knows which start suits its policy."""
    start = game.suggested_start
    text = f"The first reveal never loses, so {cell_name(start)} is safe."
    return Explanation(text, safe=(start,), focus=start)


def explain_cell(game: Game, x: int, y: int, guesses: Guesses = "ordinary") -> Explanation:
    """Why a cell is safe, a mine, or in doubt. After a loss, as it was before the losing move."""
    if game.status is Status.LOST:
        game = game.copy()
        game.undo()
    view, cell = game.view(), Position(x, y)
    proof = why(view, x, y)
    if proof.verdict != "unknown":
        return explain_proof(view, proof, cell)
    text = sentence(proof.text)
    if guesses != "ordinary" and game.status is Status.IN_PROGRESS:
        text = f"Nothing settles this cell. Revealing it is {_if_revealed(game, cell, guesses)}."
    return Explanation(text, guess=cell, focus=cell)


def explain(view: View, cell: Position) -> Explanation:
    """Why a cell is safe, a mine or in doubt, in a position that has no game behind it."""
    return explain_proof(view, why(view, *cell), cell)


def explain_proof(view: View, proof: Proof, cell: Position) -> Explanation:
    """A proof as an explanation. Mines that are already flagged are not proved again."""
    steps = _step_by_step(view, proof.steps)
    text = sentence(proof.text)
    if 0 < len(steps) <= _MOST_STEPS_TOLD and len(steps) < len(proof.steps):
        text = " ".join(step.text for step in steps)
    if len(steps) > 1:
        claim = f"Why {cell_name(cell)} is {'safe' if proof.verdict == 'safe' else 'a mine'}:"
        steps[0] = replace(steps[0], text=f"{claim} {steps[0].text}")
    return Explanation(
        text,
        clues=tuple({clue: None for step in steps for clue in step.clues}),
        mines=tuple({mine: None for step in steps for mine in step.mines}),
        safe=(cell,) if proof.verdict == "safe" else (),
        focus=cell,
        steps=tuple(steps),
    )


def _step_by_step(view: View, proof: Sequence[Step]) -> list[Explanation]:
    """An explanation for each step, which also marks the earlier findings that the step uses."""
    told, mines, safe = [], set[Position](), set[Position]()
    for step in proof:
        if step is proof[-1] or not _is_all_flagged(view, step):
            used = {cell for clue in step.clues for cell in view.spec.neighbours(*clue)}
            used_mines = mines if step.rule == "count" else mines & used
            # Mark every mine that a pattern's text names: `step.mines` has only those that the
            # proof needs.
            named = cells_named_in(step.text) - {*step.clues, *step.safe} if step.pattern else ()
            wrong = tuple(c for c in step.safe if view.cell(*c).state is CellState.FLAGGED)
            flags = "".join(f" The flag at {cell_name(flag)} is wrong." for flag in wrong)
            told.append(
                Explanation(
                    sentence(step.text) + flags,
                    step.clues,
                    mines=tuple(sorted({*step.mines, *used_mines, *named})),
                    safe=tuple(sorted({*step.safe, *(safe & used)})),
                    focus=(*step.safe, *step.mines)[0],
                    wrong_flags=wrong,
                )
            )
            mines.update(step.mines)
            safe.update(step.safe)
    return told


def _is_all_flagged(view: View, step: Step) -> bool:
    return not step.safe and all(view.cell(*c).state is CellState.FLAGGED for c in step.mines)


def _forced_guess(advice: Hint, guesses: Guesses) -> str:
    if guesses == "ordinary":
        return sentence(advice.text)
    rule = f"and a forced guess never loses under {guesses} guesses"
    return sentence(f"{advice.reasoning}, {rule}: try {cell_name(advice.position)}")


def _if_revealed(game: Game, cell: Position, guesses: Guesses) -> str:
    """What a guess would risk. It is tried on a sampled layout, so no real mine is given away."""
    trial, rng = game.copy(), Random(0)
    trial.unflag(*cell)
    view = trial.view()
    trial.rearrange(analyze(view).sample(rng))
    forgive(trial, Reveal(*cell), rng, strict=guesses == "strict")
    assert trial.layout is not None
    move = judge(view, Reveal(*cell), trial.layout, guesses)
    assert move is not None
    return move.risk_taken


def _numbers(view: View, clues: tuple[Position, ...]) -> str:
    names = [f"the {view.cell(*clue).adjacent} at {cell_name(clue)}" for clue in clues]
    if len(clues) > _MOST_NAMED:
        return f"the {len(clues)} marked numbers together, starting with {names[0]}"
    return listed(names)
