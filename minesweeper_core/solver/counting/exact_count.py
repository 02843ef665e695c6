"""The exact count of the layouts that fit a position. `Analysis`, hints and guesses all read it.

`count_layouts` settles what single clues prove (`sweep`), counts each independent group of
the clues that are left (`groups`), and shares the mines out among those (`totals`).
"""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import filterfalse
from operator import itemgetter
from typing import NamedTuple

from ...engine.errors import ContradictionError, TooComplexError
from ...engine.graph import lanes_of
from ...engine.grid import find_all
from .budget import Budget
from .clues import Clue, ClueGrid, UnmetClueError, with_cells
from .groups import Group, Layer, count_groups, split_by_number
from .reasoning import Reasoning
from .sweep import Sweep
from .totals import MineTotals, Odds, odds_in, weighted_sum

# A count gets `_TRIAL_STEPS`, plus `_TRIAL_STEPS_A_CLUE` for each clue. Past that, it applies the
# rule for two clues and starts again. Nearly all counts take fewer steps, and for those that rule
# costs more than it saves.
_TRIAL_STEPS, _TRIAL_STEPS_A_CLUE = 20_000, 200


class ExactCount:
    """A counted position, with cells by their index in the `ClueGrid`.

    A covered cell is `found` to be a mine, known to be safe, or `undecided`. An undecided cell is
    in a group or in the interior.
    """

    def __init__(
        self, grid: ClueGrid, found: bytes, undecided: bytes, groups: list[Group], budget: Budget
    ) -> None:
        self.grid, self.found, self.undecided = grid, found, undecided
        frontier = sum([len(box.cells) for group in groups for box in group.boxes])
        interior = undecided.count(1) - frontier
        self.totals = MineTotals(groups, interior, grid.spec.mines - found.count(1), budget)

    @cached_property
    def group_of(self) -> dict[int, Group]:
        """The frontier: each cell that is in a group."""
        return {cell: group for group in self.totals.groups for cell in group.cells}

    @cached_property
    def odds(self) -> list[Odds]:
        """The exact odds of every box of the frontier."""
        totals = self.totals
        return [odds for group in totals.groups for odds in odds_in(group, totals.weights(group))]

    @cached_property
    def risks(self) -> dict[int, float]:
        """The chance of a mine in each cell of the frontier."""
        return _risks(self.odds)

    @cached_property
    def interior_risk(self) -> float:
        mined, layouts = self.totals.interior_odds()
        return mined / layouts

    def risk(self, cell: int) -> float:
        if self.undecided[cell]:
            return self.risks.get(cell, self.interior_risk)
        return float(self.found[cell])

    def all_risks(self) -> list[float]:
        """`risk` for every index of the grid."""
        kinds = int.from_bytes(self.found) + 2 * int.from_bytes(self.undecided)
        cells = list(itemgetter(*kinds.to_bytes(len(self.found)))((0.0, 1.0, self.interior_risk)))
        for mined, layouts, box in self.odds:
            risk = mined / layouts
            for cell in box:
                cells[cell] = risk
        return cells

    def odds_of(self, cell: int) -> tuple[int, int]:
        """`risk` as an exact fraction."""
        if cell in self.group_of:
            return next((mined, layouts) for mined, layouts, cells in self.odds if cell in cells)
        return self.totals.interior_odds() if self.undecided[cell] else (self.found[cell], 1)

    def is_known_safe(self, cell: int) -> bool:
        """Whether a cell is open, or was found safe before the count."""
        if self.grid.covered[cell]:
            return not (self.undecided[cell] or self.found[cell])
        return self.grid.is_clue(cell)

    def is_proved(self, cell: int) -> bool:
        """Whether a cell is safe in every layout, or a mine in every one."""
        mined, layouts = self.odds_of(cell)
        return mined in (0, layouts)

    def least_risky(self) -> int:
        """The covered cell with the least risk.

        Ties go to an unflagged cell, then to the one with fewest neighbours, the likeliest to be 0.
        """
        grid, graph = self.grid, self.grid.graph
        crowds = graph.unpack(graph.sums(lanes_of(graph.marks(graph.board))))

        def drawback(cell: int) -> tuple[float, bool, int]:
            return self.risk(cell), grid.is_flagged(cell), crowds[cell]

        return min(find_all(grid.covered, 1), key=drawback)

    def interior(self) -> list[int]:
        return list(find_all(with_cells(self.undecided, self.group_of, 0), 1))

    def undecided_around(self, cell: int) -> list[int]:
        return self.grid.around(cell, self.undecided)

    def found_around(self, cell: int) -> int:
        return len(self.grid.around(cell, self.found))

    @cached_property
    def safe(self) -> list[int]:
        """The covered cells that are safe in every layout."""
        decided = int.from_bytes(self.undecided) | int.from_bytes(self.found)
        cleared = int.from_bytes(self.grid.covered) & ~decided
        return [*find_all(cleared.to_bytes(len(self.found)), 1), *self.proved(mine=False)]

    def wrong_flags(self) -> list[int]:
        return list(filter(self.grid.is_flagged, self.safe)) if self.grid.has_flags else []

    def proved(self, *, mine: bool) -> Iterator[int]:
        """The undecided cells that the count proves to be mines, or to be safe."""
        # Proof is read from the exact counts: a float can round a tiny chance to 0.
        for mined, layouts, cells in self.odds:
            if mined == mine * layouts:
                yield from cells
        mined, layouts = self.totals.interior_odds()
        if mined == mine * layouts:
            yield from self.interior()

    def without_proved_cells(self, budget: Budget) -> "ExactCount":
        """The same layouts, with only the cells that are really in doubt left undecided."""
        safe, mines = set(self.proved(mine=False)), set(self.proved(mine=True))
        return self.supposing(budget, safe=safe, mines=mines) or self

    def supposing(
        self,
        budget: Budget,
        *,
        safe: Collection[int] = (),
        mines: Collection[int] = (),
        clue: Clue | None = None,
    ) -> "ExactCount | None":
        """The position with these cells decided and a clue opened; None if no layout fits."""
        decided = {*safe, *mines}
        touched = self.groups_of([*safe, *mines, *(clue.cells if clue else ())])
        clues = []
        for at, need, cells in [c for g in touched for c in g.clues] + ([clue] if clue else []):
            left = [cell for cell in cells if cell not in decided]
            need -= sum([cell in mines for cell in cells])
            if not 0 <= need <= len(left):
                return None
            if left:
                clues.append(Clue(at, need, left))
        try:
            groups = self._groups_but(touched) + count_groups(clues, budget)
        except UnmetClueError:
            return None
        grid = self.grid
        if clue:
            grid = grid.opened(clue.at, clue.need + self.found_around(clue.at))
        found, undecided = with_cells(self.found, mines, 1), with_cells(self.undecided, decided, 0)
        count = ExactCount(grid, found, undecided, groups, budget)
        return count if count.totals.total else None

    def possible_numbers(self, cell: int, budget: Budget) -> "PossibleNumbers":
        """What opening a covered cell may show."""
        near = self.undecided_around(cell)
        touched = self.groups_of([cell, *near])
        joining = [c for c in near if c not in self.group_of]
        interior = self.totals.interior - len(joining)
        interior -= self.undecided[cell] and cell not in self.group_of
        groups = split_by_number(touched, cell, set(near), joining, budget)
        if not groups:
            return PossibleNumbers({}, {}, {}, interior)
        # The numbers' shares must be comparable, so their weights come from one dummy group that
        # has every total of mines that any of `groups` has.
        joined = Group([], [], [{total: 1 for group in groups.values() for total in group.ways}])
        totals = MineTotals(
            [joined, *self._groups_but(touched)], interior, self.totals.mines, budget
        )
        weights = totals.weights(joined) if totals.total else dict.fromkeys(joined.ways, 0)
        shares = {
            n: share for n, group in groups.items() if (share := weighted_sum(group.ways, weights))
        }
        return PossibleNumbers(shares, groups, weights, interior)

    def chance_of(self, supposed: dict[int, bool], budget: Budget) -> float:
        """The chance that these undecided cells are mines or not, as supposed.

        It is exact within one group, and takes groups and interior cells as independent.
        """
        chance = 1.0
        for group in self.groups_of(supposed):
            weights = self.totals.weights(group)
            chance *= weighted_sum(group.ways_with(supposed, budget), weights) / weighted_sum(
                group.ways, weights
            )
        for cell, mine in supposed.items():
            if cell not in self.group_of:
                chance *= self.interior_risk if mine else 1 - self.interior_risk
        return chance

    def groups_of(self, cells: Iterable[int]) -> list[Group]:
        """The groups that these cells are in, each once."""
        return list({self.group_of[cell]: None for cell in cells if cell in self.group_of})

    def _groups_but(self, touched: list[Group]) -> list[Group]:
        return list(filterfalse(set(touched).__contains__, self.totals.groups))


class PossibleNumbers(NamedTuple):
    """The layouts in which one cell is safe, by the mines among its undecided neighbours."""

    shares: dict[int, int]
    """For each number of mines among the undecided neighbours, its relative count of layouts."""
    groups: dict[int, Group]
    """For each such number of mines, the count of the safe cell's undecided neighbours and of all
    the cells that clues link them to, as one group."""
    weights: Layer
    interior: int
    """How many cells are left in the interior."""

    def risks(self, number: int) -> dict[int, float]:
        """The chance of a mine in each cell of the group that the safe cell touches."""
        return _risks(odds_in(self.groups[number], self.weights))


def _risks(odds: list[Odds]) -> dict[int, float]:
    return {cell: mined / layouts for mined, layouts, cells in odds for cell in cells}


def count_layouts(grid: ClueGrid, budget: Budget) -> ExactCount:
    """Count a position. Raises `ContradictionError` if no layout fits."""
    sweep = Sweep(grid)
    sweep.settle()
    clues, found, undecided = sweep.clues(), sweep.mines(), sweep.undecided()
    with grid.naming_unmet_clues():
        if (groups := _quickly_counted(clues, budget)) is None:
            frontier = {cell for clue in clues for cell in clue.cells}
            known = Reasoning(grid.graph, frontier).given({at: need for at, need, _ in clues})
            known.settle(pairs=True)
            found = with_cells(found, known.mines, 1)
            undecided = with_cells(undecided, frontier - known.undecided, 0)
            groups = count_groups(known.clues(), budget)
    count = ExactCount(grid, found, undecided, groups, budget)
    if not count.totals.total:
        raise _wrong_total(grid.spec.mines, count.totals)
    return count


def _quickly_counted(clues: list[Clue], budget: Budget) -> list[Group] | None:
    """The counted groups, or None if counting them exceeds a small trial budget.

    `budget` is charged only if the count finishes.
    """
    trial = Budget(min(_TRIAL_STEPS + _TRIAL_STEPS_A_CLUE * len(clues), budget.left))
    with suppress(TooComplexError):
        groups = count_groups(clues, trial)
        budget.spend(trial.spent)
        return groups
    return None


def _wrong_total(mines: int, totals: MineTotals) -> ContradictionError:
    found, frontier = mines - totals.mines, totals.layers[-1]
    fewest, most = found + min(frontier), found + max(frontier) + totals.interior
    if mines < fewest:
        why = f"the numbers need at least {fewest}"
    elif mines > most:
        why = f"the numbers leave room for at most {most}"
    else:
        why = f"the numbers allow {fewest}, {most} and only some totals between"
    total = f"{mines} mine{'s' * (mines != 1)}"
    return ContradictionError(f"no layout fits this position with {total}: {why}")
