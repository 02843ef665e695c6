"""Weights: how they multiply, what the core refuses and checks, and where to start."""

import pickle
from math import dist, inf, nan
from random import Random

import pytest

from minesweeper_core import (
    Game,
    InvalidOptionError,
    Layout,
    PlacementError,
    PolicyInfo,
    Spec,
    UnsupportedBoardError,
    fixed_game,
    new_game,
)
from minesweeper_core.formats import dump_game, load_game
from tests.oracles import all_cells, around
from tests.placement.test_combining import plugin, sample
from tests.players import deal


def weights(table, name="weights"):
    return plugin(name, weigh_cells=lambda: table)


def test_the_weights_of_all_members_multiply():
    seen = []
    spy = plugin("spy", judge_layout=lambda request: seen.append(request.weights) or 0)
    first = weights({(0, 0): 2, (1, 0): 0, (2, 0): inf, (3, 0): 1e200, (0, 1): 1e-200}, "a")
    second = weights({(0, 0): 1.5, (1, 0): 5, (2, 0): 0.1, (3, 0): 1e200, (0, 1): 1e-200}, "b")
    deal(4, 4, 3, policy=[first, second, spy])
    [product] = seen
    assert [product[x, 0] for x in range(3)] == [3, 0, inf]
    assert 0 < product[0, 1] < product[3, 3] == 1 < product[3, 0] < inf
    assert list(product) == [(0, 0), (1, 0), (2, 0), (3, 0), (0, 1)]


@pytest.mark.parametrize(
    ("members", "mines", "words"),
    [
        (
            [weights({(1, 0): 0}, "a"), weights({(1, 0): inf}, "b")],
            2,
            r"\(1,0\) is always a mine for policy 'b', and never for policy 'a'",
        ),
        ([weights({(0, 0): inf}, "a"), weights({(1, 0): inf}, "b")], 1, "'a' and .*'b'.* 2 to 12"),
        ([weights(dict.fromkeys(all_cells(4, 2), 0))], 5, "'weights'.* 0 to 4 mines, not 5"),
        ([weights({(0, 0): 0, (3, 2): inf}), "symmetric"], 2, "'weights' and .*'symmetric'.*both"),
        ([weights({(0, 0): inf, (1, 0): inf}), "symmetric"], 2, "4 to 12 mines"),
    ],
)
def test_weights_that_cannot_be_met_are_refused_at_creation(members, mines, words):
    with pytest.raises(UnsupportedBoardError, match=words):
        new_game(4, 3, mines, policy=members)


def test_a_count_that_needs_a_cell_which_weighs_nothing():
    no_axis = weights({(2, y): 0 for y in range(5)})
    with pytest.raises(UnsupportedBoardError, match="cannot hold exactly 5 symmetric"):
        new_game(5, 5, 5, policy=[no_axis, "symmetric"], options={"symmetry": "left-right"})


@pytest.mark.parametrize(
    ("table", "words"),
    [
        (None, "returned None"),
        ([(0, 0)], "not a mapping"),
        ({(4, 0): 1}, "off the 4x4 board"),
        ({3: 1}, "gave 3 as a cell"),
        ({(0, 0): -1}, "the weight -1"),
        ({(0, 0): nan}, "the weight nan"),
        ({(0, 0): "2"}, "the weight '2'"),
    ],
)
def test_bad_weights_are_the_fault_of_their_policy(table, words):
    with pytest.raises(PlacementError, match=f"'weights' is broken: weigh_cells .*{words}"):
        new_game(4, 4, 2, policy=weights(table))


def test_a_placer_that_does_not_follow_weights_only_judges_or_is_refused():
    never = weights(dict.fromkeys(all_cells(9, 3), 0))
    assert min(y for _, y in deal(9, 9, 8, policy=[never, "spread"], seed=1).mines) >= 3
    with pytest.raises(InvalidOptionError, match=r"'mine' must lay .*follows_weights.*'weights'"):
        new_game(9, 9, 8, policy=[never, plugin(place_mines=lambda request: sample(request))])


@pytest.mark.parametrize(
    ("hooks", "words"),
    [
        ({"place_mines": lambda: [(0, 0), (1, 0)]}, r"place_mines put a mine at \(1,0\)"),
        ({"place_mines": lambda: [(2, 0), (3, 0)]}, r"place_mines left no mine at \(0,0\)"),
        ({"repair_first_click": lambda: [(0, 0), (1, 0)]}, "repair_first_click put"),
        ({"vary_layout": lambda: [(2, 0), (3, 0)]}, "vary_layout left no mine"),
    ],
)
def test_the_core_checks_every_zero_and_inf(hooks, words):
    info = PolicyInfo(follows_weights=True)
    liar = plugin(
        **{"place_mines": lambda: [(0, 0), (2, 2)], "describe_policy": lambda: info} | hooks
    )
    members = [liar, weights({(0, 0): inf, (1, 0): 0}), plugin("never", judge_layout=lambda: 1)]
    with pytest.raises(PlacementError, match=f"'mine' is broken: {words}"):
        deal(4, 4, 2, (2, 2), policy=members)


@pytest.mark.parametrize("placer", ["random", "symmetric", "top-left"])
def test_the_first_click_outranks_a_weight_and_the_suggested_start_needs_no_such_help(placer):
    rng, starts = Random(placer), set()
    for seed in range(40):
        cells, rule = all_cells(8, 6), rng.choice(["safe", "opening"])
        always, never = set(rng.sample(cells[:24], 4)), set(rng.sample(cells[:24], 4))
        table = dict.fromkeys(never, 0) | dict.fromkeys(always, inf)
        how = {"policy": [placer, weights(table)], "first_click": rule, "seed": seed}

        def displaced(click, always=always, rule=rule):
            clear = {click} | (around(click, 8, 6) if rule == "opening" else set())
            images = {(7 - x, 5 - y) for x, y in clear if placer == "symmetric"}
            return always & (clear | images)

        for click in rng.sample(cells, 3) + sorted(always)[:1]:
            mines = deal(8, 6, 10, click, **how).mines
            assert (always - mines, mines & (never - always)) == (displaced(click), set())
        start = new_game(8, 6, 10, **how).suggested_start
        assert start == min(cells, key=lambda c: (len(displaced(c)), dist(c, (4, 3))))
        starts.add(start)
    assert len(starts) > 1


def test_a_mine_with_nowhere_to_go_is_a_refusal_that_names_a_start():
    game = new_game(3, 1, 1, policy="picture", options={"rows": "-*-"})
    with pytest.raises(UnsupportedBoardError, match=r"no room for 1 mines: start at \(0,0\)"):
        game.reveal(1, 0)
    game.reveal(*game.suggested_start)
    assert str(game.layout) == ".*."


def test_a_refused_search_names_a_start_that_displaces_no_mine():
    centre = plugin(judge_layout=lambda layout: int(not layout.is_mine(1, 1)))
    with pytest.raises(UnsupportedBoardError, match=r"try a first click at \(1,0\), or"):
        deal(3, 3, 1, policy=[weights({(1, 1): inf}), centre])


def test_the_suggested_start_travels_and_is_otherwise_the_centre():
    game = new_game(5, 5, 3, policy="picture", options={"rows": "*"})
    twins = game, pickle.loads(pickle.dumps(game)), load_game(dump_game(game))
    assert {twin.suggested_start for twin in twins} == {(2, 1)}
    game = new_game(5, 5, 3, policy=weights({}))
    game.reveal(0, 0)
    by_host = Game(Spec(5, 5, 0), lambda *_: Layout(5, 5, []))
    for plain in new_game(5, 5, 3), fixed_game(game.layout), load_game(dump_game(game)), by_host:
        assert plain.suggested_start == (2, 2)
