"""The ways to find a fair board. Each gives None when its budget is spent."""

from functools import lru_cache
from math import comb

from minesweeper_core import Layout, PlacementRequest, Position, Tiling
from minesweeper_core.solver import Checker, Grade, grade

from .draws import scatter

# An exact grading costs about as much as this many draws.
_GRADING_COST = 10

# `FairSearch.walk` moves a mine at most `_MOST_CHANGES` times. After every `_CHANGES_OF_A_KIND`
# moves, it switches between moving mines into the opening and moving them close to other mines.
_MOST_CHANGES, _CHANGES_OF_A_KIND = 20_000, 20


@lru_cache(maxsize=8)
def checker_for(width: int, height: int, tiling: Tiling) -> Checker:
    return Checker(width, height, tiling=tiling)


class FairSearch:
    """A search for one board. Sets of cells are the checker's bit sets."""

    def __init__(self, request: PlacementRequest, level: str | None) -> None:
        spec = request.spec
        self._request = request
        self._level = level
        self._rng = request.rng
        self._count = spec.mines
        self._on_squares = spec.tiling.name == "square"
        self._checker, self._allowed, self._budget = _prepare(
            spec.width, spec.height, spec.mines, spec.tiling, request.click
        )

    def walk(self) -> Layout | None:
        """Repair a board, and then move its mines one by one until it has the level.

        This is for tilings other than squares. On some, hardly any draw is fair, and on others
        nearly all are easy.
        """
        if self._level not in ("medium", "hard"):
            return self.repair()
        if not (fair := FairSearch(self._request, None).repair()):
            return None
        checker, rng = self._checker, self._rng
        mines = fair_mines = checker.bits(fair)
        changes = min(_MOST_CHANGES, self._budget)
        for change in range(changes):
            self._request.report_progress(change / changes)
            if not self._undecided(mines, self._allowed):
                fair_mines = mines
                if self._level == "medium" and self._reaches_the_level(mines):
                    return checker.layout(mines)
            elif self._level == "hard" and is_hard(checker.layout(mines), self._request.click):
                return checker.layout(mines)
            if not fair_mines or not (empty := self._allowed ^ fair_mines):
                break
            # A small opening leaves more to reason about, and so do mines that stand close.
            if change // _CHANGES_OF_A_KIND % 2:
                targets = empty & checker.around(checker.around(scatter(fair_mines, 1, rng)))
            else:
                targets = empty & self._opening(fair_mines)
            mines = fair_mines ^ scatter(fair_mines, 1, rng) ^ scatter(targets or empty, 1, rng)
        return None

    def _opening(self, mines: int) -> int:
        """The cells that the first click opens."""
        checker = self._checker
        zeros, opened = checker.board ^ checker.around(mines), checker.board ^ self._allowed
        while (wider := opened | checker.around(opened & zeros)) != opened:
            opened = wider
        return opened

    def uniform(self) -> Layout | None:
        """Draw until a board is accepted, so that every acceptable board is equally likely."""
        draws, click = self._budget, self._request.click
        while draws > 0:
            self._request.report_progress(1 - draws / self._budget)
            mines = scatter(self._allowed, self._count, self._rng)
            draws -= 1
            is_unfair = self._on_squares and has_coin_flip(self._checker, mines)
            stuck = is_unfair or self._undecided(mines, self._allowed)
            if self._level != "hard":
                if not stuck and self._reaches_the_level(mines):
                    return self._checker.layout(mines)
            elif stuck:
                draws -= _GRADING_COST
                if not is_unfair and is_hard(layout := self._checker.layout(mines), click):
                    return layout
        return None

    def repair(self) -> Layout | None:
        """Move mines wherever the checker sticks, and let it go on from there.

        A move can undo what was deduced before it, so a board is accepted only after a pass
        from the click that needs no move.
        """
        spec = self._request.spec
        side = spec.width + spec.height
        budget = whole_budget = self._budget + 8 * side
        while budget > 0:
            self._request.report_progress(1 - budget / whole_budget)
            mines = scatter(self._allowed, self._count, self._rng)
            stuck = self._undecided(mines, self._allowed)
            rounds = 0
            while stuck and rounds < min(budget, 20 * side):
                mines, stuck = self._move_frontier_mines(mines, stuck, evenly=rounds < side // 2)
                stuck = self._undecided(mines, stuck) or self._undecided(mines, self._allowed)
                rounds += 1
                self._request.report_progress(1 - (budget - rounds) / whole_budget)
            if not stuck and self._reaches_the_level(mines):
                return self._checker.layout(mines)
            budget -= rounds + 1
        return None

    def _undecided(self, mines: int, hidden: int) -> int:
        return self._checker.undecided(mines, hidden, pairs=self._level != "easy")

    def _reaches_the_level(self, mines: int) -> bool:
        return self._level != "medium" or bool(
            self._checker.undecided(mines, self._allowed, pairs=False)
        )

    def _move_frontier_mines(self, mines: int, stuck: int, *, evenly: bool) -> tuple[int, int]:
        """Change about a quarter of the frontier. Gives the mines and the undecided cells.

        Pushing frontier mines into the interior, the undecided cells that no clue sees, ends
        soonest. But it heaps them where play ends: on the edges and in the corners. So at first
        it works `evenly`: it pulls mines back out of an interior that is denser than the board,
        and once the interior is small it scatters mines over the whole board instead.
        """
        checker, room = self._checker, self._allowed.bit_count()
        seen = checker.around(checker.board ^ (stuck | mines))
        frontier, interior = stuck & seen, stuck & ~seen
        crowded = (interior & mines).bit_count() * room > self._count * interior.bit_count()
        if evenly and crowded and frontier & ~mines:
            sources, targets = interior & mines, frontier & ~mines
            moving = targets.bit_count() // 4
        else:
            # With no mine on the frontier, the undecided cells are walled in by mines found.
            wall = mines & checker.around(stuck)
            sources, targets = frontier & mines or wall & seen or wall, interior & ~mines
            moving = sources.bit_count() // 4
            if not targets or (evenly and 8 * targets.bit_count() < room - self._count):
                empty = self._allowed & ~mines
                targets = empty & ~frontier or empty
        moving = min(moving + 1, sources.bit_count(), targets.bit_count())
        lifted = scatter(sources, moving, self._rng)
        return mines ^ lifted ^ scatter(targets, moving, self._rng), stuck | lifted


def has_coin_flip(checker: Checker, mines: int) -> bool:
    """Whether some mines could swap with the safe cells beside them, and change no other number.

    Then no clue ever tells the two layouts apart, unless the first click is one of those cells.
    It finds the two commonest such 50/50s of squares, which costs far less than solving the board.
    """
    row, safe = checker.stride, checker.board ^ mines
    # Two cells side by side, and no safe cell in the line of three at either end.
    for along, across in ((1, row), (row, 1)):
        lines = safe | safe << across | safe >> across
        pairs = mines & safe >> along | safe & mines >> along
        if pairs & ~(lines << along | lines >> 2 * along):
            return True
    # A square of four, mined on one diagonal, and no safe cell off any of its corners.
    squares = mines & mines >> row + 1 & safe >> 1 & safe >> row
    squares |= safe & safe >> row + 1 & mines >> 1 & mines >> row
    corners = safe << row + 1 | safe << row - 2 | safe >> 2 * row - 1 | safe >> 2 * row + 2
    return bool(squares & ~corners)


def is_hard(layout: Layout, click: Position) -> bool:
    return grade(layout, click) is Grade.HARD


@lru_cache(maxsize=16)
def _prepare(
    width: int, height: int, mines: int, tiling: Tiling, click: Position
) -> tuple[Checker, int, int]:
    """The checker, the cells that may hold mines, and how many runs of the checker to allow.

    Those cells are all but the click and its neighbours. Each pass starts with just them hidden.
    """
    checker, cells = checker_for(width, height, tiling), width * height
    allowed = checker.board ^ checker.around(checker.bits([click]))
    room = allowed.bit_count()
    # Allow fewer runs on a large board, where each is slow, and on a board with very few layouts.
    runs = max(min(200 * cells, 4_000_000_000 // (cells * (width + height))), 40)
    if min(mines, room - mines) < 4:
        runs = min(runs, 40 * _GRADING_COST * comb(room, mines))
    return checker, allowed, runs
