"""Finding the simplest proof that some cell is safe."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from ...engine.errors import TooComplexError
from ...engine.grid import find_all
from ..counting.budget import Budget
from ..counting.census import odds_in
from ..counting.clues import Clue, ClueGrid
from ..counting.groups import UnmetClueError, count_group, count_groups
from ..counting.stages import plans
from ..counting.sweeps import Sweep

# Trimming a long proof is a courtesy, so it gets few cells to try and few steps.
_CELLS_TO_TRIM, _STEPS_TO_TRIM = 6, 300_000


class Rule(Enum):
    FULL = auto()  # A clue needs all its unopened neighbours.
    PAIR_MINE = auto()  # A second clue limits the shared cells, so the first needs all its others.
    SATISFIED = auto()  # A clue touches all its mines.
    ALL_FOUND = auto()  # Every mine of the board is found.
    PAIR_SAFE = auto()  # A first clue fills the shared cells, which satisfies the second.
    GROUP = auto()  # No way to meet these clues puts a mine there.
    COUNT = auto()  # Nor does any way to meet all the clues with the board's count of mines.


class Step(NamedTuple):
    """By `rule`, these clues decide `cell`, given that the cells in `premises` are mines."""

    rule: Rule
    cell: int
    clues: tuple[int, ...]
    premises: tuple[int, ...] = ()
    shared: int = 0
    """For a pair, the mines in the cells that both clues touch."""


class Prover:
    """Tries the rules from the simplest up, and remembers why each mine is one."""

    def __init__(self, grid: ClueGrid) -> None:
        self._grid = grid
        self._sweep = Sweep(grid)
        self._is_full = self._sweep.full_clues()
        self._sweep.find_mines()
        self._is_mine = self._sweep.mines()
        self._by_pairs: dict[int, Step] = {}

    def locally(self) -> list[Step] | None:
        """A proof from one or two clues at a time: the mines it needs, then the safe cell."""
        while True:
            if proof := self._by_one_clue() or self._by_all_found():
                return proof
            steps = list(self._pairs())
            if safe := [step for step in steps if step.rule is Rule.PAIR_SAFE]:
                return self._simplest(safe)
            if not steps:
                return None
            for step in steps:
                self._by_pairs.setdefault(step.cell, step)
            self._sweep.add_mines(self._by_pairs)
            self._is_mine = self._sweep.mines()

    def by_group(self, budget: Budget) -> list[Step] | None:
        """A proof from several clues at once, without the count of mines."""
        for plan in sorted(plans(self._sweep.clues(), budget), key=lambda plan: len(plan.stages)):
            try:
                group = count_group(plan, budget)
            except UnmetClueError as error:
                raise self._grid.contradiction(error.args[0]) from None
            odds = odds_in(group, dict.fromkeys(group.ways, 1))
            if safe := [cell for mined, _, cells in odds if not mined for cell in cells]:
                safe.sort(key=self._unflagged_last)
                trimming = Budget(_STEPS_TO_TRIM)
                return self._simplest(
                    [
                        self._group_step(cell, self._trim(plan.clues, cell, trimming))
                        for cell in safe[:_CELLS_TO_TRIM]
                    ]
                )
        return None

    def by_count(self, safe: list[int]) -> list[Step]:
        """The proof for cells that only the count of mines shows to be safe."""
        clues = tuple(clue.at for clue in self._sweep.clues())
        cell = min(safe, key=self._unflagged_last)
        return self._proof(Step(Rule.COUNT, cell, clues, self._all_mines()))

    def _by_one_clue(self) -> list[Step] | None:
        untried = bytearray(self._sweep.satisfied_clues())
        simplest, fewest = None, len(untried)
        for cell in find_all(self._sweep.easiest_safe(), 1):
            for at in self._grid.around(cell, untried):
                untried[at] = False
                known = self._mines_around(at)
                if (clues := len({at}.union(*map(self._clues_behind, known)))) < fewest:
                    simplest, fewest = Step(Rule.SATISFIED, cell, (at,), known), clues
            # Only a 0 needs fewer clues than two, and cells beside one shut out the others.
            if fewest <= 2:
                break
        return self._proof(simplest) if simplest else None

    def _by_all_found(self) -> list[Step] | None:
        if self._is_mine.count(1) != self._grid.spec.mines:
            return None
        cell = min(find_all(self._sweep.undecided(), 1), key=self._unflagged_last)
        return self._proof(Step(Rule.ALL_FOUND, cell, (), self._all_mines()))

    def _pairs(self) -> Iterator[Step]:
        touching: dict[int, list[Clue]] = {}
        for clue in self._sweep.clues():
            for cell in clue.cells:
                touching.setdefault(cell, []).append(clue)
        pairs = {
            (a.at, b.at): (a, b)
            for near in touching.values()
            for a in near
            for b in near
            if a.need >= b.need and a is not b
        }
        for ats, (a, b) in pairs.items():
            only_a = [cell for cell in a.cells if cell not in b.cells]
            if a.need - b.need == len(only_a):
                only_b = [cell for cell in b.cells if cell not in a.cells]
                seen_by_a = self._mines_around(a.at)
                known = tuple(cell for cell in self._mines_around(b.at) if cell not in seen_by_a)
                shared = self._grid.codes[b.at] - len(known)
                for rule, cells in ((Rule.PAIR_MINE, only_a), (Rule.PAIR_SAFE, only_b)):
                    yield from (Step(rule, cell, ats, known, shared) for cell in cells)

    def _mines_around(self, at: int) -> tuple[int, ...]:
        return tuple(self._grid.around(at, self._is_mine))

    def _reason(self, mine: int) -> Step:
        return self._by_pairs.get(mine) or Step(Rule.FULL, mine, (self._plainest_clue(mine),))

    def _plainest_clue(self, mine: int) -> int:
        """The lowest full clue beside a mine."""
        return min(self._grid.around(mine, self._is_full)[::-1], key=self._grid.codes.__getitem__)

    def _clues_behind(self, mine: int) -> Collection[int]:
        if mine in self._by_pairs:
            return clues_of(self._proof(self._by_pairs[mine]))
        return (self._plainest_clue(mine),)

    def _all_mines(self) -> tuple[int, ...]:
        """Clue by clue, the highest first, so that a proof can name each clue's mines together."""
        grid = self._grid
        full = sorted(find_all(self._is_full, 1), key=grid.codes.__getitem__, reverse=True)
        by_one_clue = {mine: None for at in full for mine in grid.around(at, grid.covered)}
        return (*by_one_clue, *self._by_pairs)

    def _trim(self, clues: list[Clue], cell: int, budget: Budget) -> list[Clue]:
        """Drop the clues that the proof of `cell` can do without, the farthest first."""
        x, y = self._grid.position(cell)

        def distance(clue: Clue) -> tuple[int, int]:
            i, j = self._grid.position(clue.at)
            return (i - x) ** 2 + (j - y) ** 2, clue.at

        clues = sorted(clues, key=distance)
        with suppress(TooComplexError):
            while _rule_out(clues[: len(clues) // 2], cell, budget):
                clues = clues[: len(clues) // 2]
            for clue in clues[::-1]:
                others = [other for other in clues if other is not clue]
                if _rule_out(others, cell, budget):
                    clues = others
        return clues

    def _group_step(self, cell: int, clues: list[Clue]) -> Step:
        ats = {clue.at for clue in clues}
        near = {mine for at in ats for mine in self._mines_around(at)}
        return Step(Rule.GROUP, cell, tuple(sorted(ats)), tuple(sorted(near)))

    def _simplest(self, steps: list[Step]) -> list[Step]:
        """Of proofs by one rule, one that clears a wrong flag, and then the shortest."""

        def effort(proof: list[Step]) -> tuple[bool, int, int]:
            unflagged, cell = self._unflagged_last(proof[-1].cell)
            return unflagged, len(clues_of(proof)), cell

        return min(map(self._proof, steps), key=effort)

    def _unflagged_last(self, cell: int) -> tuple[bool, int]:
        return not self._grid.is_flagged(cell), cell

    def _proof(self, last: Step) -> list[Step]:
        """Every step that `last` rests on, each after its premises, and then `last`."""
        proof: dict[int, Step] = {}
        pending = [last]
        while pending:
            step = pending[-1]
            if missing := [self._reason(cell) for cell in step.premises if cell not in proof]:
                pending += reversed(missing)
            else:
                proof[step.cell] = pending.pop()
        return list(proof.values())


def clues_of(proof: Sequence[Step]) -> set[int]:
    return {at for step in proof for at in step.clues}


def _rule_out(clues: list[Clue], cell: int, budget: Budget) -> bool:
    """Whether a mine at `cell` would break these clues."""
    try:
        count_groups([*clues, Clue(cell, 1, [cell])], budget)
    except UnmetClueError:
        return True
    return False
