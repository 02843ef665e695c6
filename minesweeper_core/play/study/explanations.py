"""What the solver tells a player: a hint in three presses, why, and the cause of a loss."""

from dataclasses import dataclass, replace

from ... import Action, CellState, Flag, Game, Position, Status, TooComplexError, View
from ...solver import Proof, ReviewedMove, hint, review, why
from ..messages import percent, sentence

_MOST_NAMED = 4


@dataclass(frozen=True, slots=True)
class Explanation:
    """Some sentences, and the cells to mark beside them."""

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


def hint_presses(view: View, *, past_mines: bool = False) -> list[Explanation]:
    """Where to look, then the reasoning, then the cell. A move without a proof is told at once."""
    if not (advice := hint(view, lookahead=True, past_mines=past_mines)):
        return []
    cell = advice.position
    whole = Explanation(sentence(advice.text), advice.clues, advice.mines, focus=cell)
    whole = replace(whole, guess=cell) if advice.risk else replace(whole, safe=(cell,))
    if not advice.steps:
        return [whole]
    last = advice.steps[-1]
    if last.rule == "count":
        where = Explanation("Count the mines that are left to find.", has_more=True)
    else:
        text = f"Look at {_numbers(view, last.clues)}."
        where = Explanation(text, last.clues, focus=last.clues[0], has_more=True)
    reasoning = replace(
        where, text=sentence(advice.reasoning), clues=whole.clues, mines=whole.mines
    )
    return [where, reasoning, whole]


def explain_cell(game: Game, x: int, y: int) -> Explanation:
    """Why a cell is safe, a mine, or in doubt. After a loss, as it was before the losing move."""
    if game.status is Status.LOST:
        game = game.copy()
        game.undo()
    return from_proof(why(game.view(), x, y), Position(x, y))


def explain_loss(game: Game) -> Explanation:
    """Why the cell was a mine, or what the guess risked; then the nearest safe cell, if any."""
    assert game.layout is not None
    before = game.copy()
    losing = before.undo()
    assert losing.action is not None
    mines = [cell for cell in losing.cells if game.layout.is_mine(*cell)]
    view, move = before.view(), judge(before, losing.action)
    name = "({},{})".format
    try:
        proofs = {cell: why(view, *cell) for cell in mines}
    except TooComplexError:
        proofs = {}
    cell = next((cell for cell in proofs if proofs[cell].verdict == "mine"), mines[0])
    if cell not in proofs or move is None or move.risk is None:
        text = "The position was too complex to say whether a safe move existed."
        return Explanation(f"The mine at {name(*cell)} went off. {text}", focus=cell)
    told = from_proof(proofs[cell], cell)
    if proofs[cell].verdict == "mine":
        text = f"The cell at {name(*cell)} was provably a mine. {told.text}"
    elif move.verdict == "blunder":
        text = f"The mine at {name(*cell)} went off: that chord was sure to hit one."
    else:
        text = (
            f"The mine at {name(*cell)} went off: it was a guess, with {percent(move.risk)} risk."
        )
    if move.verdict == "forced_guess":
        return replace(told, text=f"{text} The guess was forced: no other move could settle it.")
    assert move.safest is not None
    if move.least_risk:
        text += f" No cell was provably safe, but {name(*move.safest)} stood a chance."
        return replace(told, text=text, guess=move.safest)
    text += f" The nearest safe cell was {name(*move.safest)}."
    return replace(told, text=text, safe=(move.safest,))


def judge(before: Game, action: Action) -> ReviewedMove | None:
    """The verdict on an action in a game in progress; None unless it would open a cell."""
    assert before.layout is not None
    opened, flags = cells_in(before, CellState.REVEALED), cells_in(before, CellState.FLAGGED)
    moves = review(before.layout, [*(Flag(x, y) for x, y in flags), action], opened=opened)
    return moves[0] if moves else None


def cells_in(game: Game, state: CellState) -> list[Position]:
    spec = game.spec
    cells = (Position(x, y) for y in range(spec.height) for x in range(spec.width))
    return [cell for cell in cells if game.cell(*cell).state is state]


def from_proof(proof: Proof, cell: Position) -> Explanation:
    return Explanation(
        sentence(proof.text),
        clues=tuple({clue: None for step in proof.steps for clue in step.clues}),
        mines=tuple({mine: None for step in proof.steps for mine in step.mines}),
        safe=(cell,) if proof.verdict == "safe" else (),
        guess=cell if proof.verdict == "unknown" else None,
        focus=cell,
    )


def _numbers(view: View, clues: tuple[Position, ...]) -> str:
    *others, last = (f"the {view.cell(x, y).adjacent} at ({x},{y})" for x, y in clues)
    if len(clues) > _MOST_NAMED:
        return f"the {len(clues)} marked numbers together, starting with {others[0]}"
    return f"{', '.join(others)} and {last}" if others else last
