import random
from collections import Counter

import pytest

from minesweeper_core import (
    ContradictionError,
    InvalidArgumentError,
    Layout,
    TooComplexError,
    UnsupportedBoardError,
)
from minesweeper_core.puzzles import Puzzle, Solution, as_view, counting, make_puzzle, solve
from minesweeper_core.solver import analyze

from . import oracle


def typed(rows, mines=None):
    rows = rows.split("/")
    clues = {(x, y): int(c) for y, row in enumerate(rows) for x, c in enumerate(row) if c != "."}
    return Puzzle(len(rows[0]), len(rows), clues, mines)


def any_puzzle(rng):
    """Often with many solutions, and now and then with a wrong clue or total."""
    width, height = rng.randint(1, 5), rng.randint(2, 4)
    cells = [(x, y) for y in range(height) for x in range(width)]
    layout = Layout(width, height, rng.sample(cells, rng.randint(0, len(cells) // 2)))
    share = rng.uniform(0.4, 0.9)
    clues = {
        cell: layout.adjacent(*cell) if rng.random() < 0.97 else rng.randint(0, 4)
        for cell in cells
        if cell not in layout.mines and rng.random() < share
    }
    total = rng.choice(
        [None, None, len(layout.mines), len(layout.mines), rng.randrange(len(cells))]
    )
    return Puzzle(width, height, clues, total)


def sparse(rng):
    """One clue short of easy, which is where the harder levels lie."""
    puzzle = make_puzzle(4, 4, 6, seed=rng.getrandbits(32), level="easy", total=rng.random() < 0.7)
    clues = rng.sample([*puzzle.clues.items()], len(puzzle.clues) - 1)
    return Puzzle(4, 4, dict(clues), puzzle.mines)


def test_solve_agrees_with_backtracking_and_a_naive_grader():
    rng, seen = random.Random(1), Counter()
    for puzzle in [any_puzzle(rng) for _ in range(400)] + [sparse(rng) for _ in range(150)]:
        layouts = list(oracle.layouts(puzzle))
        level = oracle.level(puzzle) if len(layouts) == 1 else None
        mines = frozenset.intersection(*layouts) if layouts else set()
        safe = set(oracle.hidden(puzzle)).difference(*layouts) if layouts else set()
        assert solve(puzzle) == Solution(len(layouts), mines, safe, level), puzzle
        seen[level or min(len(layouts), 2)] += 1
    assert min(seen[kind] for kind in (0, 2, "easy", "medium", "hard")) >= 5, seen


@pytest.mark.parametrize(
    ("rows", "mines", "count", "level"),
    [
        ("1..", None, 2, None),  # No clue touches the last cell.
        ("1..", 1, 1, "easy"),
        ("1..", 2, 1, "easy"),
        ("1..", 0, 0, None),
        (".../121", None, 1, "medium"),
        (".1.1.", 1, 1, "hard"),
        (".1.1.", None, 2, None),
        ("00/00", None, 1, "easy"),
        ("01/00", None, 0, None),
        ("/".join(["." * 10] * 10), None, 2**100, None),
    ],
)
def test_cases(rows, mines, count, level):
    solution = solve(typed(rows, mines))
    assert (solution.count, solution.level) == (count, level)


def test_a_view_has_a_total_that_fits():
    rng = random.Random(2)
    for _ in range(150):
        puzzle = any_puzzle(rng)
        if layouts := set(oracle.layouts(puzzle)):
            assert analyze(as_view(puzzle)).sample(rng).mines in layouts
        else:
            with pytest.raises(ContradictionError):
                analyze(as_view(puzzle))


def test_past_the_budget_is_a_refusal_and_never_another_puzzle(monkeypatch):
    hard = make_puzzle(8, 8, 16, seed=1, level="hard")
    monkeypatch.setattr(counting, "STEP_BUDGET", 5)
    with pytest.raises(TooComplexError, match="this puzzle"):
        solve(hard)
    with pytest.raises(UnsupportedBoardError, match="lower level"):
        make_puzzle(8, 8, 16, seed=1, level="hard")


@pytest.mark.parametrize("function", [solve, as_view])
def test_only_a_puzzle_is_taken(function):
    with pytest.raises(InvalidArgumentError):
        function("1..")
