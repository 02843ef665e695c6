"""Every built-in policy, and all that deals through one, on every kind of tiling."""

import pickle
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict
from itertools import product
from multiprocessing import get_context
from types import SimpleNamespace

import gymnasium
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper_core import (
    PRESETS,
    InvalidBoardError,
    Layout,
    PlacementError,
    PolicyInfo,
    Spec,
    UnsupportedBoardError,
    bots,
    fixed_game,
    hookimpl,
    load_tiling,
    new_game,
    solver,
    testing,
)
from minesweeper_core.puzzles import make_puzzle
from minesweeper_plugins import seeded_random
from minesweeper_plugins.tilings import square
from tests.oracles import undecided_by_a_player
from tests.players import deal, follow_hints
from tests.puzzles import oracle as puzzle_oracle
from tests.solver.test_click_counts import naive_units
from tests.tilings.boards import BUILT_IN, Tangle, graph_of, tilings

EACH = pytest.mark.parametrize("name", BUILT_IN)


def is_cleared_by_a_player(layout, start, pairs=True):
    return not undecided_by_a_player(layout, start, pairs, graph_of(layout.spec))


@EACH
def test_no_guess_serves_the_presets(name):
    for spec in PRESETS.values():
        height = spec.height + (name == "hex-torus" and spec.height % 2)
        for seed, start in enumerate([(0, 0), (4, 4)]):
            how = {"policy": "no-guess", "tiling": name, "seed": seed}
            layout = deal(spec.width, height, spec.mines, start, **how)
            assert not layout.adjacent(*start)
            assert is_cleared_by_a_player(layout, start)


@EACH
@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_no_guess_at_each_level(name, level):
    game = new_game(10, 10, 24, tiling=name, policy="no-guess", options={"level": level}, seed=1)
    game.reveal(5, 5)
    reached = [is_cleared_by_a_player(game.layout, (5, 5), pairs) for pairs in (False, True)]
    assert reached == [level == "easy", level != "hard"]
    assert not any(advice.risk for advice in follow_hints(game))
    assert game.status == "won"


@settings(max_examples=60)
@given(tilings(6, 5), st.sampled_from(["no-guess", "spread+no-guess"]), st.integers(0, 99))
def test_a_fair_board_is_fair_or_refused_on_any_neighbours(board, policy, seed):
    width, height, tiling = board
    try:
        layout = deal(width, height, width * height // 7, policy=policy, tiling=tiling, seed=seed)
    except UnsupportedBoardError:
        return
    assert is_cleared_by_a_player(layout, (width // 2, height // 2))


@settings(max_examples=60)
@given(tilings(5, 4), st.integers(0, 99))
def test_an_opening_takes_just_as_many_mines_as_every_click_has_room_for(board, seed):
    width, height, tiling = board
    graph = graph_of(Spec(width, height, 0, tiling=tiling))
    room, how = width * height - 1 - max(map(len, graph.values())), {"first_click": "opening"}
    for click, near in graph.items():
        assert not deal(width, height, room, click, tiling=tiling, seed=seed, **how).mines & near
    with pytest.raises(InvalidBoardError):
        new_game(width, height, room + 1, tiling=tiling, **how)


@EACH
def test_symmetric_serves_just_the_symmetries_of_the_neighbours(name):
    flips = {"rotate": [(1, 1)], "left-right": [(1, 0)], "top-bottom": [(0, 1)]}
    flips["both"] = [(1, 0), (0, 1)]
    for (width, height), symmetry in product(
        [(8, 6), (9, 6), (9, 7 + (name == "hex-torus"))], flips
    ):
        graph = graph_of(Spec(width, height, 0, tiling=load_tiling(name)))
        images = [
            {(x, y): (width - 1 - x if a else x, height - 1 - y if b else y) for x, y in graph}
            for a, b in flips[symmetry]
        ]
        how = {"policy": "symmetric", "options": {"symmetry": symmetry}, "tiling": name}
        if all({to[n] for n in graph[c]} == graph[to[c]] for to in images for c in graph):
            mines = deal(width, height, 12, (1, 1), seed=1, **how).mines
            assert all({to[mine] for mine in mines} == mines for to in images)
        else:
            with pytest.raises(UnsupportedBoardError, match=f"{symmetry} .* {name}"):
                new_game(width, height, 12, **how)


@pytest.mark.parametrize("tiling", [*BUILT_IN, Tangle(1, 14)], ids=str)
@pytest.mark.parametrize("policy", ["spread", "random+spread"])
def test_spread_caps_a_cell_with_its_neighbours(tiling, policy):
    layout = deal(10, 8, 11, policy=policy, tiling=tiling, options={"cap": 3}, seed=1)
    graph = graph_of(layout.spec)
    assert max(len((near | {cell}) & layout.mines) for cell, near in graph.items()) <= 3
    with pytest.raises(UnsupportedBoardError, match="room for at most"):
        new_game(10, 8, 50, policy=policy, tiling=tiling, options={"cap": 1})


def test_the_windows_of_squares_judge_as_the_general_ones_do():
    for seed in range(20):
        rows, verdicts = str(deal(7, 6, 9, seed=seed)), []
        for tiling in "square", square:
            how = {"policy": "fixed+spread", "options": {"layout": rows, "cap": 4}}
            try:
                verdicts.append(bool(deal(7, 6, 9, tiling=tiling, **how)))
            except UnsupportedBoardError:
                verdicts.append(False)
        assert verdicts[0] == verdicts[1]


@EACH
def test_judges_weights_and_repairs(name):
    options = {"rows": "*-*", "max": 22}
    layout = deal(9, 8, 10, (0, 7), policy="picture+3bv", options=options, tiling=name, seed=1)
    areas, lone = naive_units(layout, graph_of(layout.spec))
    assert len(areas) + len(lone) <= 22
    assert [layout.is_mine(x, 3) for x in (3, 4, 5)] == [True, False, True]
    game = fixed_game("..*/...", tiling=name)
    game.reveal(2, 0)
    assert game.layout == Layout.from_text("*../...", tiling=load_tiling(name))


def test_pattern_has_only_groups_beyond_squares():
    with pytest.raises(UnsupportedBoardError, match=r"1-2-1 .* hex"):
        new_game(9, 9, 10, policy="pattern", tiling="hex")
    how = {"policy": "no-guess+pattern", "options": {"name": "group"}, "seed": 1}
    layout = deal(9, 9, 12, tiling="triangle", **how)
    assert "group" in [step.rule for step in solver.walkthrough(layout, [(4, 4)])]


def policy_with(place, **info):
    describe = hookimpl(lambda: PolicyInfo(**info))
    return SimpleNamespace(place_mines=hookimpl(place), describe_policy=describe)


def fair_on_squares(request):
    spec = request.spec
    seed = request.rng.random().hex()
    return deal(
        spec.width, spec.height, spec.mines, request.click, policy="no-guess", seed=seed
    ).mines


def test_a_promise_of_no_guess_leaves_squares_only_with_any_tiling():
    with pytest.raises(UnsupportedBoardError, match=r"any_tiling.* hex"):
        new_game(9, 9, 10, policy=policy_with(fair_on_squares, no_guess=True), tiling="hex")
    assert (
        deal(9, 9, 10, policy=policy_with(fair_on_squares), tiling="hex").spec.tiling.name == "hex"
    )


def test_the_contract_tries_a_policy_that_says_any_tiling_on_every_one():
    def place(request):
        tried.add(request.spec.tiling.name)
        return Layout(
            request.spec.width, request.spec.height, seeded_random.place_mines(request).mines
        )

    tried = set()
    report = testing.check_policy(policy_with(place, any_tiling=True))
    assert tried >= {"square", *BUILT_IN}
    assert {failure.spec.tiling.name for failure in report.failures} == tried - {"square"}
    assert "tiling=request.spec.tiling" in str(report)


def test_a_layout_or_a_checker_of_the_wrong_tiling_is_a_named_fault():
    judge = SimpleNamespace(judge_layout=hookimpl(lambda layout: solver.Checker(3, 2).bits(layout)))
    for policy in policy_with(lambda: Layout(3, 2, [(0, 0)])), judge:
        with pytest.raises(PlacementError, match=r"SimpleNamespace.*3x2@hex/1"):
            deal(3, 2, 1, policy=policy, tiling="hex")
    squares = Layout.from_text("*../...")
    with pytest.raises(UnsupportedBoardError, match="tiling"):
        new_game(3, 2, 1, policy="fixed", options={"layout": squares}, tiling="hex")
    with pytest.raises(InvalidBoardError, match="not on hex"):
        fixed_game(squares, tiling="hex")


def test_one_plugin_may_be_a_policy_and_a_tiling():
    both = SimpleNamespace(
        find_neighbours=square.find_neighbours, place_mines=hookimpl(lambda: [(0, 0)])
    )
    assert deal(3, 3, 1, policy=both, tiling=both).adjacent(1, 1) == 1


def test_a_setup_and_a_pickle_deal_the_game_again():
    game = new_game(8, 6, 7, tiling=Tangle(3, 5), policy="spread")
    twins = new_game(**asdict(game.spec), **asdict(game.setup)), pickle.loads(pickle.dumps(game))
    for one in game, *twins:
        one.reveal(1, 1)
    assert [twin.view() for twin in twins] == [game.view()] * 2


@EACH
def test_a_puzzle_has_one_solution_at_its_level(name):
    for level in "easy", "medium":
        puzzle = make_puzzle(5, 4, 6, tiling=name, level=level, seed=1)
        assert (len(list(puzzle_oracle.layouts(puzzle))), puzzle_oracle.level(puzzle)) == (1, level)


def test_bots_and_surveys_give_the_same_on_workers():
    how = {"tiling": Tangle(2, 4), "seed": 1}
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        for run in (
            lambda **more: bots.evaluate(bots.lookahead, 8, 6, 7, games=8, **how, **more),
            lambda **more: testing.survey("random", 8, 6, 7, count=8, **how, **more),
        ):
            assert run(executor=pool) == run()


def test_the_environments_show_numbers_above_8():
    how = {"width": 7, "height": 3, "mines": 18, "tiling": "triangle"}
    env, seen = gymnasium.make("minesweeper_core.gym:Minesweeper-v0", **how), Counter()
    many = gymnasium.make_vec("minesweeper_core.gym:Minesweeper-v0", 10, **how)
    many.reset(seed=0)
    for seed, expected in enumerate(many.step([10] * 10)[0]):
        env.reset(seed=seed)
        observation = env.step(10)[0]
        assert observation in env.observation_space
        assert observation.tolist() == expected.tolist()
        assert (
            observation[1, 3]
            == deal(7, 3, 18, (3, 1), tiling="triangle", seed=seed).adjacent(3, 1) + 3
        )
        seen[observation[1, 3]] += 1
    assert len(seen) > 1
