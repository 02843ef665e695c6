"""Weighted boards against the exact chances of every layout, listed by brute force."""

from collections import Counter
from itertools import combinations
from math import comb, inf, prod, sqrt
from statistics import fmean, pvariance

import pytest

from minesweeper_core import InvalidOptionError, UnsupportedBoardError, new_game
from minesweeper_core.placement import search
from minesweeper_core.testing import survey
from tests.oracles import all_cells, undecided_by_a_player
from tests.placement.test_combining import plugin
from tests.placement.test_weights import weights
from tests.players import deal

CELLS = all_cells(5, 3)
SLOPE = {(x, y): 1 + x for x, y in CELLS}
SPOTS = {(0, 0): 0, (1, 1): 5, (2, 2): 0.2}
MEMBERS = [weights(SLOPE, "slope"), weights(SPOTS, "spots")]
MIRRORS = {
    None: lambda x, y: [],
    "rotate": lambda x, y: [(4 - x, 2 - y)],
    "left-right": lambda x, y: [(4 - x, y)],
    "both": lambda x, y: [(4 - x, y), (x, 2 - y)],
}


def weight(cell):
    return SLOPE[cell] * SPOTS.get(cell, 1)


def exact_chances(mines, symmetry=None, accepts=lambda layout: True):
    odds = {
        layout: prod(map(weight, layout))
        for layout in map(frozenset, combinations(CELLS, mines))
        if all(layout.issuperset(MIRRORS[symmetry](*cell)) for cell in layout) and accepts(layout)
    }
    total = sum(odds.values())
    return {layout: each / total for layout, each in odds.items()}


def fits(counts, boards, chances):
    """Whether each cell's count of mines is within four standard errors of its exact rate."""
    rates = {cell: sum(p for layout, p in chances.items() if cell in layout) for cell in CELLS}
    return all(
        abs(counts[cell] - boards * rate) <= 4 * sqrt(boards * rate * abs(1 - rate)) + 1e-6
        for cell, rate in rates.items()
    )


def counted(boards, mines, click, **how):
    return Counter(m for n in range(boards) for m in deal(5, 3, mines, click, seed=n, **how).mines)


@pytest.mark.parametrize(("symmetry", "mines"), list(zip(MIRRORS, (4, 4, 5, 6), strict=True)))
def test_a_layout_is_as_likely_as_the_product_of_its_weights(symmetry, mines):
    how = {"policy": [*MEMBERS, "symmetric"], "options": {"symmetry": symmetry}}
    counts = counted(1200, mines, (0, 0), **how if symmetry else {"policy": MEMBERS})
    assert fits(counts, 1200, exact_chances(mines, symmetry))
    possible = [k for k, p in exact_chances(mines, symmetry).items() if p]
    assert not fits(counts, 1200, dict.fromkeys(possible, 1 / len(possible)))


def test_a_survey_shows_a_repair_by_weight():
    click, chances = (4, 1), Counter()
    for layout, chance in exact_chances(3).items():
        free = [cell for cell in CELLS if cell not in layout] if click in layout else [click]
        for cell in free:
            moved = layout - {click} | {cell} if click in layout else layout
            chances[moved] += chance * weight(cell) / sum(map(weight, free))
    rates = survey(MEMBERS, 5, 3, 3, count=1500, click=click).mine_rates
    assert fits({(x, y): 1500 * rates[y][x] for x, y in CELLS}, 1500, chances)


@pytest.mark.parametrize("symmetry", [None, "left-right"])
def test_a_search_keeps_the_weights(symmetry, monkeypatch):
    monkeypatch.setattr(search.Search, "_should_keep_drawing", lambda self: False)
    monkeypatch.setattr(search, "_budget", lambda request: 160)
    barred = {(1, 1), (3, 1), (2, 0), (2, 1), (2, 2)}
    members = [*MEMBERS, plugin(judge_layout=lambda layout: layout.mines & barred)]
    how = {"policy": [*members, "symmetric"], "options": {"symmetry": symmetry}}
    if symmetry:  # A change keeps the number of mines on the axis, so none may start there.
        how["policy"].append(weights({(2, y): 0 for y in range(3)}, "axis"))
    counts = counted(400, 4, (0, 0), **how if symmetry else {"policy": members})
    assert fits(counts, 400, exact_chances(4, symmetry, barred.isdisjoint))


def test_rates_on_a_board_too_large_to_list():
    """With two weights, the mines in one half follow Fisher's noncentral distribution."""
    left = weights(dict.fromkeys(all_cells(15, 16), 3) | {(29, 0): 0})
    odds = {n: comb(240, n) * comb(239, 99 - n) * 3**n for n in range(100)}
    mean = sum(n * each for n, each in odds.items()) / sum(odds.values())
    variance = sum(n * n * each for n, each in odds.items()) / sum(odds.values()) - mean**2
    boards = (deal(30, 16, 99, (29, 0), policy=left, seed=seed) for seed in range(400))
    counts = [sum(x < 15 for x, _ in layout.mines) for layout in boards]
    assert abs(fmean(counts) - mean) < 4 * sqrt(variance / 400)
    assert 0.75 < pvariance(counts) / variance < 1.3


def test_an_odd_count_gets_a_cell_on_the_axis_however_light():
    light = weights({(2, y): 1e-30 for y in range(3)})
    layout = deal(5, 3, 5, (0, 0), policy=[light, "symmetric"], options={"symmetry": "left-right"})
    assert sum(x == 2 for x, _ in layout.mines) == 1


def test_two_weighers_a_mirror_a_solver_and_a_judge_hold_on_one_board():
    edge = {(x, y): 0 for x, y in all_cells(16, 16) if {x, y} & {0, 15}}
    pairs = plugin(judge_layout=lambda layout: {(x + 1, y) for x, y in layout.mines} & layout.mines)
    members = [weights(edge, "inland"), weights({(3, 3): inf}), "symmetric", "no-guess", pairs]
    for seed in range(5):
        layout = deal(16, 16, 36, policy=members, seed=seed)
        assert {(3, 3), (12, 12)} <= layout.mines == {(15 - x, 15 - y) for x, y in layout.mines}
        assert not any(
            cell in edge or (cell.x + 1, cell.y) in layout.mines for cell in layout.mines
        )
        assert not undecided_by_a_player(layout, (8, 8), pairs=True)


@pytest.mark.parametrize("rows", ["*-/-*", "*-\r\n-*\r\n", "\n  *- \n  -*\n\n", "*-/-*/"])
def test_a_picture_lies_in_the_centre(rows):
    for seed in range(10):
        mines = deal(7, 4, 12, (0, 0), policy="picture", options={"rows": rows}, seed=seed).mines
        assert mines & {(2, 1), (3, 1), (2, 2), (3, 2)} == {(2, 1), (3, 2)}


@pytest.mark.parametrize(
    ("rows", "error", "words"),
    [
        (" ", InvalidOptionError, "no rows"),
        ("**/*", InvalidOptionError, "row 2 .* 1 cells, but row 1 has 2"),
        ("**\n\n**", InvalidOptionError, "row 2 .* 0 cells"),
        (" *\n* ", InvalidOptionError, "row 1 .* has ' '"),
        ("*#", InvalidOptionError, "has '#'"),
        ("......", UnsupportedBoardError, "6x1, which does not fit on 5x5"),
    ],
)
def test_a_bad_picture_is_refused(rows, error, words):
    with pytest.raises(error, match=words):
        new_game(5, 5, 5, policy="picture", options={"rows": rows})


def test_top_left_moves_a_mine_to_the_first_free_cell():
    for seed in range(20):
        plain = deal(5, 3, 6, (4, 2), seed=seed).mines
        before = deal(5, 3, 6, min(set(CELLS) - plain - {(4, 2)}), seed=seed).mines
        click = max(before)
        first_free = next(cell for cell in CELLS if cell not in before)
        assert deal(5, 3, 6, click, policy="top-left", seed=seed).mines == before ^ {
            click,
            first_free,
        }
