"""The exact count of what the rules leave undecided, by the solver's own counting."""

from math import prod

from ..engine.errors import ContradictionError, TooComplexError
from ..solver.counting.budget import STEP_BUDGET, Budget
from ..solver.counting.clues import Clue, UnmetClueError
from ..solver.counting.groups import count_groups
from ..solver.counting.totals import MineTotals, odds_in
from .reasoning import Reasoning


class Count:
    """The ways to fill the undecided cells. Raises `ContradictionError` if there are none."""

    def __init__(self, known: Reasoning) -> None:
        clues = [Clue(at, need, sorted(cells)) for at, (need, cells) in sorted(known.clues.items())]
        self._interior = known.undecided.difference(*[clue.cells for clue in clues])
        self._totals, budget = None, Budget(STEP_BUDGET)
        try:
            self._groups = count_groups(clues, budget)
            if (left := known.mines_left) is not None:
                self._totals = MineTotals(self._groups, len(self._interior), left, budget)
        except UnmetClueError as error:
            raise known.contradiction(error.args[0]) from None
        except TooComplexError:
            raise TooComplexError(
                f"counting this puzzle's layouts takes more than {STEP_BUDGET:,} steps: "
                "too many of its clues depend on one another"
            ) from None
        if self._totals and not self._totals.total:
            raise ContradictionError("no layout fits both the clues and the total")

    def layouts(self) -> int:
        if self._totals:
            return self._totals.layout_count()
        return prod([sum(group.ways.values()) for group in self._groups]) << len(self._interior)

    def certain(self) -> tuple[list[int], list[int]]:
        """The cells that are mines in every way, and those that are safe in every way."""
        totals, odds = self._totals, []
        for group in self._groups:
            odds += odds_in(
                group, totals.weights(group) if totals else dict.fromkeys(group.ways, 1)
            )
        if totals:
            odds.append((*totals.interior_odds(), [*self._interior]))
        return (
            [cell for mined, layouts, cells in odds if mined == layouts for cell in cells],
            [cell for mined, _, cells in odds if not mined for cell in cells],
        )

    def usual_mines(self) -> int:
        """A number of mines that fits, where no total is given: the commonest for each part."""
        commonest = [max(sorted(group.ways), key=group.ways.__getitem__) for group in self._groups]
        return sum(commonest) + len(self._interior) // 2
