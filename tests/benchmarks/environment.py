"""Steps a second in the Gymnasium environment and in POPGym's, with resets included.

Both get random legal actions, chosen the same way: down a shuffled list of the cells, passing
over any that is open. POPGym opens one cell a step, and its observation is that cell's number.
"""

from functools import partial
from itertools import cycle
from random import Random

import gymnasium
from popgym.envs.minesweeper import MineSweeper

from minesweeper_core import PRESETS

from .timing import cpu, heading, in_turns, row

STEPS = 10_000
NAME = "minesweeper_core.gym:Minesweeper-v0"


def popgym(spec):
    """Its own sizes end at 8x8, but nothing in it depends on them."""
    env = MineSweeper()
    env.dims, env.num_mines = (spec.height, spec.width), spec.mines
    env.max_episode_length = spec.width * spec.height - spec.mines
    return env


def shuffled(actions):
    rng = Random(0)
    return [rng.sample(actions, len(actions)) for _ in range(500)]


def play(env, orders):
    steps = 0
    env.reset(seed=0)
    for order in cycle(orders):
        _, info = env.reset()
        for action in order:
            if "action_mask" not in info or info["action_mask"][action]:
                _, _, terminated, truncated, info = env.step(action)
                steps += 1
                if steps == STEPS:
                    return
                if terminated or truncated:
                    break


def main():
    heading("Steps a second", "POPGym", "Ours", "Ratio", "Ours in `make`'s wrappers", "Ratio")
    for preset in ("beginner", "expert"):
        spec = PRESETS[preset]
        cells = range(spec.width * spec.height)
        env, orders = gymnasium.make(NAME, preset=preset), shuffled(cells)
        runs = {
            "theirs": (popgym(spec), shuffled([divmod(cell, spec.width) for cell in cells])),
            "bare": (env.unwrapped, orders),
            "wrapped": (env, orders),
        }
        measures = {name: partial(cpu, partial(play, *run)) for name, run in runs.items()}
        theirs, *ours = (STEPS / seconds for seconds in in_turns(measures, 4).values())
        figures = [text for rate in ours for text in (f"{rate:,.0f}", f"{rate / theirs:.1f}")]
        row(spec, f"{theirs:,.0f}", *figures)
