import random

import pytest
from hypothesis import given, settings

from minesweeper_core import InvalidBoardError, Layout, OutOfBoundsError
from minesweeper_core.solver import Checker
from tests.oracles import layouts, undecided_by_a_player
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
