from itertools import combinations

import pytest

from minesweeper_core import Layout, UnsupportedBoardError, fixed_game, new_game
from tests.oracles import all_cells, around, looks_uniform
from tests.players import deal

MIRRORS = {
    "rotate": lambda x, y, w, h: {(w - 1 - x, h - 1 - y)},
    "left-right": lambda x, y, w, h: {(w - 1 - x, y)},
    "top-bottom": lambda x, y, w, h: {(x, h - 1 - y)},
    "both": lambda x, y, w, h: {(w - 1 - x, y), (x, h - 1 - y), (w - 1 - x, h - 1 - y)},
}


def test_the_uniformity_test_sees_a_bias():
    outcomes = list(range(20))
    assert looks_uniform(outcomes * 100, outcomes)
    assert not looks_uniform(outcomes * 100 + [0] * 100, outcomes)


@pytest.mark.parametrize(
    ("size", "mines", "rule"),
    [((3, 2), 2, "safe"), ((3, 3), 6, "safe"), ((4, 3), 3, "opening"), ((20, 1), 18, "safe")],
)
def test_random_is_uniform_after_the_repair(size, mines, rule):
    clear = {(0, 0)} | (around((0, 0), *size) if rule == "opening" else set())
    outcomes = [frozenset(c) for c in combinations(set(all_cells(*size)) - clear, mines)]
    samples = [
        deal(*size, mines, (0, 0), seed=seed, first_click=rule).mines for seed in range(4000)
    ]
    assert looks_uniform(samples, outcomes)


def test_random_gives_one_board_wherever_play_starts():
    boards = [deal(9, 9, 30, click, seed=3).mines for click in all_cells(9, 9)]
    usual = max(boards, key=boards.count)
    assert boards.count(usual) == 81 - 30
    assert all(len(board - usual) <= 1 for board in boards)


def test_seeds():
    assert deal(9, 9, 10, seed=5) == deal(9, 9, 10, seed="5") != deal(9, 9, 10, seed=-5)
    assert new_game(9, 9, 10, seed=-5).seed == "-5"
    assert new_game(9, 9, 10).seed != new_game(9, 9, 10).seed


@pytest.mark.parametrize(
    ("rows", "rule", "mended"),
    [("**./...", "safe", ".**/..."), ("**.../*....", "opening", "..***/.....")],
)
def test_fixed_moves_mines_to_the_first_free_cells(rows, rule, mended):
    game = fixed_game(rows, first_click=rule)
    game.reveal(0, 0)
    assert game.layout == Layout.from_text(mended)


def test_fixed_refuses_another_size():
    with pytest.raises(UnsupportedBoardError, match="2x1/1, but the game is 9x9/10"):
        new_game(9, 9, 10, policy="fixed", options={"layout": "*."})


@pytest.mark.parametrize("symmetry", MIRRORS)
@pytest.mark.parametrize("rule", ["safe", "opening"])
@pytest.mark.parametrize("size", [(1, 5), (3, 3), (4, 3), (4, 4), (5, 5), (9, 2), (11, 3)])
def test_symmetric_serves_exactly_the_counts_that_every_click_allows(size, rule, symmetry):
    orbits = {frozenset({cell} | MIRRORS[symmetry](*cell, *size)) for cell in all_cells(*size)}
    possible = set(range(size[0] * size[1]))
    for click in all_cells(*size):
        clear, totals = {click} | (around(click, *size) if rule == "opening" else set()), {0}
        for orbit in orbits:
            if not orbit & clear:
                totals |= {total + len(orbit) for total in totals}
        possible &= totals
    how = {"policy": "symmetric", "options": {"symmetry": symmetry}, "first_click": rule}
    for count in range(
        size[0] * size[1] - (min(size[0], 3) * min(size[1], 3) if rule == "opening" else 1) + 1
    ):
        if count not in possible:
            with pytest.raises(UnsupportedBoardError):
                new_game(*size, count, **how)
            continue
        for seed, click in enumerate(all_cells(*size)):
            mines = deal(*size, count, click, seed=seed, **how).mines
            assert all(orbit <= mines for orbit in orbits if orbit & mines)


@pytest.mark.parametrize(
    ("spec", "message"),
    [((30, 16, 99), "cannot be symmetric: use 98 or 100"), ((9, 9, 11), "force.*10 or 12")],
)
def test_symmetric_names_the_nearest_counts(spec, message):
    with pytest.raises(UnsupportedBoardError, match=message):
        new_game(*spec, policy="symmetric")


@pytest.mark.parametrize(
    ("spec", "options", "cap"),
    [
        ((9, 9, 10), {}, 3),
        ((16, 16, 40), {}, 3),
        ((30, 16, 99), {}, 3),
        ((30, 16, 99), {"cap": 2}, 2),
        ((9, 9, 8), {"cap": 1}, 1),
        ((30, 16, 200), {}, 5),
    ],
)
def test_spread_keeps_its_cap(spec, options, cap):
    loads = []
    for seed in range(15):
        layout = deal(
            *spec, (seed % 9, 1), policy="spread", seed=seed, options=options, first_click="opening"
        )
        loads += [layout.adjacent(*c) + layout.is_mine(*c) for c in all_cells(*spec[:2])]
    assert max(loads) == cap


def test_spread_refuses_what_cannot_fit():
    with pytest.raises(UnsupportedBoardError, match="at most 9 mines"):
        new_game(9, 9, 10, policy="spread", options={"cap": 1})
    with pytest.raises(UnsupportedBoardError, match="fitted only 1 of 2"):
        deal(4, 1, 2, (0, 0), policy="spread", options={"cap": 1})
