"""Turning a puzzle into the solver's clues, and counting the layouts that fit them."""

from math import prod

from ..engine.errors import ContradictionError, TooComplexError
from ..engine.geometry import graph_of
from ..solver.counting.budget import STEP_BUDGET, Budget
from ..solver.counting.groups import count_groups
from ..solver.counting.reasoning import Reasoning
from ..solver.counting.totals import MineTotals, odds_in
from .puzzle import Puzzle, spec_of


def reasoning_of(puzzle: Puzzle) -> Reasoning:
    graph = graph_of(spec_of(puzzle))
    numbers = {graph.index(x, y): number for (x, y), number in puzzle.clues.items()}
    return Reasoning(graph, graph.indices(), puzzle.mines).given(numbers)


class Count:
    """The ways to fill the undecided cells. Raises `UnmetClueError` or, if the total is at fault,
    `ContradictionError` if there are none.
    """

    def __init__(self, known: Reasoning) -> None:
        clues = known.clues()
        self._interior = known.undecided.difference(*[clue.cells for clue in clues])
        self._totals, budget = None, Budget(STEP_BUDGET)
        try:
            self._groups = count_groups(clues, budget)
            if (left := known.mines_left) is not None:
                self._totals = MineTotals(self._groups, len(self._interior), left, budget)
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
        """A typical number of mines for the undecided cells, for a puzzle that gives no total.

        Each group of clues adds its commonest number, and half of the cells that touch no clue
        count as mines.
        """
        commonest = [max(sorted(group.ways), key=group.ways.__getitem__) for group in self._groups]
        return sum(commonest) + len(self._interior) // 2
