"""A counted position, with cells by their index: what `Analysis`, hints and guesses all read."""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from itertools import filterfalse
from operator import itemgetter
from typing import NamedTuple

from ...engine.errors import ContradictionError
from ...engine.grid import find_all
from .budget import Budget
from .census import Census, Odds, odds_in, weigh
from .clues import Clue, ClueGrid, with_cells
from .groups import Group, Layer, UnmetClueError, count_groups, split_by_number
from .sweeps import Sweep


class Survey:
    """Each covered cell is found to be a mine, found safe, in a group, or in the interior."""

    def __init__(
        self, grid: ClueGrid, found: bytes, undecided: bytes, groups: list[Group], budget: Budget
    ) -> None:
        self.grid, self.found, self.undecided = grid, found, undecided
        frontier = sum([len(stage.cells) for group in groups for stage in group.stages])
        interior = undecided.count(1) - frontier
        self.census = Census(groups, interior, grid.spec.mines - found.count(1), budget)

    @cached_property
    def group_of(self) -> dict[int, Group]:
        """The frontier: each cell that is in a group."""
        return {cell: group for group in self.census.groups for cell in group.cells}

    @cached_property
    def odds(self) -> list[Odds]:
        """The exact odds of every box of the frontier."""
        census = self.census
        return [odds for group in census.groups for odds in odds_in(group, census.weights(group))]

    @cached_property
    def risks(self) -> dict[int, float]:
        """The chance of a mine in each cell of the frontier."""
        return _risks(self.odds)

    @cached_property
    def interior_risk(self) -> float:
        mined, layouts = self.census.interior_odds()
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
        return self.census.interior_odds() if self.undecided[cell] else (self.found[cell], 1)

    def least_risky(self) -> int:
        """Among equal risks, a cell with few neighbours is the likeliest to be a 0."""
        grid, width, height = self.grid, self.grid.spec.width, self.grid.spec.height

        def drawback(cell: int) -> tuple[float, bool, int]:
            x, y = grid.position(cell)
            inland = (0 < x < width - 1) + (0 < y < height - 1)
            return self.risk(cell), grid.is_flagged(cell), inland

        return min(find_all(grid.covered, 1), key=drawback)

    def interior(self) -> list[int]:
        return list(find_all(with_cells(self.undecided, self.group_of, 0), 1))

    def undecided_around(self, cell: int) -> list[int]:
        return self.grid.around(cell, self.undecided)

    def found_around(self, cell: int) -> int:
        return len(self.grid.around(cell, self.found))

    def safe(self) -> list[int]:
        """The covered cells that are safe in every layout."""
        decided = int.from_bytes(self.undecided) | int.from_bytes(self.found)
        swept = int.from_bytes(self.grid.covered) & ~decided
        return [*find_all(swept.to_bytes(len(self.found)), 1), *self.counted(mine=False)]

    def wrong_flags(self) -> list[int]:
        return list(filter(self.grid.is_flagged, self.safe())) if self.grid.has_flags else []

    def counted(self, *, mine: bool) -> Iterator[int]:
        """The undecided cells that the count proves to be mines, or to be safe."""
        # Proof is read from the exact counts: a float can round a tiny chance to 0.
        for mined, layouts, cells in self.odds:
            if mined == mine * layouts:
                yield from cells
        mined, layouts = self.census.interior_odds()
        if mined == mine * layouts:
            yield from self.interior()

    def supposing(
        self,
        budget: Budget,
        *,
        safe: Collection[int] = (),
        mines: Collection[int] = (),
        clue: Clue | None = None,
    ) -> "Survey | None":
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
        survey = Survey(grid, found, undecided, groups, budget)
        return survey if survey.census.total else None

    def outcomes(self, cell: int, budget: Budget) -> "Outcomes":
        """What opening a covered cell may show."""
        near = self.undecided_around(cell)
        touched = self.groups_of([cell, *near])
        joining = [c for c in near if c not in self.group_of]
        interior = self.census.interior - len(joining)
        interior -= self.undecided[cell] and cell not in self.group_of
        groups = split_by_number(touched, cell, set(near), joining, budget)
        if not groups:
            return Outcomes({}, {}, {}, interior)
        # All numbers must be weighed on one scale, so one census holds the totals of them all.
        joined = Group([], [], [{total: 1 for group in groups.values() for total in group.ways}])
        census = Census([joined, *self._groups_but(touched)], interior, self.census.mines, budget)
        weights = census.weights(joined) if census.total else dict.fromkeys(joined.ways, 0)
        shares = {n: share for n, group in groups.items() if (share := weigh(group.ways, weights))}
        return Outcomes(shares, groups, weights, interior)

    def chance_of(self, pattern: dict[int, bool], budget: Budget) -> float:
        """The chance that these undecided cells are mines or not, as the pattern says.

        It is exact within one group, and takes groups and interior cells as independent.
        """
        chance = 1.0
        for group in self.groups_of(pattern):
            weights = self.census.weights(group)
            chance *= weigh(group.ways_with(pattern, budget), weights) / weigh(group.ways, weights)
        for cell, mine in pattern.items():
            if cell not in self.group_of:
                chance *= self.interior_risk if mine else 1 - self.interior_risk
        return chance

    def groups_of(self, cells: Iterable[int]) -> list[Group]:
        """The groups that these cells are in, each once."""
        return list({self.group_of[cell]: None for cell in cells if cell in self.group_of})

    def _groups_but(self, touched: list[Group]) -> list[Group]:
        return list(filterfalse(set(touched).__contains__, self.census.groups))


class Outcomes(NamedTuple):
    """The layouts in which one cell is safe, by the mines among its undecided neighbours."""

    shares: dict[int, int]
    """Each possible number's layouts, up to a common factor."""
    groups: dict[int, Group]
    """For each number, the one group that holds all that the cell touches."""
    weights: Layer
    interior: int
    """How many cells are left in the interior."""

    def risks(self, number: int) -> dict[int, float]:
        """The chance of a mine in each cell of that group."""
        return _risks(odds_in(self.groups[number], self.weights))


def _risks(odds: list[Odds]) -> dict[int, float]:
    return {cell: mined / layouts for mined, layouts, cells in odds for cell in cells}


def survey_of(grid: ClueGrid, budget: Budget) -> Survey:
    """Count a position. Raises `ContradictionError` if no layout fits."""
    sweep = Sweep(grid)
    sweep.settle()
    try:
        groups = count_groups(sweep.clues(), budget)
    except UnmetClueError as error:
        raise grid.contradiction(error.args[0]) from None
    survey = Survey(grid, sweep.mines(), sweep.undecided(), groups, budget)
    if not survey.census.total:
        raise _wrong_total(grid.spec.mines, survey.census)
    return survey


def _wrong_total(mines: int, census: Census) -> ContradictionError:
    found, totals = mines - census.mines, census.layers[-1]
    fewest, most = found + min(totals), found + max(totals) + census.interior
    if mines < fewest:
        why = f"the numbers need at least {fewest}"
    elif mines > most:
        why = f"the numbers leave room for at most {most}"
    else:
        why = f"the numbers allow {fewest}, {most} and only some totals between"
    return ContradictionError(f"no layout fits this position with {mines} mines: {why}")
