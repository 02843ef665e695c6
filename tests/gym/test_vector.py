"""The native vector environment, against Gymnasium's own loop over single environments."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence

from minesweeper_core import (
    InvalidArgumentError,
    InvalidOptionError,
    OutOfBoundsError,
    UnsupportedBoardError,
    hookimpl,
)
from minesweeper_core.gym.vector import MinesweeperVectorEnv

NAME = "minesweeper_core.gym:Minesweeper-v0"


def both(count, **kind):
    native = gymnasium.make_vec(NAME, count, **kind)
    assert type(native) is MinesweeperVectorEnv
    return native, gymnasium.make_vec(NAME, count, "sync", **kind)


def same(first, second):
    """Gives the first, if both have the same types, shapes and values."""
    assert data_equivalence(first, second, exact=True), (first, second)
    return first


@pytest.mark.parametrize(
    ("kind", "endings"),
    [
        ({"width": 4, "height": 3, "mines": 2}, {"won", "lost", "truncated"}),
        ({"width": 1, "height": 5, "mines": 4}, {"won"}),
        ({"preset": "expert", "first_click": "opening"}, {"lost"}),
        ({"width": 40, "height": 30, "mines": 1, "max_episode_steps": 2}, {"won", "truncated"}),
        ({"policy": "symmetric+no-guess", "max_episode_steps": 4}, {"lost", "truncated"}),
    ],
)
def test_the_same_seeds_and_actions_give_the_results_of_the_sync_mode(kind, endings):
    pair, rng, seen = both(6, **kind), np.random.default_rng(0), set()
    for space in ("observation_space", "action_space", "single_action_space"):
        assert getattr(pair[0], space) == getattr(pair[1], space)
    for seed in (3, None, [9, None, 9, 2**70, 0, 1]):
        _, info = same(*(envs.reset(seed=seed) for envs in pair))
        for _ in range(25):
            noise = rng.random(info["action_mask"].shape)
            actions = (noise + info["action_mask"]).argmax(axis=1)
            actions[:2] = 0, noise[1].argmax()  # These two may choose open cells.
            _, rewards, terminated, truncated, info = same(*(envs.step(actions) for envs in pair))
            found = {"won": terminated & (rewards > 0), "lost": rewards < 0, "truncated": truncated}
            seen |= {ending for ending, where in found.items() if where.any()}
    assert endings <= seen


def test_some_are_reset_and_the_others_play_on():
    pair = both(3, mines=30, render_mode="ansi")
    same(*(envs.reset(seed=1) for envs in pair))
    for action in range(20):
        same(*(envs.step([action] * 3) for envs in pair))
        mask = np.arange(3) == action % 3
        same(*(envs.reset(options={"reset_mask": mask}) for envs in pair))
    same(*(envs.call("action_masks") for envs in pair))
    assert (
        len({(envs.render(), envs.call("view"), envs.get_attr("np_random_seed")) for envs in pair})
        == 1
    )


def test_copies_go_on_as_the_original_does_and_results_are_the_callers():
    envs = gymnasium.make_vec(NAME, 4)
    envs.reset()
    *arrays, info = envs.step([0] * 4)
    twins = pickle.loads(pickle.dumps(envs)), copy.deepcopy(envs)
    for array in (*arrays, *info.values()):
        array[...] = 1
    for action in range(30):
        expected = envs.step([action] * 4)
        for twin in twins:
            same(twin.step([action] * 4), expected)


@pytest.mark.parametrize(
    ("actions", "error"),
    [
        ([0, 81], OutOfBoundsError),
        ([0, -1], OutOfBoundsError),
        ([0, 1.0], InvalidArgumentError),
        ([0], InvalidArgumentError),
    ],
)
def test_a_bad_action_plays_none(actions, error):
    pair = both(2)
    same(*(envs.reset(seed=1) for envs in pair))
    with pytest.raises(error):
        pair[0].step(actions)
    same(*(envs.step([40, 40]) for envs in pair))


def test_a_reset_is_needed_at_first_and_after_a_refusal():
    class NotTheCorner:
        @hookimpl
        def place_mines(self, request):
            if request.click == (0, 0):
                raise UnsupportedBoardError("not there")
            return [(0, 0)]

    envs = gymnasium.make_vec(NAME, 2, mines=1, policy=NotTheCorner())
    for _ in range(2):
        with pytest.raises(ResetNeeded):
            envs.step([1, 1])
        envs.reset()
        with pytest.raises(UnsupportedBoardError):
            envs.step([1, 0])


def test_there_must_be_an_environment():
    with pytest.raises(InvalidOptionError, match="1 or more"):
        gymnasium.make_vec(NAME, 0)
