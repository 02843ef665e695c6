from dataclasses import replace
from itertools import islice

import pytest

from minesweeper_core import (
    InvalidArgumentError,
    InvalidBoardError,
    InvalidOptionError,
    Layout,
    UnknownPolicyError,
    UnsupportedBoardError,
)
from minesweeper_core.puzzles import make_puzzle, solve

from . import oracle

LEVELS = ["easy", "medium", "hard"]


def level_of(puzzle):
    return oracle.level(puzzle) if len([*islice(oracle.layouts(puzzle), 2)]) == 1 else None


@pytest.mark.parametrize("total", [True, False])
@pytest.mark.parametrize("level", [*LEVELS, None])
def test_one_solution_at_the_level_and_no_clue_to_spare(level, total):
    for seed in range(4):
        puzzle = make_puzzle(5, 6, 9, seed=seed, level=level, total=total)
        (mines,) = oracle.layouts(puzzle)
        assert (len(mines), puzzle.mines) == (9, 9 if total else None)
        assert level in (oracle.level(puzzle), None)
        for spared in puzzle.clues:
            fewer = replace(puzzle, clues={c: n for c, n in puzzle.clues.items() if c != spared})
            assert level_of(fewer) not in LEVELS[: LEVELS.index(level or "hard") + 1]


@pytest.mark.parametrize("level", ["hard", None])
def test_a_hard_puzzle_needs_a_group_and_not_just_the_total(level):
    puzzles = (make_puzzle(4, 4, 6, seed=seed, level=level) for seed in range(6 if level else 60))
    for puzzle in [puzzle for puzzle in puzzles if oracle.level(puzzle) == "hard"]:
        known, rules = oracle.known_by(puzzle, 2), oracle.constraints(puzzle)
        total = set(oracle.hidden(puzzle)), puzzle.mines
        assert oracle.proved(rules, known)
        assert not any(oracle.proved([rule, total], known) for rule in rules)


def test_seeds_differ_and_no_cell_is_always_safe():
    puzzles = [make_puzzle(3, 3, 3, level="easy", seed=seed) for seed in range(30)]
    assert len(frozenset().union(*(solve(puzzle).mines for puzzle in puzzles))) == 9
    assert make_puzzle(8, 8, 16) != make_puzzle(8, 8, 16)


def test_a_policy_lays_the_mines():
    puzzle = make_puzzle(8, 6, 12, seed=1, level="medium", policy="symmetric")
    mines = solve(puzzle).mines
    assert (len(mines), {(7 - x, 5 - y) for x, y in mines}) == (12, mines)


def test_no_mine_of_a_given_layout_moves():
    layout = Layout.from_text("*.*./.**./*..*")
    for seed in range(10):
        puzzle = make_puzzle(4, 3, 6, seed=seed, policy="fixed", options={"layout": layout})
        assert list(oracle.layouts(puzzle)) == [layout.mines]


def test_a_large_puzzle_is_solved_by_the_rules_where_a_count_would_not_end():
    solution = solve(make_puzzle(40, 40, 400, seed=1, level="medium"))
    assert (solution.count, len(solution.mines), solution.level) == (1, 400, "medium")


@pytest.mark.parametrize(
    ("size", "how", "error"),
    [
        ((2, 2, 1), {"level": "hard"}, UnsupportedBoardError),
        ((4, 4, 15), {"total": False}, UnsupportedBoardError),
        ((51, 50, 600), {"level": "hard"}, UnsupportedBoardError),
        ((101, 100, 2500), {}, UnsupportedBoardError),
        ((4, 4, 3), {"policy": "symmetric"}, UnsupportedBoardError),
        ((4, 4, 16), {}, InvalidBoardError),
        ((4, 4, 4), {"level": "guess"}, InvalidOptionError),
        ((4, 4, 4), {"seed": 1.5}, InvalidOptionError),
        ((4, 4, 4), {"total": 4}, InvalidArgumentError),
        ((4, 4, 4), {"policy": "none"}, UnknownPolicyError),
    ],
)
def test_what_cannot_be_made_is_refused(size, how, error):
    with pytest.raises(error):
        make_puzzle(*size, **how)
