"""A game as a reinforcement-learning environment."""

from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
from gymnasium import Env, spaces
from numpy.typing import NDArray

from ..engine.arguments import shown, whole
from ..engine.errors import InvalidOptionError
from ..engine.geometry import spec_of
from ..engine.presets import PRESETS
from ..engine.setup import FirstClick
from ..engine.view import HIDDEN, View, highest_byte
from ..series import Choices, seed_text
from ..tilings import load_tiling
from .episodes import Episodes

Cells: TypeAlias = NDArray[np.int8]
Info: TypeAlias = dict[str, Any]

_IS_HIDDEN = bytes(code == HIDDEN for code in range(256))
_UNKNOWN_SEED = -1  # Gymnasium's `np_random_seed` for a generator that the user has set.


class CellSpace(spaces.Discrete):
    """A `Discrete` space whose `sample(mask)` gives the same results as Gymnasium's, but faster.

    Gymnasium's method takes longer than a step of the game. It still handles any unusual arguments.
    """

    def sample(self, mask: Any = None, probability: Any = None) -> np.int64:
        if (
            probability is None
            and type(mask) is np.ndarray
            and (mask.dtype, mask.shape) == (np.int8, (self.n,))
            and not mask.tobytes().translate(None, b"\0\1")
            and len(legal := mask.nonzero()[0])
        ):
            return np.int64(legal[self.np_random.integers(len(legal))])
        return super().sample(mask, probability)


class MinesweeperEnv(Env[Cells, Any]):
    """An action reveals cell `y * width + x`, and the observation is what the player sees.

    `reset(seed=s)` starts the series of boards that `generate` and `evaluate` deal from that seed.
    """

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        preset: str = "beginner",
        *,
        width: int | None = None,
        height: int | None = None,
        mines: int | None = None,
        policy: object = "random",
        options: Mapping[str, object] | None = None,
        first_click: FirstClick = "safe",
        tiling: object = "square",
        render_mode: str | None = None,
    ) -> None:
        _check_choice("preset", preset, list(PRESETS))
        _check_choice("render_mode", render_mode, [*self.metadata["render_modes"], None])
        spec = spec_of(
            PRESETS[preset].width if width is None else width,
            PRESETS[preset].height if height is None else height,
            PRESETS[preset].mines if mines is None else mines,
            load_tiling(tiling),
        )
        self._episodes = Episodes(Choices.checked(spec, policy, options, first_click))
        self._generator: np.random.Generator | None = None
        self._shape = spec.height, spec.width
        self._cells = spec.width * spec.height
        self.observation_space = spaces.Box(0, highest_byte(spec.tiling), self._shape, np.int8)
        self.action_space = CellSpace(self._cells)
        self.render_mode = render_mode

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Cells, Info]:
        if options:
            raise InvalidOptionError("reset takes no options: give a policy's options to `make`")
        if seed is not None:
            seed = whole(seed, "the seed")
            seed_text(seed)  # A bad seed is refused here, before anything changes.
            super().reset(seed=seed)
        # A new generator starts a new series of boards, from its seed.
        if (generator := self.np_random) is not self._generator:
            is_known = self.np_random_seed != _UNKNOWN_SEED
            self._episodes.reseed(
                str(self.np_random_seed) if is_known else generator.bytes(8).hex()
            )
            self._generator = generator
        self._episodes.start_next()
        return self._observe()

    def step(self, action: Any) -> tuple[Cells, float, bool, bool, Info]:
        reward, terminated, truncated = self._episodes.play(self._episodes.check_action(action))
        observation, info = self._observe()
        if terminated or truncated:
            info["is_success"] = self._episodes.is_won
        return observation, reward, terminated, truncated, info

    def view(self) -> View:
        """The observation as the solver and the bots take it."""
        return self._episodes.game.view()

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions reveal a hidden cell. MaskablePPO asks for them by this name."""
        return np.frombuffer(bytes(self.view()), np.int8) == HIDDEN  # type: ignore[no-any-return]

    def render(self) -> Any:
        if self.render_mode == "rgb_array":
            from ..pictures.raster import rgb

            width, height, pixels = rgb(self.view())
            return np.ndarray((height, width, 3), np.uint8, bytearray(pixels))
        return str(self.view()) if self.render_mode == "ansi" else None

    def _observe(self) -> tuple[Cells, Info]:
        """Fresh arrays that the caller may keep and change."""
        cells = bytearray(bytes(self.view()))
        mask = np.ndarray(self._cells, np.int8, cells.translate(_IS_HIDDEN))
        return np.ndarray(self._shape, np.int8, cells), {"action_mask": mask}


def _check_choice(name: str, value: object, choices: list[Any]) -> None:
    if value not in choices:
        listed = ", ".join(map(repr, choices))
        raise InvalidOptionError(f"{name} is one of {listed}, not {shown(value)}")
