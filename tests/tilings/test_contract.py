"""`check_tiling` on sound tilings and on broken ones."""

import random
from itertools import count

import pytest

from minesweeper_core import UnsupportedBoardError
from minesweeper_core.testing import check_tiling
from tests.tilings.boards import BUILT_IN
from tests.tilings.test_plugins import square, tiling_with

CALLS = count()


@pytest.mark.parametrize("name", ["square", *BUILT_IN])
def test_a_built_in_passes_without_a_warning(name):
    report = check_tiling(name, sizes=[(9, 10), (12, 8)])
    assert (report.failures, report.warnings, report.served) == ((), (), 2)


def refuse():
    raise UnsupportedBoardError("never")


def squares(width, height, shift=lambda: 0):
    return [square(x + shift(), y) for y in range(height) for x in range(width)]


@pytest.mark.parametrize(
    ("hooks", "check"),
    [
        ({"find_neighbours": lambda x, y: [(x + 1, y)]}, "keeps_the_rules"),
        (
            {"find_neighbours": lambda width, x, y: [((x + d) % width, y) for d in (1, -1)]},
            "keeps_the_rules",
        ),
        ({"find_neighbours": refuse}, "serves_a_board"),
        (
            {"outline_cells": lambda width, height: squares(width, height, random.random)},
            "repeatable",
        ),
        (
            {"outline_cells": lambda width, height: squares(width, height, CALLS.__next__)},
            "repeatable",
        ),
    ],
)
def test_faults(hooks, check):
    assert {failure.check for failure in check_tiling(tiling_with(**hooks)).failures} == {check}


def beside(x, y):
    return [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]


@pytest.mark.parametrize(
    "outlines",
    [
        lambda width, height: [square(0, 0)] * (width * height),
        lambda width, height: [square(x * 0.97, y) for y in range(height) for x in range(width)],
        lambda width, height: [square(2.5, 2.5, 0.2), *squares(width, height)[:-1]],
    ],
    ids=["all in one place", "a little too close", "one inside another"],
)
def test_a_warning_of_outlines_that_overlap(outlines):
    report = check_tiling(
        tiling_with(outline_cells=outlines, find_neighbours=beside), sizes=[(5, 5)]
    )
    assert (report.ok, [w.check for w in report.warnings]) == (True, ["outlines_do_not_overlap"])


@pytest.mark.parametrize("own_row", [True, False])
def test_a_warning_of_cells_that_no_clue_tells_apart(own_row):
    def in_pairs(x, y):
        rows = (y - 1, y, y + 1) if own_row else (y - 1, y + 1)
        return [(i, j) for i in (x, x ^ 1) for j in rows if (i, j) != (x, y)]

    (warning,) = check_tiling(tiling_with(find_neighbours=in_pairs)).warnings
    assert warning.check == "cells_can_be_told_apart"
    assert "(0,0) and (1,0)" in warning.message
