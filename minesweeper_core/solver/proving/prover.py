"""The one prover behind hints, `why`, `walkthrough` and `review`."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from operator import attrgetter, itemgetter
from typing import NamedTuple

from ...engine.errors import TooComplexError
from ...engine.graph import MOST_NEIGHBOURS
from ...engine.grid import find_all
from ..counting.budget import Budget
from ..counting.clues import Clue, ClueGrid, UnmetClueError
from ..counting.exact_count import ExactCount
from ..counting.groups import Group, count_group, count_groups, plans
from ..counting.rules import Deduction, MineCount, one_clue, two_clues
from ..counting.sweep import Sweep
from ..counting.totals import odds_in
from .patterns import with_pattern

# Limits on the search for the shortest proof from a group of clues: the cells that it tries, and
# its step budget. Changing either changes the boards that the `pattern` judge gives for a seed.
_CELLS_TO_TRY, _STEPS_TO_SHORTEN = 6, 300_000

Goal = Callable[[Deduction], Sequence[int]]
"""From the cells that a step decides, those that are wanted. Any one of them will do."""

SAFE_CELLS: Goal = attrgetter("safe")


class _Effort(NamedTuple):
    """The order in which proofs are preferred."""

    unflagged: bool
    clues: int
    distance: int
    cell: int


class Prover:
    """What is known of a position, why, and what each rule can add to it.

    It starts with the *plain* mines known: those of a clue that needs all its unopened neighbours.
    From then on, its work grows with what changes and not with the size of the board.
    """

    def __init__(
        self, grid: ClueGrid, most_clues: int | None = None, *, near: int | None = None
    ) -> None:
        """With `most_clues`, the prover reads only that many clues, and must not count layouts.

        Of equally simple proofs it prefers the one for the cell that is nearest to `near`.
        """
        self.grid = grid
        self._distance = grid.graph.distances_from(near) if near is not None else lambda _: 0
        sweep = Sweep(grid)
        self._is_full = grid.graph.unpack(sweep.find_mines())
        self.is_mine, self.is_undecided = bytearray(sweep.mines()), bytearray(sweep.undecided())
        self._mines_left = grid.spec.mines - self.is_mine.count(1)
        self._clues = {clue.at: clue for clue in sweep.clues(most_clues)}
        """The clues that touch an undecided cell."""
        self._learned: list[Deduction] = []
        self._step_of: dict[int, int] = {}
        """For each cell that a step decided, the place of that step in `_learned`."""
        self._ready = deque([at for at, clue in self._clues.items() if not clue.need])
        """The clues that decide their cells alone."""
        self._pairs: dict[tuple[int, int], Deduction] = {}
        self._changed = set(self._clues)
        """The clues whose entries in `_pairs` are out of date."""

    @property
    def clue_count(self) -> int:
        return len(self._clues)

    # Adding to what is known

    def learn(self, step: Deduction) -> None:
        for cells, is_mine in (step.safe, False), (step.mines, True):
            for cell in cells:
                if self.is_undecided[cell]:
                    self._step_of[cell] = len(self._learned)
                    self._decide(cell, is_mine)
        self._learned.append(step)

    def open(self, cells: Sequence[int], numbers: bytes) -> None:
        """Open some safe cells. `numbers` holds the number of every cell of the grid."""
        grid = self.grid
        for cell in cells:
            if self.is_undecided[cell]:
                self._decide(cell, is_mine=False)
        for at in cells:
            grid.reveal(at, numbers[at])
            if near := grid.around(at, self.is_undecided):
                self._update(Clue(at, numbers[at] - len(grid.around(at, self.is_mine)), near))

    def _decide(self, cell: int, is_mine: bool) -> None:
        self.is_undecided[cell], self.is_mine[cell] = False, is_mine
        self._mines_left -= is_mine
        for offset in self.grid.graph.steps(cell):
            if clue := self._clues.get(cell + offset):
                cells = [other for other in clue.cells if other != cell]
                self._update(Clue(clue.at, clue.need - is_mine, cells))

    def _update(self, clue: Clue) -> None:
        at, need, cells = clue
        if not 0 <= need <= len(cells):
            raise self.grid.contradiction(at)
        self._changed.add(at)
        if not cells:
            del self._clues[at]
            return
        self._clues[at] = clue
        if need in (0, len(cells)):
            self._ready.append(at)

    # The rules, from the simplest up

    def by_one_clue(self) -> Iterator[Deduction]:
        """The steps that single clues allow. Learning one may allow more."""
        while self._ready:
            if (clue := self._clues.get(self._ready.popleft())) and (step := one_clue(clue)):
                yield step

    def by_all_mines_found(self) -> list[Deduction]:
        if self._mines_left or not (safe := list(find_all(self.is_undecided, 1))):
            return []
        return [Deduction("count", (), safe, mine_count=MineCount(0))]

    def by_two_clues(self) -> list[Deduction]:
        """The steps that pairs of clues allow now, without their patterns' names."""
        clues, pairs, changed = self._clues, self._pairs, self._changed
        steps = self.grid.graph.steps
        for key in [key for key in pairs if not changed.isdisjoint(key)]:
            del pairs[key]
        while changed:
            if a := clues.get(changed.pop()):
                near = {cell + offset for cell in a.cells for offset in steps(cell)}
                # If both clues have changed, the pair is read when the second is popped.
                for at in (clues.keys() & near) - changed:
                    if at != a.at and (step := two_clues(a, clues[at]) or two_clues(clues[at], a)):
                        pairs[step.clues[0].at, step.clues[1].at] = step
        return [pairs[key] for key in sorted(pairs)]

    def named(self, step: Deduction) -> Deduction:
        if step.rule != "two_clues" or not self.grid.graph.is_square:
            return step
        return with_pattern(step, self._clues, self.grid.graph.stride)

    def by_group(self, budget: Budget, *, mine: bool = False) -> list[Deduction]:
        """Steps for a few safe cells, or mines, of the smallest group of clues that proves any."""
        groups = plans(sorted(self._clues.values()), budget)
        for plan in sorted(groups, key=lambda plan: len(plan.boxes)):
            with self.grid.naming_unmet_clues():
                group = count_group(plan, budget)
            if cells := _proved_by(group, mine):
                cells.sort(key=self._preference)
                shortening = Budget(_STEPS_TO_SHORTEN)
                return [
                    self._group_step(plan.clues, cell, mine, shortening)
                    for cell in cells[:_CELLS_TO_TRY]
                ]
        return []

    def by_nearest_clues(self, cell: int, budget: Budget) -> Deduction | None:
        """A step that decides `cell` from the nearest clues, doubling their number as needed."""
        clues, size = self._nearest_first(self._clues.values(), cell), 2
        while size < len(clues) and any(cell in clue.cells for clue in clues[:MOST_NEIGHBOURS]):
            size *= 2
            with self.grid.naming_unmet_clues():
                groups = count_groups(clues[:size], budget)
            group = next((group for group in groups if cell in group.cells), None)
            for mine in False, True:
                if group and cell in _proved_by(group, mine):
                    return self._group_step(group.clues, cell, mine, Budget(_STEPS_TO_SHORTEN))
        return None

    def by_mine_count(self, cell: int, *, mine: bool) -> Deduction:
        """The step for a cell that only the exact count decides. Interior cells share one step."""
        budget = Budget()
        count = self.count(budget)
        interior, own = count.totals.interior, count.group_of.get(cell)
        totals = [group.ways for group in count.totals.groups if group is not own]
        if own:
            totals += [own.ways_with({cell: not mine}, budget) or own.ways, {0: 1, interior: 1}]
        fewest, most = sum(map(min, totals)), sum(map(max, totals))
        cells = [cell] if own else count.interior()
        safe, mines = ((), cells) if mine else (cells, ())
        clues = tuple(sorted(self._clues.values()))
        return Deduction(
            "count", clues, safe, mines, None, MineCount(self._mines_left, fewest, most)
        )

    def count(self, budget: Budget) -> ExactCount:
        """The exact count of a position that is known to be possible."""
        groups = count_groups(list(self._clues.values()), budget)
        return ExactCount(self.grid, bytes(self.is_mine), bytes(self.is_undecided), groups, budget)

    def _group_step(self, clues: list[Clue], cell: int, mine: bool, budget: Budget) -> Deduction:
        """The step that decides `cell` from `clues`. It drops needless clues, farthest first."""

        def suffice(some: list[Clue]) -> bool:
            try:
                count_groups([*some, Clue(cell, not mine, [cell])], budget)
            except UnmetClueError:
                return True
            return False

        clues = self._nearest_first(clues, cell)
        with suppress(TooComplexError):
            while suffice(clues[: len(clues) // 2]):
                clues = clues[: len(clues) // 2]
            for clue in clues[::-1]:
                if suffice(others := [other for other in clues if other is not clue]):
                    clues = others
        safe, mines = ((), [cell]) if mine else ([cell], ())
        return Deduction("group", tuple(sorted(clues)), safe, mines)

    def _nearest_first(self, clues: Iterable[Clue], cell: int) -> list[Clue]:
        distance = self.grid.graph.distances_from(cell)
        return sorted(clues, key=lambda clue: (distance(clue.at), clue.at))

    # Proofs: the steps that one cell rests on, each after those that it uses

    def prove_any_safe(self, budget: Budget) -> list[Deduction]:
        """The simplest proof that some cell is safe, or [] if only the exact count could tell."""
        proof = self.prove_locally(SAFE_CELLS)
        return proof or self.simplest(self.by_group(budget), SAFE_CELLS)

    def prove_locally(self, goal: Goal) -> list[Deduction]:
        """The simplest proof by one or two clues at a time. It is empty if there is none."""
        while steps := list(self.by_one_clue()) or self.by_all_mines_found() or self.by_two_clues():
            if proof := self.simplest(steps, goal):
                return proof
            # A long pattern proves more cells safe than its pair of clues does. Those cells are not
            # learned yet, since one may be the goal, which the next round must still find.
            for step in [self.named(step)._replace(safe=step.safe) for step in steps]:
                # Skip a step if this round has changed its clues: a simpler step may now do.
                if all(self._clues.get(clue.at) == clue for clue in step.clues):
                    self.learn(step)
        return []

    def simplest(self, steps: list[Deduction], goal: Goal) -> list[Deduction]:
        """The best proof of a `goal` cell that ends in one of `steps`; empty if there is none.

        A proof about a flagged cell is preferred, and then the proof with the fewest clues.
        """
        options = []
        for step in steps:
            if cells := goal(step):
                unflagged, distance, cell = min(map(self._preference, cells))
                is_zero = step.rule == "one_clue" and not self.grid.codes[step.clues[0].at]
                options.append((_Effort(unflagged, 1 if is_zero else 2, distance, cell), step))
        # Each option has a lower bound on its effort, so most are skipped without building a proof.
        best, least = None, None
        for bound, step in sorted(options, key=itemgetter(0)):
            if least and least <= bound:
                break
            effort = bound._replace(clues=len(clues_of(self.proof(step))))
            if not least or effort < least:
                best, least = step, effort
        return self.proof(self.named(best).about([least.cell])) if best and least else []

    def _preference(self, cell: int) -> tuple[bool, int, int]:
        """A sort key for proofs, which puts those that clear a wrong flag first."""
        return not self.grid.is_flagged(cell), self._distance(cell), cell

    def proof(self, last: Deduction) -> list[Deduction]:
        last = self._with_fewer_premises(last)
        return [*self.steps_behind(self._premises(last)), last]

    def steps_behind(self, cells: Iterable[int]) -> list[Deduction]:
        """The steps that decided these cells, and those that they rest on, cut to what is used."""
        plain: dict[int, list[int]] = {}  # The plain mines that are used, by their clue.
        learned: dict[int, Deduction] = {}
        pending = list(cells)
        for cell in pending:
            if (place := self._step_of.get(cell)) is None:
                plain.setdefault(self._lowest_full_clue(cell), []).append(cell)
            elif place not in learned:
                learned[place] = self._with_fewer_premises(self._learned[place])
                pending += self._premises(learned[place])
        used = set(pending)
        steps = [self._plain_step(at).about(plain[at]) for at in sorted(plain)]
        return steps + [learned[place].about(used) for place in sorted(learned)]

    def _lowest_full_clue(self, mine: int) -> int:
        return min(self.grid.around(mine, self._is_full)[::-1], key=self.grid.codes.__getitem__)

    def _plain_step(self, at: int) -> Deduction:
        cells = self.grid.around(at, self.grid.covered)
        return Deduction("one_clue", (Clue(at, len(cells), cells),), mines=cells)

    def _premises(self, step: Deduction) -> Collection[int]:
        """The decided cells that a step uses."""
        grid = self.grid
        if step.rule == "count":
            known = [cell for cell in find_all(grid.covered, 1) if not self.is_undecided[cell]]
            return known if step.clues or step.mines else [c for c in known if self.is_mine[c]]
        known = [
            cell
            for clue in step.clues
            for cell in grid.around(clue.at, grid.covered)
            if cell not in clue.cells
        ]
        if step.rule == "one_clue":  # Safe cells follow from mines, and mines from safe cells.
            return [cell for cell in known if self.is_mine[cell] == (not step.clues[0].need)]
        return known

    def _with_fewer_premises(self, step: Deduction) -> Deduction:
        """Restate a two-clue step so that it does not rely on known mines beside its first clue.

        A named pattern, or a step of any other rule, is returned unchanged.
        """
        if step.rule != "two_clues" or step.pattern:
            return step
        grid, (a, b) = self.grid, step.clues
        mines = [c for c in grid.around(a.at, grid.covered) if self.is_mine[c] and c not in a.cells]
        shared = [cell for cell in mines if cell - b.at in grid.graph.steps(b.at)]
        a = Clue(a.at, a.need + len(mines), a.cells + mines)
        return step._replace(clues=(a, Clue(b.at, b.need + len(shared), b.cells + shared)))


def clues_of(proof: Iterable[Deduction]) -> set[int]:
    return {clue.at for step in proof for clue in step.clues}


def _proved_by(group: Group, mine: bool) -> list[int]:
    """The cells that are mines, or safe, in every arrangement of a group."""
    odds = odds_in(group, dict.fromkeys(group.ways, 1))
    return [cell for mined, layouts, cells in odds if mined == mine * layouts for cell in cells]
