"""The verdict on a move, in the one wording that a result, a review and practice share."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Self

from ... import Action, CellState, Chord, Flag, Layout, Position, Reveal, View
from ...solver import ReviewedMove, review
from ..messages import cell_name, listed, percent
from ..played import Guesses

GUESSES = ("forced_guess", "needless_guess")
MISTAKES = ("needless_guess", "blunder")

_LABELS = {
    "first": "First reveal",
    "proved": "Safe move",
    "forced_guess": "Forced guess",
    "needless_guess": "Needless guess",
    "blunder": "Blunder",
    "unknown": "Too complex to judge",
}


@dataclass(frozen=True, slots=True)
class JudgedMove(ReviewedMove):
    """The solver's verdict, with the game's rule for guesses and what came of the move."""

    guesses: Guesses = "ordinary"
    lost: bool = False
    wrong_flags: tuple[Position, ...] = ()
    """The flags that led a chord onto a mine."""

    @classmethod
    def of(
        cls, move: ReviewedMove, guesses: Guesses, lost_in: tuple[View, Layout] | None = None
    ) -> Self:
        """Add the game's rule for guesses, and the move's outcome, to the solver's verdict.

        Give `lost_in` only if the move set off a mine: the position before it, and the layout.
        """
        facts = {field.name: getattr(move, field.name) for field in fields(ReviewedMove)}
        flags = _wrong_flags(move.action, *lost_in) if lost_in else ()
        return cls(**facts, guesses=guesses, lost=bool(lost_in), wrong_flags=flags)

    @property
    def cell(self) -> Position:
        return Position(self.action.x, self.action.y)

    @property
    def label(self) -> str:
        return _LABELS[self.verdict]

    @property
    def is_forgiven(self) -> bool:
        """Whether this is a forced guess that survived under a rule that forgives such guesses.

        Such a guess can still lose, if its position is too complex for the rule.
        """
        return self.guesses != "ordinary" and self.verdict == "forced_guess" and not self.lost

    @property
    def is_punished(self) -> bool:
        return self.guesses == "strict" and self.verdict == "needless_guess" and self.lost

    @property
    def chance_of_losing(self) -> float | None:
        """The risk under the game's rule for guesses."""
        return 0.0 if self.is_forgiven else 1.0 if self.is_punished else self.risk

    @property
    def words(self) -> str:
        """What the move risked, and what would have been better."""
        return "; ".join(filter(None, [self.risk_taken, self._flags_at_fault, self._better_move]))

    @property
    def risk_taken(self) -> str:
        is_chord, cell = isinstance(self.action, Chord), cell_name(self.cell)
        if self.risk is None:
            return f"a move at {cell}, in a position too complex to judge"
        if self.verdict == "first":
            return f"the first reveal, at {cell}"
        move = f"a {self.label.lower()} {'by a chord at' if is_chord else 'at'} {cell}"
        if self.verdict == "proved":
            return move
        if self.verdict == "blunder":
            return f"{move}, {'sure to hit a mine' if is_chord else 'provably a mine'}"
        if self.is_forgiven:
            return f"{move}, which never loses under {self.guesses} guesses"
        if self.is_punished:
            return f"{move}, which always loses under strict guesses"
        return f"{move}, {uncertain(self.risk)} risk"

    @property
    def _flags_at_fault(self) -> str:
        names = listed(list(map(cell_name, self.wrong_flags)))
        several = len(self.wrong_flags) > 1
        return names and f"the flag{'s' * several} at {names} {'were' if several else 'was'} wrong"

    @property
    def _better_move(self) -> str:
        if self.safest is None or self.risk is None or self.is_forgiven:
            return ""
        other = cell_name(self.safest)
        if not self.least_risk:
            but = ", but no later move could have settled this guess"
            return f"{other} was safe" + but * (self.verdict == "forced_guess")
        if self.guesses != "ordinary" and self.verdict == "blunder":
            return f"a guess at {other} would have been forgiven"
        if self.risk == self.least_risk:
            return "no cell was safer"
        least = uncertain(self.least_risk)
        return f"{other} " + (
            "was a little safer" if least == uncertain(self.risk) else f"had {least}"
        )


def judge(view: View, action: Action, layout: Layout, guesses: Guesses) -> JudgedMove | None:
    """The verdict on an action in a position of this layout; None unless it opens a cell."""
    states = {cell: view.cell(*cell).state for cell in _all_cells(view)}
    opened = [cell for cell, state in states.items() if state is CellState.REVEALED]
    flags = [Flag(*cell) for cell, state in states.items() if state is CellState.FLAGGED]
    if not (moves := review(layout, [*flags, action], opened=opened)):
        return None
    lost = any(layout.is_mine(*cell) for cell in targets_of(view, action))
    return JudgedMove.of(moves[0], guesses, (view, layout) if lost else None)


def targets_of(view: View, action: Action) -> list[Position]:
    """The cells that a reveal or a chord opens before any flood, if it takes effect."""
    if isinstance(action, Reveal):
        return [Position(action.x, action.y)]
    return _neighbours_that_are(CellState.HIDDEN, view, action)


def uncertain(chance: float) -> str:
    """A chance, kept away from 0 and 1: a long product can round to 0, which means proved."""
    return percent(min(max(chance, 1e-9), 1 - 1e-9))


def _wrong_flags(action: Action, view: View, layout: Layout) -> tuple[Position, ...]:
    flags = _neighbours_that_are(CellState.FLAGGED, view, action)
    return tuple(flag for flag in flags if not layout.is_mine(*flag))


def _neighbours_that_are(state: CellState, view: View, chord: Action) -> list[Position]:
    near = view.spec.neighbours(chord.x, chord.y) if isinstance(chord, Chord) else ()
    return [cell for cell in near if view.cell(*cell).state is state]


def _all_cells(view: View) -> Iterable[Position]:
    return (Position(x, y) for y in range(view.spec.height) for x in range(view.spec.width))
