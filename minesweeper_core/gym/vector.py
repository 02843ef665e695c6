"""Many environments, stepped together.

They have the engine's cells, deal and flood, but no `Game`: its history and outcomes are a third of
the cost of a step. Rewards and endings are read off the observations, for all at once.
"""

# ruff: noqa: SLF001  (The vector environment works on the insides of its own sub-environments.)

from collections.abc import Sequence
from typing import Any, NoReturn

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, SyncVectorEnv, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ..engine.arguments import shown, whole
from ..engine.cell_store import _SHOWN, BORDER, OPEN, CellStore, OpenedCells
from ..engine.errors import InvalidArgumentError, InvalidOptionError
from ..engine.flood import open_flood
from ..engine.grid import position_of
from ..engine.setup import cells_to_keep_clear, check_layout
from ..engine.view import DETONATED, HIDDEN, View
from .environment import LOSS, Cells, Info, MinesweeperEnv


class _SubEnv(MinesweeperEnv):
    def step(self, action: Any) -> NoReturn:
        raise NotImplementedError("to step one alone, choose vectorization_mode='sync'")

    def view(self) -> View:
        return self._store.view()

    def _start(self, seed: str) -> None:
        self._store = CellStore(self._choices.spec)
        self._seed_to_deal: str | None = seed

    def _reveal(self, index: int) -> None:
        if self._seed_to_deal is not None:
            self._deal(index)
        if (codes := self._store.codes)[index]:
            codes[index] |= OPEN
        else:
            open_flood(self._store, index, OpenedCells([]))

    def _deal(self, index: int) -> None:
        choices, click = self._choices, position_of(self._store.stride, index)
        keep_clear = cells_to_keep_clear(choices.spec, choices.first_click, click)
        layout = choices.dealer(self._seed_to_deal)(click, keep_clear)
        self._store.lay(check_layout(layout, choices.spec, keep_clear))
        self._seed_to_deal = None


class MinesweeperVectorEnv(VectorEnv[Cells, Any, NDArray[Any]]):
    """What `make_vec` gives. It has the results of the sync mode, and the keywords of `make`.

    An episode that ends is reset by the next step, whose action for it is not used.
    """

    metadata = MinesweeperEnv.metadata | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    # These need only `envs`.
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
        self.envs = [_SubEnv(**keywords) for _ in range(count)]
        first = self.envs[0]
        self.render_mode = first.render_mode
        self.single_observation_space = first.observation_space
        self.single_action_space = first.action_space
        self.observation_space = batch_space(first.observation_space, count)
        self.action_space = batch_space(first.action_space, count)
        self._time_limit = None if max_episode_steps == -1 else max_episode_steps  # As in `make`.
        self._grid_indices = np.flatnonzero(np.array(first._store.codes) != BORDER)  # By action.
        self._steps, self._opened = np.zeros((2, count), int)
        self._ended = np.zeros(count, bool)
        self._needs_reset = True

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Cells, Info]:
        """One seed `s` stands for `s`, `s + 1` and so on. `reset_mask` chooses environments."""
        options = dict(options or {})
        mask = options.pop("reset_mask", [True] * self.num_envs)
        chosen = self._one_each(mask, "reset_mask").astype(bool)
        for env, own_seed, is_chosen in zip(self.envs, self._seeds(seed), chosen, strict=True):
            if is_chosen:
                env.reset(seed=own_seed, options=options)
        self._steps[chosen] = self._opened[chosen] = self._ended[chosen] = self._needs_reset = False
        observations, masks = self._observe()
        return observations, {"action_mask": masks * chosen[:, None], "_action_mask": chosen}

    def step(self, actions: Any) -> tuple[Cells, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        if self._needs_reset:
            raise ResetNeeded("call reset before step")
        first, restarted = self.envs[0], self._ended
        self._play(np.where(restarted, 0, self._one_each(actions, "actions")))
        self._steps = np.where(restarted, 0, self._steps + 1)
        observations, masks = self._observe()
        lost = observations.max(axis=(1, 2)) == DETONATED
        opened = first._cells - masks.sum(axis=1) - lost
        rewards = np.where(lost, LOSS, (opened - self._opened).clip(0) / first._safe_cells)
        won = opened == first._safe_cells
        terminated = won | lost
        truncated = (self._steps >= first._cells) & ~terminated
        info = {"action_mask": masks, "_action_mask": np.ones(self.num_envs, bool)}
        if (ended := terminated | truncated).any():
            info |= {"is_success": won, "_is_success": ended}
        if self._time_limit is not None:
            truncated |= self._steps >= self._time_limit
        self._opened, self._ended = opened, terminated | truncated
        return observations, rewards, terminated, truncated, info

    def render(self) -> tuple[Any, ...]:
        return tuple(env.render() for env in self.envs)

    def _play(self, actions: NDArray[Any]) -> None:
        """Every action is checked before any is played."""
        for extreme in actions.min(), actions.max():
            self.envs[0]._check_action(extreme)
        indices = self._grid_indices[actions].tolist()
        self._needs_reset = True  # If a policy refuses a board, only some have made their step.
        for env, index, ended in zip(self.envs, indices, self._ended.tolist(), strict=True):
            if ended:
                env._start_next()
            else:
                env._reveal(index)
        self._needs_reset = False

    def _observe(self) -> tuple[Cells, Cells]:
        """The observations and the masks."""
        shown = b"".join([env._store.codes for env in self.envs]).translate(_SHOWN)
        grids = np.frombuffer(shown, np.int8).reshape(self.num_envs, -1)
        cells = grids.take(self._grid_indices, axis=1)
        return cells.reshape(-1, *self.envs[0]._shape), (cells == HIDDEN).view(np.int8)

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
