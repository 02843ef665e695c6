import copy
import importlib
import pickle
import sys
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from minesweeper_core import (
    InvalidArgumentError,
    InvalidBoardError,
    InvalidOptionError,
    MinesweeperError,
    OutOfBoundsError,
    UnknownPolicyError,
    hookimpl,
    new_game,
)
from minesweeper_core.bots import evaluate, least_risk
from minesweeper_core.gym import MinesweeperEnv
from minesweeper_core.pictures.raster import rgb

NAME = "minesweeper_core.gym:Minesweeper-v0"


def on(layout, **more):
    rows = layout.split("/")
    size = {"width": len(rows[0]), "height": len(rows), "mines": layout.count("*")}
    env = gymnasium.make(NAME, **size, policy="fixed", options={"layout": layout}, **more)
    env.reset()
    return env


def plain(step):
    observation, *rest, info = step
    return observation.tolist(), *rest, {**info, "action_mask": info["action_mask"].tolist()}


@pytest.mark.parametrize("kind", [{}, {"preset": "expert", "first_click": "opening"}])
def test_check_env(kind):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make(NAME, **kind).unwrapped)


def test_a_game_won_step_by_step():
    env = on("..*./....")
    mask = [0, 0, 1, 1, 0, 0, 1, 1]
    opened = [[0, 1, 9, 9], [0, 1, 9, 9]]
    assert plain(env.step(4)) == (opened, 4 / 7, False, False, {"action_mask": mask})
    assert plain(env.step(np.array(1))) == (opened, 0, False, False, {"action_mask": mask})
    assert env.unwrapped.action_masks().tolist() == mask
    assert str(env.unwrapped.view()) == "01HH\n01HH"
    assert [env.step(np.uint8(action))[1:3] for action in (3, 6)] == [(1 / 7, False)] * 2
    _, *ending, info = env.step(7)
    assert (*ending, info["is_success"]) == (1 / 7, True, False, True)


def test_a_loss_costs_once_and_shows_no_other_mine():
    seen = []
    for layout in (".*.*.", ".*..*"):
        env = on(layout, render_mode="ansi")
        seen.append([plain(env.step(action)) for action in (0, 1, 2)] + [env.render()])
    assert seen[0] == seen[1]
    cells, info = [[1, 11, 9, 9, 9]], {"action_mask": [0, 0, 1, 1, 1], "is_success": False}
    assert seen[0][1:] == [(cells, -1, True, False, info), (cells, 0, True, False, info), "1*HHH"]


@pytest.mark.parametrize(("last", "ending"), [(0, (False, True)), (2, (True, False))])
def test_truncated_after_as_many_steps_as_cells(last, ending):
    env = on(".*.")
    for _ in range(2):
        assert [env.step(a)[2:4] for a in (0, 0, last)] == [(False, False), (False, False), ending]
        env.reset()


def test_episodes_are_the_games_of_evaluate():
    env, wins = gymnasium.make(NAME, width=6, height=4, mines=5), []
    for seed in [np.int64(5)] + [None] * 29:
        _, info = env.reset(seed=seed)
        while "is_success" not in info:
            for move in least_risk(env.unwrapped.view()):
                if info["action_mask"][move.y * 6 + move.x]:
                    info = env.step(move.y * 6 + move.x)[-1]
        wins.append(info["is_success"])
    assert wins == [game.won for game in evaluate(least_risk, 6, 4, 5, games=30, seed=5).results]


def test_without_a_seed_environments_differ():
    first, second = (gymnasium.make(NAME, preset="expert", first_click="opening") for _ in "ab")
    boards = [plain(env.step(200)) for _ in range(3) for env in (first, second) if env.reset()]
    assert boards[::2] != boards[1::2]


def episodes(env, **first):
    """Three boards: that of `reset(**first)`, and the next two."""
    return [plain(env.step(200)) for how in (first, {}, {}) if env.reset(**how)]


def test_np_random_seed_deals_an_unseeded_series_again():
    env = gymnasium.make(NAME, preset="expert", first_click="opening")
    assert episodes(env) == episodes(env, seed=env.np_random_seed)


def test_a_generator_that_is_set_decides_the_boards():
    env, series = gymnasium.make(NAME, preset="expert", first_click="opening"), []
    for seed in (1, 2, 1):
        env.np_random = np.random.default_rng(seed)
        series.append(episodes(env))
    assert series[0] == series[2] != series[1]


@pytest.mark.parametrize("seed", [-1, 1.5, 10**5000], ids=["negative", "float", "huge"])
def test_a_refused_seed_changes_nothing(seed):
    env, twin = (MinesweeperEnv("expert", first_click="opening") for _ in "ab")
    assert episodes(env, seed=1) == episodes(twin, seed=1)
    with pytest.raises((gymnasium.error.Error, MinesweeperError)):
        env.reset(seed=seed)
    assert (episodes(env), env.np_random_seed) == (episodes(twin), 1)


@pytest.mark.parametrize("policy", ["no-guess", "symmetric+no-guess", ["spread", "no-guess"]])
def test_any_policy_or_combination(policy):
    env, game = gymnasium.make(NAME, policy=policy), new_game(9, 9, 10, policy=policy, seed=2)
    env.reset(seed=2)
    game.reveal(3, 1)
    assert env.step(12)[0].tobytes() == bytes(game.view())
    assert evaluate(least_risk, 9, 9, 10, games=5, policy=policy).wins == 5


def test_copies_go_on_as_the_original_does():
    env = gymnasium.make(NAME, preset="intermediate")
    env.reset(seed=1)
    env.step(0)[0][:] = 0  # What it returns is the caller's to change.
    futures = [
        [plain(twin.step(100)), plain(twin.reset()), plain(twin.step(7))]
        for twin in (pickle.loads(pickle.dumps(env)), copy.deepcopy(env), env)
    ]
    assert futures[0] == futures[1] == futures[2]


def test_a_hosts_own_policy_is_loaded_once_and_shared_by_copies():
    class Corner:
        loads = deals = 0

        @hookimpl
        def describe_policy(self):
            self.loads += 1

        @hookimpl
        def place_mines(self, request):
            self.deals += 1
            return [(8, 8)]

    env = MinesweeperEnv(mines=1, policy=(policy := Corner()))
    for twin in (env, copy.deepcopy(env)):
        twin.reset()
        twin.step(0)
    assert (policy.loads, policy.deals) == (1, 2)


@pytest.mark.parametrize("mode", ["sync", "async", "vector_entry_point"])
def test_make_vec(mode):
    envs = gymnasium.make_vec(NAME, 2, vectorization_mode=mode)
    envs.reset(seed=10)
    observations, *_, info = envs.step(np.array([0, 0]))
    for seed, observation in enumerate(observations, 10):
        game = new_game(9, 9, 10, seed=seed)
        game.reveal(0, 0)
        assert observation.tobytes() == bytes(game.view())
    ends = 0
    for _ in range(60):
        _, _, terminated, _, info = envs.step(envs.action_space.sample(tuple(info["action_mask"])))
        ends += terminated.sum()
    envs.close()
    assert ends > 2


def test_rgb_array_is_the_picture_of_the_view():
    env = on("..*./....", render_mode="rgb_array")
    env.step(0)
    width, height, pixels = rgb(env.unwrapped.view())
    assert (env.render().shape, env.render().tobytes()) == ((height, width, 3), pixels)


def test_masked_samples_are_those_of_a_plain_discrete():
    ours, plain_space = gymnasium.make(NAME).action_space, gymnasium.spaces.Discrete(81, seed=4)
    ours.seed(4)
    assert ours == plain_space
    rng = np.random.default_rng(0)
    for mask in [None, *((rng.random(81) < p).astype(np.int8) for p in np.linspace(0, 1, 200))]:
        assert repr(ours.sample(mask)) == repr(plain_space.sample(mask))
    for mask in (np.full(81, 2, np.int8), np.ones(80, np.int8), np.ones(81, bool)):
        with pytest.raises((AssertionError, TypeError, ValueError), match="mask"):
            ours.sample(mask)


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda: gymnasium.make(NAME, preset="hard"), InvalidOptionError),
        (lambda: gymnasium.make(NAME, mines=81), InvalidBoardError),
        (lambda: gymnasium.make(NAME, policy="nonesuch"), UnknownPolicyError),
        (lambda: on(".*").reset(options={"cap": 2}), InvalidOptionError),
        (lambda: on(".*").unwrapped.reset(seed=10**5000), InvalidOptionError),
        (lambda: on(".*").unwrapped.step(2), OutOfBoundsError),
        (lambda: on(".*").unwrapped.step(-1), OutOfBoundsError),
        (lambda: on(".*").unwrapped.step(0.0), InvalidArgumentError),
    ],
)
def test_bad_arguments(call, error):
    with pytest.raises(error):
        call()


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "gymnasium", None)
    monkeypatch.delitem(sys.modules, "minesweeper_core.gym", raising=False)
    with pytest.raises(ImportError, match=r"minesweeper-core\[gym\]"):
        importlib.import_module("minesweeper_core.gym")
