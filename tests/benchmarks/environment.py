"""Random steps a second in the Gymnasium environment and in POPGym's, with resets included.

Ours is made by `gymnasium.make`, wrappers and all, and POPGym's is bare. POPGym opens one cell a
step and observes only that cell's number. It has no mask, so its `sample` may pick an open cell.
"""

from functools import partial
from random import Random

import gymnasium
import numpy as np
from popgym.envs.minesweeper import HiddenSquare, MineSweeper

from minesweeper_core import PRESETS

from .timing import cpu, heading, in_turns, row

STEPS = 5_000
RNG = Random(0)


def popgym(spec):
    """Its own sizes end at 8x8, but nothing in it depends on them."""
    env = MineSweeper()
    env.dims, env.num_mines = (spec.height, spec.width), spec.mines
    env.max_episode_length = spec.width * spec.height - spec.mines
    env.action_space = gymnasium.spaces.MultiDiscrete(env.dims)
    return env


def any_of(mask):
    legal = np.flatnonzero(mask)
    return legal[RNG.randrange(len(legal))]


# How an action is chosen: in POPGym, and in ours.
CHOOSERS = {
    "`action_space.sample`": (
        lambda env, info: env.action_space.sample(),
        lambda env, info: env.action_space.sample(info["action_mask"]),
    ),
    "any hidden cell, by `flatnonzero`": (
        lambda env, info: divmod(any_of(env.hidden_grid != HiddenSquare.VIEWED.value), env.dims[1]),
        lambda env, info: any_of(info["action_mask"]),
    ),
}


def play(env, choose):
    env.action_space.seed(0)
    _, info = env.reset(seed=0)
    for _ in range(STEPS):
        _, _, terminated, truncated, info = env.step(choose(env, info))
        if terminated or truncated:
            _, info = env.reset()


def main():
    heading("Board", "Actions", "POPGym, steps/s", "Ours, steps/s", "Ratio")
    for preset in ("beginner", "expert"):
        spec = PRESETS[preset]
        envs = popgym(spec), gymnasium.make("minesweeper_core.gym:Minesweeper-v0", preset=preset)
        for name, choosers in CHOOSERS.items():
            measures = {
                env: partial(cpu, partial(play, env, choose))
                for env, choose in zip(envs, choosers, strict=True)
            }
            theirs, ours = (STEPS / seconds for seconds in in_turns(measures, 5).values())
            row(spec, name, f"{theirs:,.0f}", f"{ours:,.0f}", f"{ours / theirs:.1f}")
