import pytest
from hypothesis import given, settings

from minesweeper_core import Layout
from minesweeper_core.solver import grade, is_solvable, openings, three_bv
from tests.oracles import cascade, layouts, solvable_by_brute_force
from tests.players import deal, safe_cells


@pytest.mark.parametrize(
    ("rows", "start", "expected"),
    [
        ("...*/....", (0, 0), "guess"),
        ("..*.", (0, 0), "easy"),
        ("*.*/.../...", (1, 2), "medium"),
        ("*..", (0, 0), "guess"),
        ("*..*", (1, 0), "guess"),
        (".*...", (2, 0), "hard"),
    ],
)
def test_grades(rows, start, expected):
    assert grade(Layout.from_text(rows), start) == expected


@settings(max_examples=300)
@given(layouts(max_width=5, max_height=3, max_density=0.4))
def test_is_solvable_against_brute_force(layout):
    for start in safe_cells(layout)[::3]:
        assert is_solvable(layout, start) == solvable_by_brute_force(layout, start)


def test_is_solvable_on_boards_with_an_opening():
    grades = set()
    for seed in range(150):
        layout = deal(5, 4, 4, (0, 0), seed=seed, first_click="opening")
        grades.add(grade(layout, (0, 0)))
        assert is_solvable(layout, (0, 0)) == solvable_by_brute_force(layout, (0, 0))
    assert len(grades) == 4


@given(layouts(max_width=60, max_height=30, max_density=0.25))
def test_three_bv_and_openings_against_a_naive_count(layout):
    opened, areas = set(), 0
    for cell in safe_cells(layout):
        if cell not in opened and not layout.adjacent(*cell):
            opened |= cascade(cell, layout.mines, (), layout.width, layout.height)
            areas += 1
    assert openings(layout) == areas
    assert three_bv(layout) == areas + len(safe_cells(layout)) - len(opened)
