"""Many environments, stepped in one loop."""

from collections.abc import Sequence
from itertools import compress
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, SyncVectorEnv, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ..engine.arguments import shown, whole
from ..engine.errors import InvalidArgumentError, InvalidOptionError
from ..engine.game import joined_views
from ..engine.view import HIDDEN
from .environment import Cells, Info, MinesweeperEnv


class MinesweeperVectorEnv(VectorEnv[Cells, Any, NDArray[Any]]):
    """The vector environment that `gymnasium.make_vec` returns.

    It gives the same results as `SyncVectorEnv`, and takes the same keywords as `gymnasium.make`.
    When an episode ends, the next step resets that environment and ignores its action.
    """

    metadata = MinesweeperEnv.metadata | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    # Borrowed from `SyncVectorEnv`: these methods need only `self.envs`.
    call, get_attr, set_attr = SyncVectorEnv.call, SyncVectorEnv.get_attr, SyncVectorEnv.set_attr

    def __init__(
        self,
        num_envs: int = 1,
        *,
        max_episode_steps: int | None = None,
        disable_env_checker: bool | None = None,
        **keywords: Any,
    ) -> None:
        self.num_envs = count = whole(num_envs, "num_envs")
        if count < 1:
            raise InvalidOptionError(f"num_envs must be 1 or more, not {shown(count)}")
        self.envs = [MinesweeperEnv(**keywords) for _ in range(count)]
        first = self.envs[0]
        self.render_mode = first.render_mode
        self.single_observation_space = first.observation_space
        self.single_action_space = first.action_space
        self.observation_space = batch_space(first.observation_space, count)
        self.action_space = batch_space(first.action_space, count)
        # As in `gymnasium.make`, -1 means no limit.
        self._time_limit = None if max_episode_steps == -1 else max_episode_steps
        self._episodes = [env._episodes for env in self.envs]  # noqa: SLF001
        self._ended = np.zeros(count, bool)
        self._needs_reset = True

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Cells, Info]:
        """Reset every environment, or only those that `options["reset_mask"]` selects.

        A single seed `s` gives the environments the seeds `s`, `s + 1` and so on.
        """
        options = dict(options or {})
        mask = options.pop("reset_mask", [True] * self.num_envs)
        chosen = self._one_each(mask, "reset_mask").astype(bool)
        for env, own_seed, is_chosen in zip(self.envs, self._seeds(seed), chosen, strict=True):
            if is_chosen:
                env.reset(seed=own_seed, options=options)
        self._ended[chosen] = self._needs_reset = False
        observations, masks = self._observe()
        return observations, {"action_mask": masks * chosen[:, None], "_action_mask": chosen}

    def step(self, actions: Any) -> tuple[Cells, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        if self._needs_reset:
            raise ResetNeeded("call reset before step")
        actions = np.where(self._ended, 0, self._one_each(actions, "actions"))
        # Every action is checked before any is played.
        for extreme in actions.min(), actions.max():
            self._episodes[0].check_action(extreme)
        rewards, terminated, truncated = self._play(actions.tolist())
        observations, masks = self._observe()
        info = {"action_mask": masks, "_action_mask": np.ones(self.num_envs, bool)}
        if (ended := terminated | truncated).any():
            won = np.zeros_like(ended)
            won[ended] = [episodes.is_won for episodes in compress(self._episodes, ended.tolist())]
            info |= {"is_success": won, "_is_success": ended}
        if self._time_limit is not None:
            truncated |= [episodes.steps >= self._time_limit for episodes in self._episodes]
        self._ended = terminated | truncated
        return observations, rewards, terminated, truncated, info

    def render(self) -> tuple[Any, ...]:
        return tuple(env.render() for env in self.envs)

    def _play(self, cells: list[int]) -> list[NDArray[Any]]:
        """The rewards, and which episodes are terminated and which truncated."""
        # Set until the step ends: if a policy refuses a board, only some environments have stepped.
        self._needs_reset = True
        results = [
            episodes.start_next() if ended else episodes.play(cell)
            for episodes, cell, ended in zip(
                self._episodes, cells, self._ended.tolist(), strict=True
            )
        ]
        self._needs_reset = False
        return [np.array(column) for column in zip(*results, strict=True)]

    def _observe(self) -> tuple[Cells, Cells]:
        """The observations and the masks."""
        views = joined_views([episodes.game for episodes in self._episodes])
        cells = np.frombuffer(views, np.int8).reshape(self.num_envs, -1)
        return cells.reshape(self.observation_space.shape), (cells == HIDDEN).view(np.int8)

    def _seeds(self, seed: Any) -> Sequence[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if np.ndim(seed):
            return list(self._one_each(np.array(seed, object), "a list of seeds"))
        return range(first := whole(seed, "the seed"), first + self.num_envs)

    def _one_each(self, values: Any, name: str) -> NDArray[Any]:
        if (array := np.asarray(values)).shape != (self.num_envs,):
            raise InvalidArgumentError(
                f"{name} must have the shape ({self.num_envs},), not {array.shape}"
            )
        return array
