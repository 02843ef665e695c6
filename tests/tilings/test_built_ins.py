import hashlib
from collections import Counter
from itertools import pairwise
from math import dist

import pytest

from minesweeper_core import Spec, UnsupportedBoardError, list_tilings, load_tiling
from tests.tilings.boards import BUILT_IN, graph_of

SIZES = [(1, 2), (2, 2), (3, 2), (2, 4), (7, 4), (1, 12), (10, 8)]
SHAPED = ["hex", "triangle", "octagon", "cairo", "snub-square", "penrose"]


def board(name, width, height):
    return Spec(width, height, 0, tiling=load_tiling(name))


def sides(outline):
    return list(pairwise([*outline, outline[0]]))


def test_there_are_eleven():
    built_in = [tiling for tiling in list_tilings() if tiling.built_in]
    assert [tiling.name for tiling in built_in] == sorted(["square", *BUILT_IN])
    assert all(tiling.summary and tiling is load_tiling(tiling.name) for tiling in built_in)


@pytest.mark.parametrize("name", BUILT_IN)
def test_neighbours_are_those_of_the_definition_in_row_order(name):
    for size in SIZES:
        spec = board(name, *size)
        for cell, near in graph_of(spec).items():
            assert list(spec.neighbours(*cell)) == sorted(near, key=lambda cell: cell[::-1])


@pytest.mark.parametrize(
    ("name", "inland"),
    [
        ("hex", {(6, 6)}),
        ("triangle", {(3, 12)}),
        ("octagon", {(8, 8), (4, 4)}),
        ("cairo", {(5, 7)}),
        ("snub-square", {(4, 12), (3, 9)}),
        ("penrose", {(4, neighbours) for neighbours in (7, 8, 9, 10, 11)}),
    ],
)
def test_corners_and_neighbours_inland(name, inland):
    spec = board(name, 30, 16)
    cells = [(x, y) for x in range(5, 25) for y in range(4, 12)]
    assert {(len(spec.outline(*c)), len(spec.neighbours(*c))) for c in cells} == inland
    lengths = {round(dist(*side), 6) for c in cells for side in sides(spec.outline(*c))}
    assert len(lengths) == (2 if name == "cairo" else 1)


@pytest.mark.parametrize("name", SHAPED)
@pytest.mark.parametrize("size", [(9, 9), (16, 16), (30, 16), (4, 40), (33, 2)])
def test_the_cells_make_one_piece_with_no_hole_and_none_hangs_by_a_corner(name, size):
    spec = board(name, *size)
    outlines = [spec.outline(*cell) for cell in spec.cells]
    uses = Counter(frozenset(side) for outline in outlines for side in sides(outline))
    assert max(uses.values()) == 2
    assert all(any(uses[frozenset(side)] == 2 for side in sides(one)) for one in outlines)
    assert len(set().union(*outlines)) - len(uses) + len(outlines) == 1  # Euler's formula.
    centres = [[sum(axis) / len(one) for axis in zip(*one, strict=True)] for one in outlines]
    rows = [centres[start : start + size[0]] for start in range(0, len(centres), size[0])]
    assert all(a[0] <= b[0] + 1e-4 for row in rows for a, b in pairwise(row))
    assert all(a < b for a, b in pairwise([sum(y for _, y in row) for row in rows]))


def test_which_way_cells_lie():
    up, down = (sorted(y for _, y in board("triangle", 2, 1).outline(x, 0)) for x in (0, 1))
    assert (up[0] < up[1] == up[2], down[0] == down[1] < down[2]) == (True, True)
    assert [min(board("hex", 1, 3).outline(0, y))[0] for y in range(3)] == [0, 0.5, 0]
    assert board("knight", 3, 3).outline(2, 1) == ((2, 1), (3, 1), (3, 2), (2, 2))


def test_a_size_that_cannot_be_had_names_the_nearest():
    with pytest.raises(UnsupportedBoardError, match=r"hex-torus.* 9x10"):
        board("hex-torus", 9, 9)


# Saves and share codes name these tilings, so their cells are a promise. Never change a digest.
PINNED = {
    "square": "1257061af69e",
    "torus": "c3970cf469f6",
    "hex": "572039934b86",
    "hex-torus": "7963f5fdad53",
    "triangle": "34c6d0b22e60",
    "knight": "826d8ab84e08",
    "cross": "1a2dee2d1aa7",
    "octagon": "40c325305b58",
    "cairo": "fbc43496028f",
    "snub-square": "006d7778e160",
    "penrose": "91cd6ff4b9be",
}


def digest(name):
    specs = [board(name, *size) for size in [*SIZES, (9, 10), (16, 16), (30, 16), (51, 38)]]
    cells = [
        ([*map(tuple, s.neighbours(*c))], [round(n * 997) for p in s.outline(*c) for n in p])
        for s in specs
        for c in s.cells
    ]
    return hashlib.sha256(str(cells).encode()).hexdigest()[:12]


@pytest.mark.parametrize("name", ["square", *BUILT_IN])
def test_the_cells_never_change(name):
    assert digest(name) == PINNED[name]
