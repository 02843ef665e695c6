import random
from random import Random

import pytest
from hypothesis import given, settings

from minesweeper_core import InvalidBoardError, Layout, OutOfBoundsError
from minesweeper_core.solver import Checker
from minesweeper_core.solver.checking import grading
from minesweeper_plugins.no_guess.search import has_coin_flip
from tests.oracles import all_cells, around, layouts, solvable_by_brute_force, undecided_by_a_player
from tests.players import deal, safe_cells


def agrees(layout, start, pairs):
    checker = Checker(layout.width, layout.height)
    left = checker.undecided(
        checker.bits(layout), checker.board ^ checker.bits([start]), pairs=pairs
    )
    return checker.layout(left).mines == undecided_by_a_player(layout, start, pairs)


@settings(max_examples=400)
@given(layouts(max_width=9, max_height=9, max_density=0.35))
def test_the_checker_gets_as_far_as_a_player_and_no_further(layout):
    start = min(safe_cells(layout), key=lambda cell: layout.adjacent(*cell))
    assert agrees(layout, start, pairs=True)
    assert agrees(layout, start, pairs=False)


@pytest.mark.parametrize("spec", [(30, 16, 99), (8, 8, 16), (12, 3, 7)], ids=str)
def test_on_boards_that_need_many_pairs(spec):
    for seed in range(15 if spec[0] == 30 else 200):
        start = random.Random(seed).randrange(spec[0]), 1
        assert agrees(deal(*spec, start, seed=seed, first_click="opening"), start, pairs=True)


@given(layouts())
def test_bit_sets(layout):
    checker = Checker(layout.width, layout.height)
    assert (
        checker.bits(layout)
        == checker.bits(layout.mines)
        == sum(1 << y * checker.stride + x for x, y in layout.mines)
    )
    assert checker.layout(checker.bits(layout)) == layout
    assert checker.around(1) == checker.bits([(0, 0), *layout.spec.neighbours(0, 0)])


def test_cells_of_another_board_are_refused():
    with pytest.raises(OutOfBoundsError):
        Checker(2, 2).bits([(2, 0)])
    with pytest.raises(InvalidBoardError):
        Checker(2, 2).bits(Layout.from_text("*.."))


@pytest.mark.parametrize("side", [5, 6, 9, 100])
@pytest.mark.parametrize("pairs", [False, True])
def test_windows_decide_what_a_player_does(side, pairs, monkeypatch):
    monkeypatch.setattr(grading, "_SIDE", side)
    monkeypatch.setattr(grading, "_THIN_CELLS", 0)
    rng, cleared = Random(side), 0
    for _ in range(25):
        width, height = rng.randint(1, 14), rng.randint(4, 14)
        start, cells = (rng.randrange(width), rng.randrange(height)), all_cells(width, height)
        far = [cell for cell in cells if cell != start and cell not in around(start, width, height)]
        layout = Layout(width, height, rng.sample(far, len(far) // rng.randint(5, 9)))
        grid, expected = (
            grading.WindowedSolve(layout, [start]),
            undecided_by_a_player(layout, start, pairs),
        )
        assert grid.settle(pairs=pairs) == (not expected)
        if expected:
            assert {
                cell for cell, left in zip(cells, grid.hidden(), strict=True) if left
            } == expected
        cleared += not expected
    assert 0 < cleared < 25


@pytest.mark.parametrize("left", range(8))
def test_a_pair_of_clues_two_apart_is_read_wherever_the_windows_part(left, monkeypatch):
    """A 6 has five cells of its own, so it gives a 1 its mine. No other rule applies."""
    monkeypatch.setattr(grading, "_SIDE", 5)
    monkeypatch.setattr(grading, "_THIN_CELLS", 0)
    layout = Layout(
        14, 3, [(left + 2, 0), *[(left + 3, y) for y in (0, 2)], *[(left + 4, y) for y in range(3)]]
    )
    solve = grading.WindowedSolve(layout, [(left + 1, 1), (left + 3, 1)])
    solve.settle(pairs=True)
    assert solve.hidden()[left] == 0


def test_a_coin_flip_is_never_on_a_solvable_board():
    rng, found = Random(1), 0
    for _ in range(400):
        width, height = rng.randint(2, 5), rng.randint(3, 4)
        far = [(x, y) for x, y in all_cells(width, height) if x > 1 or y > 1]
        layout = Layout(width, height, rng.sample(far, rng.randint(1, min(len(far), 4))))
        checker = Checker(width, height)
        if has_coin_flip(checker, checker.bits(layout)):
            found += 1
            assert not solvable_by_brute_force(layout, (0, 0))
    assert found > 50
