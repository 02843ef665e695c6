"""A stranger's tiling: loading it, holding it to the rules, and the values that carry it."""

import copy
import pickle
import sys
from dataclasses import asdict, replace
from itertools import count
from types import SimpleNamespace

import numpy as np
import pytest

from minesweeper_core import (
    Game,
    InvalidArgumentError,
    InvalidBoardError,
    Layout,
    PlacementError,
    Spec,
    UnknownTilingError,
    UnsupportedBoardError,
    View,
    hookimpl,
    list_tilings,
    load_tiling,
    pick_cells,
    solver,
)
from minesweeper_core.puzzles import Puzzle
from minesweeper_plugins.tilings import knight
from tests.tilings.boards import Tangle

ROWS = """
    "Only the cells to the left and right."
    @hookimpl
    def find_neighbours(x, y):
        return [(x - 1, y), (x + 1, y)]
"""


def tiling_with(**hooks):
    return load_tiling(SimpleNamespace(**{name: hookimpl(hook) for name, hook in hooks.items()}))


def square(x, y, side=1):
    return [(i * side, j * side) for i, j in ((x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1))]


def pickled(value):
    return pickle.loads(pickle.dumps(value))


@pytest.mark.parametrize("side", [1, 0.1, 1e-7, 1e7 / 3])
def test_corners_are_shared_at_any_scale_and_despite_rounding(side):
    def outline_cells(width, height):
        for y in range(height):
            for x in range(width):
                yield np.array(square(x, y, side)) * (1 + (x + y) % 3 * 1e-9)

    spec = Spec(7, 6, 0, tiling=tiling_with(outline_cells=outline_cells))
    assert all(spec.neighbours(*cell) == Spec(7, 6, 0).neighbours(*cell) for cell in spec.cells)
    assert type(spec.outline(1, 1)[0][0]) is float


def test_neighbours_off_the_board_and_repeats_are_dropped():
    tiling = tiling_with(find_neighbours=lambda x, y: [(x + 1, y), (x - 1, y), (x, 9), (x, -1)] * 9)
    layout = Layout.from_text("*.*", tiling=tiling)
    assert [layout.adjacent(*cell) for cell in layout.spec.cells] == [0, 2, 0]


def everything(width, height, x, y):
    return [(i, j) for j in range(height) for i in range(width) if (i, j) != (x, y)]


@pytest.mark.parametrize(
    ("hooks", "words"),
    [
        ({"find_neighbours": lambda x, y: [(x, y)]}, r"\(0,0\) is its own neighbour"),
        ({"find_neighbours": lambda x, y: [(x + 1, y)]}, r"\(1,0\) .* \(0,0\), but not the other"),
        ({"find_neighbours": everything}, "has 15 neighbours, and the limit is 14"),
        ({"find_neighbours": lambda: None}, "returned None"),
        ({"find_neighbours": lambda: [(0.5, 1)]}, "pairs of whole numbers"),
        ({"find_neighbours": lambda: 1 / 0}, "raised ZeroDivisionError"),
        ({"find_neighbours": lambda: sys.exit()}, "raised SystemExit"),
        ({"find_neighbours": lambda: ((n, -1) for n in count())}, "more than 1,000"),
        ({"find_neighbours": lambda cell: []}, "cannot be registered"),
        ({"find_neighbors": lambda width: []}, "Did you mean 'find_neighbours'"),
        ({"outline_cells": lambda: [square(0, 0)] * 15}, "15 polygons"),
        ({"outline_cells": lambda: (square(n, 0) for n in count())}, "more than 16"),
        ({"outline_cells": lambda: [square(0, 0)] * 16}, "the limit is 14"),
        ({"outline_cells": lambda: [[(0, 0), (1, 1)]] * 16}, "three or more"),
        ({"outline_cells": lambda: [[(0, 0), (1, 1), ("1", "0")]] * 16}, "three or more"),
        ({"outline_cells": lambda: [square(float("nan"), 0)] * 16}, "three or more"),
        ({"place_mines": lambda width: []}, "no outline_cells or find_neighbours"),
    ],
)
def test_a_broken_tiling_is_named(hooks, words):
    with pytest.raises(PlacementError, match=f"tiling 'SimpleNamespace' is broken: .*{words}"):
        Spec(4, 4, 0, tiling=tiling_with(**hooks))


def test_what_is_no_tiling():
    with pytest.raises(UnknownTilingError, match="Did you mean 'hex'"):
        load_tiling("hexx")
    with pytest.raises(PlacementError, match="it is a class"):
        load_tiling(Tangle)
    with pytest.raises(PlacementError, match="not marked"):
        load_tiling(SimpleNamespace(find_neighbours=lambda x: []))
    with pytest.raises(InvalidArgumentError, match="load_tiling"):
        Spec(3, 3, 1, tiling="hex")


def test_a_size_is_built_once_and_a_size_past_the_limit_never():
    asked = []
    plugin = SimpleNamespace(find_neighbours=hookimpl(lambda x, y: asked.append((x, y)) or []))
    for mines in range(3):
        Spec(3, 2, mines, tiling=load_tiling(plugin))
        solver.Checker(3, 2, tiling=load_tiling(plugin))
    with pytest.raises(InvalidBoardError, match="65,536"):
        Spec(65_537, 1, 0, tiling=load_tiling(plugin))
    assert len(asked) == 6


def test_an_installed_tiling(install_tiling):
    install_tiling("rows", ROWS)
    (tiling,) = [tiling for tiling in list_tilings() if tiling.name == "rows"]
    assert tiling is load_tiling("rows") is pickled(tiling)
    assert not tiling.built_in
    assert Spec(3, 3, 0, tiling=tiling).neighbours(1, 1) == ((0, 1), (2, 1))


def test_a_broken_package_hides_no_other_tiling_and_takes_no_built_in_name(install_tiling):
    install_tiling("rows", "raise RuntimeError('oops')")
    install_tiling("hex", ROWS, package="thief")
    with pytest.warns(RuntimeWarning) as caught:
        listed = list_tilings()
    assert [("thief" in str(w.message), "oops" in str(w.message)) for w in caught] == [
        (True, False),
        (False, True),
    ]
    assert [tiling.built_in for tiling in listed if tiling.name in ("hex", "rows")] == [True]
    with pytest.raises(PlacementError, match="acme-mines"):
        load_tiling("rows")


def test_a_pickle_holds_a_strangers_tiling_whole():
    tiling = tiling_with(outline_cells=lambda width: [square(x, 0, 2) for x in range(width)])
    layout = Layout.from_text("..*..", tiling=tiling)
    game = Game(layout.spec, print)
    view = View.from_text("H1HHH", 1, tiling=tiling)
    for value in layout, layout.spec, view, Puzzle(5, 1, {(1, 0): 1}, tiling=tiling):
        assert pickled(value) == value == copy.deepcopy(value)
        assert hash(pickled(value)) == hash(value)
    assert pickled(game).spec.outline(1, 0) == ((2, 0), (4, 0), (4, 2), (2, 2))
    assert pickled(solver.Checker(5, 1, tiling=tiling)).bits(layout) == 4
    assert pickled(solver.analyze(view)).safe == {(3, 0), (4, 0)}
    with pytest.raises(UnsupportedBoardError, match="stored for 5x1"):
        Spec(6, 1, 0, tiling=pickled(layout).spec.tiling)


def test_a_tiling_pickles_by_its_name_or_its_plugin():
    for tiling in map(load_tiling, ["square", "penrose", knight, Tangle(1, 4)]):
        assert pickled(tiling) == tiling
    assert load_tiling(knight).name == "knight.py"
    assert len(pickle.dumps(Spec(30, 16, 99, tiling=load_tiling("penrose")))) < 200


def test_tilings_of_one_name_are_told_apart():
    one, other = (Spec(4, 4, 1, tiling=load_tiling(Tangle(seed, 4))) for seed in (1, 2))
    assert one != other
    assert one.tiling != other.tiling


def test_a_spec_of_squares_looks_as_ever_and_any_other_shows_its_tiling():
    hexagons = Spec(9, 9, 10, tiling=load_tiling("hex"))
    assert repr(Spec(9, 9, 10)) == "Spec(width=9, height=9, mines=10)"
    assert asdict(Spec(9, 9, 10)) == {"width": 9, "height": 9, "mines": 10}
    assert (str(replace(hexagons, mines=5)), eval(repr(hexagons))) == ("9x9@hex/5", hexagons)
    assert Spec(2, 2, 0).cells == ((0, 0), (1, 0), (0, 1), (1, 1))


def test_numbers_above_8():
    tiling = load_tiling("triangle")
    view = View.from_text("89ABCDE/HF*0000", 1, tiling=tiling)
    assert list(bytes(view)[:10]) == [8, 12, 13, 14, 15, 16, 17, 9, 10, 11]
    assert [view.cell(x, 0).adjacent for x in range(7)] == list(range(8, 15))
    assert eval(repr(view)) == view == View.from_bytes(7, 2, 1, bytes(view), tiling=tiling)
    with pytest.raises(InvalidBoardError, match="0 to 11"):
        View.from_bytes(7, 2, 1, bytes(view))


def test_cells_are_picked_from_any_patch_in_any_order():
    patch = [square(x, y) for x in range(100, 121) for y in range(-15, 0)]
    cells = pick_cells(patch, 7, 5)
    assert cells == pick_cells(reversed(patch), 7, 5)
    assert cells == [tuple(square(x, y)) for y in range(-10, -5) for x in range(107, 114)]
    with pytest.raises(UnsupportedBoardError, match="too small"):
        pick_cells(patch, 30, 16)
