import random
from itertools import combinations

import pytest

from minesweeper_core import InvalidOptionError, Layout, UnsupportedBoardError, new_game
from minesweeper_core.solver import grade
from minesweeper_plugins.no_guess.draws import scatter
from tests.oracles import all_cells, around, looks_uniform, undecided_by_a_player
from tests.players import deal

PRESETS = [(9, 9, 10), (16, 16, 40), (30, 16, 99)]


def fair(width, height, mines, click, seed=0, **options):
    return deal(width, height, mines, click, policy="no-guess", seed=seed, options=options)


def test_every_seed_is_solvable_and_repeatable():
    for seed in range(51):
        layout = fair(9, 9, 10, (4, 4), seed)
        assert layout == fair(9, 9, 10, (4, 4), seed)
        assert layout.adjacent(4, 4) == 0
        assert not undecided_by_a_player(layout, (4, 4), pairs=True)


@pytest.mark.parametrize(
    "spec", [*PRESETS, (30, 16, 200), (9, 9, 60), (30, 2, 8), (1, 30, 5)], ids=str
)
def test_repair_is_fair_from_corners_edges_and_the_centre(spec):
    right, bottom = spec[0] - 1, spec[1] - 1
    for seed, click in enumerate(
        [(0, 0), (right, bottom), (right // 2, 0), (right // 2, bottom // 2)]
    ):
        assert not undecided_by_a_player(
            fair(*spec, click, seed, method="repair"), click, pairs=True
        )


@pytest.mark.parametrize("click", [(0, 0), (255, 255), (128, 128)])
def test_the_largest_board(click):
    assert grade(fair(256, 256, 13107, click), click) in ("easy", "medium")


def test_uniform_makes_every_acceptable_board_equally_likely():
    allowed = set(all_cells(4, 3)) - around((0, 0), 4, 3) - {(0, 0)}
    boards = [Layout(4, 3, mines) for mines in combinations(allowed, 3)]
    outcomes = [board for board in boards if not undecided_by_a_player(board, (0, 0), pairs=True)]
    assert 5 < len(outcomes) < len(boards)
    assert looks_uniform(
        [fair(4, 3, 3, (0, 0), seed, method="uniform") for seed in range(3000)], outcomes
    )


@pytest.mark.parametrize("gap", [1, 40])
@pytest.mark.parametrize("count", [1, 2, 5])
def test_scatter_is_uniform_on_dense_and_sparse_sets(gap, count):
    bits, rng = [1 << gap * i for i in range(7)], random.Random(1)
    outcomes = [sum(chosen) for chosen in combinations(bits, count)]
    assert looks_uniform([scatter(sum(bits), count, rng) for _ in range(4000)], outcomes)


def test_no_cell_is_always_empty():
    mined = set().union(*(fair(51, 50, 500, (25, 25), seed).mines for seed in range(90)))
    assert mined == set(all_cells(51, 50)) - around((25, 25), 51, 50) - {(25, 25)}


@pytest.mark.parametrize("spec", PRESETS, ids=str)
@pytest.mark.parametrize(
    ("level", "method"),
    [
        ("easy", "auto"),
        ("medium", "auto"),
        ("hard", "auto"),
        ("easy", "repair"),
        ("medium", "repair"),
    ],
)
def test_a_level_is_exactly_that_grade(spec, level, method):
    for seed, click in enumerate([(0, 0), (4, 4)]):
        layout = fair(*spec, click, seed, level=level, method=method)
        assert grade(layout, click) == level
        assert bool(undecided_by_a_player(layout, click, pairs=False)) == (level != "easy")
        assert bool(undecided_by_a_player(layout, click, pairs=True)) == (level == "hard")


@pytest.mark.parametrize(
    ("spec", "method"),
    [
        *((preset, "uniform") for preset in PRESETS),
        ((50, 50, 400), "uniform"),
        ((30, 16, 130), "repair"),
        ((100, 3, 40), "repair"),
    ],
)
def test_auto(spec, method):
    assert fair(*spec, (1, 1)) == fair(*spec, (1, 1), method=method)


@pytest.mark.parametrize(
    ("spec", "message"),
    [((2, 2, 1), "needs an opening"), ((5, 2, 1), "no fair board"), ((257, 256, 1), "65,536")],
)
def test_refusals_at_creation(spec, message):
    with pytest.raises(UnsupportedBoardError, match=message):
        new_game(*spec, policy="no-guess")


@pytest.mark.parametrize(
    "options", [{"level": "hard"}, {"level": "medium"}, {"level": "medium", "method": "repair"}]
)
def test_a_level_that_the_board_cannot_have_is_refused(options):
    game = new_game(5, 5, 0, policy="no-guess", options=options)
    with pytest.raises(UnsupportedBoardError, match=f"no {options['level']} 5x5/0 board"):
        game.reveal(0, 0)
    assert game.layout is None


def test_repair_cannot_make_hard_boards():
    with pytest.raises(InvalidOptionError, match="method=uniform"):
        new_game(9, 9, 10, policy="no-guess", options={"level": "hard", "method": "repair"})
