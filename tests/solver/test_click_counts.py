import random

import pytest
from hypothesis import given, settings

from minesweeper_core import InvalidArgumentError, Layout
from minesweeper_core.solver import islands, openings, three_bv, zini
from tests.oracles import all_cells, around, layouts

FIGURES = (three_bv, openings, islands, zini)


def connected(cells, size):
    groups, left = [], set(cells)
    while left:
        todo = [left.pop()]
        for cell in todo:
            todo += around(cell, *size) & left
            left -= around(cell, *size)
        groups.append(set(todo))
    return groups


def naive_units(layout, graph=None):
    """The zeros of each opening, and the lone cells."""
    size = layout.width, layout.height, graph
    safe = set(all_cells(*size)) - layout.mines
    zeros = {cell for cell in safe if not around(cell, *size) & layout.mines}
    return connected(zeros, size), {c for c in safe - zeros if not around(c, *size) & zeros}


def naive_zini(layout, graph=None):
    size = layout.width, layout.height, graph
    window = {cell: around(cell, *size) | {cell} for cell in all_cells(*size)}
    areas, lone = naive_units(layout, graph)
    unsolved = areas + [{cell} for cell in lone]
    safe = sorted(set(window) - layout.mines)
    hidden, unflagged, clicks = set(safe), set(layout.mines), 0

    def premium(cell):
        reached = sum(bool(unit & window[cell]) for unit in unsolved)
        return reached - len(unflagged & window[cell]) - 1 - (cell in hidden)

    while unsolved:
        best = max(safe, key=premium)
        if premium(best) >= 0:
            clicks += (best in hidden) + len(unflagged & window[best]) + 1
            unflagged -= window[best]
            clicked = window[best]
        else:
            clicks += 1
            clicked = {min(map(min, unsolved))}
        hidden -= clicked
        for unit in [unit for unit in unsolved if unit & clicked]:
            unsolved.remove(unit)
            hidden -= set().union(*(window[zero] for zero in unit - lone))
    return clicks


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (".../.*./...", [8, 0, 1, 5]),
        (".*..../....../....*./*...../...*..", [10, 3, 3, 8]),
        (".", [1, 1, 0, 1]),
        ("*.", [1, 0, 1, 1]),
    ],
)
def test_known_boards(rows, expected):
    assert [figure(Layout.from_text(rows)) for figure in FIGURES] == expected


@pytest.mark.parametrize("size", [(1, 9), (9, 1), (30, 16), (80, 60), (1, 2000), (5000, 1)])
@pytest.mark.parametrize("density", [0.05, 0.12, 0.3])
def test_areas_against_a_naive_count_on_small_and_large_boards(size, density):
    rng = random.Random(1)
    layout = Layout(*size, [cell for cell in all_cells(*size)[1:] if rng.random() < density])
    areas, lone = naive_units(layout)
    assert openings(layout) == len(areas)
    assert three_bv(layout) == len(areas) + len(lone)
    assert islands(layout) == len(connected(lone, size))


@settings(max_examples=100)
@given(layouts(max_width=10, max_height=8, max_density=0.35))
def test_zini_against_a_player_who_counts_afresh(layout):
    assert zini(layout) == naive_zini(layout)


@pytest.mark.parametrize("figure", FIGURES)
def test_only_a_layout_has_figures(figure):
    with pytest.raises(InvalidArgumentError, match="must be a Layout"):
        figure("..*")
