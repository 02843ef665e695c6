"""Random legal steps a second in the native vector environment and in the sync one.

Both come from `make_vec`, and play the same games. Resets are timed, but not the choice of actions.
"""

from functools import partial

import gymnasium
import numpy as np

from minesweeper_core import PRESETS

from .timing import cpu, heading, in_turns, row

NAME = "minesweeper_core.gym:Minesweeper-v0"
MODES = "sync", "vector_entry_point"
STEPS = 16_384


def legal_actions(envs):
    rng = np.random.default_rng(0)
    _, info = envs.reset(seed=0)
    for _ in range(STEPS // envs.num_envs):
        masks = info["action_mask"]
        yield (actions := (rng.random(masks.shape) + masks).argmax(axis=1))
        *_, info = envs.step(actions)


def play(envs, steps):
    envs.reset(seed=0)
    for actions in steps:
        envs.step(actions)


def main():
    heading("Board", "Environments", "Sync, steps/s", "Native, steps/s", "Ratio")
    for preset in ("beginner", "expert"):
        for count in (64, 256):
            pair = [gymnasium.make_vec(NAME, count, mode, preset=preset) for mode in MODES]
            steps = list(legal_actions(pair[0]))
            measures = {envs: partial(cpu, partial(play, envs, steps)) for envs in pair}
            sync, native = (STEPS / seconds for seconds in in_turns(measures, 5).values())
            row(PRESETS[preset], count, f"{sync:,.0f}", f"{native:,.0f}", f"{native / sync:.1f}")
