"""Finding the simplest proof that some cell is safe."""

from collections.abc import Iterator
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from ..engine.errors import TooComplexError
from ..engine.grid import find_all
from ..engine.view import FLAGGED
from .boxes import independent_groups
from .clues import Clue, ClueGrid
from .counting import Budget, UnmetClueError, count_group, count_groups
from .sweeps import Sweep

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
        self._clues = Sweep(grid).clues()
        self._mines = {
            cell: Step(Rule.FULL, cell, (clue.at,))
            for clue in sorted(self._clues, key=lambda clue: -clue.need)
            if clue.need == len(clue.cells)
            for cell in clue.cells
        }

    def locally(self) -> list[Step] | None:
        """A proof from one or two clues at a time: the mines it needs, then the safe cell."""
        while True:
            if safe := list(self._satisfied()) or list(self._all_found()):
                return self._simplest(safe)
            steps = list(self._pairs())
            if safe := [step for step in steps if step.rule is Rule.PAIR_SAFE]:
                return self._simplest(safe)
            if not steps:
                return None
            for step in steps:
                self._mines.setdefault(step.cell, step)

    def by_group(self, budget: Budget) -> list[Step] | None:
        """A proof from several clues at once, without the count of mines."""
        clues = self._remaining()
        for boxes in sorted(independent_groups(clues), key=len):
            group = count_group(clues, boxes, budget)
            mined = group.mines_in_boxes(dict.fromkeys(group.ways, 1))
            safe = [c for (_, cells), n in zip(boxes, mined, strict=True) if not n for c in cells]
            if safe:
                members = [clues[number] for number in {n for box, _ in boxes for n in box}]
                safe.sort(key=self._unflagged_last)
                trimming = Budget(_STEPS_TO_TRIM)
                return self._simplest(
                    [
                        self._group_step(cell, self._trim(members, cell, trimming))
                        for cell in safe[:_CELLS_TO_TRIM]
                    ]
                )
        return None

    def by_count(self, safe: list[int]) -> list[Step]:
        """The proof for cells that only the count of mines shows to be safe."""
        clues = tuple(clue.at for clue in self._remaining())
        cell = min(safe, key=self._unflagged_last)
        return self._proof(Step(Rule.COUNT, cell, clues, tuple(self._mines)))

    def _satisfied(self) -> Iterator[Step]:
        for at, need, cells in self._clues:
            known = tuple(cell for cell in cells if cell in self._mines)
            if len(known) == need:
                yield from (Step(Rule.SATISFIED, c, (at,), known) for c in cells if c not in known)

    def _all_found(self) -> Iterator[Step]:
        if len(self._mines) == self._grid.spec.mines:
            rest = (cell for cell in find_all(self._grid.covered, 1) if cell not in self._mines)
            yield Step(Rule.ALL_FOUND, min(rest, key=self._unflagged_last), (), tuple(self._mines))

    def _pairs(self) -> Iterator[Step]:
        touching: dict[int, list[Clue]] = {}
        for clue in self._clues:
            for cell in clue.cells:
                if cell not in self._mines:
                    touching.setdefault(cell, []).append(clue)
        pairs = {(a.at, b.at): (a, b) for near in touching.values() for a in near for b in near}
        for ats, (a, b) in pairs.items():
            only_a = [cell for cell in a.cells if cell not in b.cells]
            only_b = [cell for cell in b.cells if cell not in a.cells]
            known = tuple(cell for cell in only_b if cell in self._mines)
            shared = b.need - len(known)
            if a.need - shared == len(only_a):
                for rule, cells in ((Rule.PAIR_MINE, only_a), (Rule.PAIR_SAFE, only_b)):
                    yield from (
                        Step(rule, c, ats, known, shared) for c in cells if c not in self._mines
                    )

    def _remaining(self) -> list[Clue]:
        """The clues that touch an undecided cell, less the mines found."""
        return [
            Clue(at, need - len(cells) + len(left), left)
            for at, need, cells in self._clues
            if (left := [cell for cell in cells if cell not in self._mines])
        ]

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
        near = {c for clue in self._clues if clue.at in ats for c in clue.cells if c in self._mines}
        return Step(Rule.GROUP, cell, tuple(sorted(ats)), tuple(sorted(near)))

    def _simplest(self, steps: list[Step]) -> list[Step]:
        """Of proofs by one rule, one that clears a wrong flag, and then the shortest."""

        def effort(proof: list[Step]) -> tuple[bool, int, int]:
            unflagged, cell = self._unflagged_last(proof[-1].cell)
            return unflagged, len({at for step in proof for at in step.clues}), cell

        return min(map(self._proof, steps), key=effort)

    def _unflagged_last(self, cell: int) -> tuple[bool, int]:
        return self._grid.codes[cell] != FLAGGED, cell

    def _proof(self, last: Step) -> list[Step]:
        """Every step that `last` rests on, each after its premises, and then `last`."""
        proof: dict[int, Step] = {}
        pending = [last]
        while pending:
            step = pending[-1]
            if missing := [self._mines[cell] for cell in step.premises if cell not in proof]:
                pending += reversed(missing)
            else:
                proof[step.cell] = pending.pop()
        return list(proof.values())


def _rule_out(clues: list[Clue], cell: int, budget: Budget) -> bool:
    """Whether a mine at `cell` would break these clues."""
    try:
        count_groups([*clues, Clue(cell, 1, [cell])], budget)
    except UnmetClueError:
        return True
    return False
