"""The Gymnasium environment. Importing this registers `Minesweeper-v0`."""

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "the environment needs the gym extra: pip install 'minesweeper-core[gym]'", name=error.name
    ) from error

from .environment import MinesweeperEnv

__all__ = ["MinesweeperEnv"]

gymnasium.register(
    "Minesweeper-v0",
    entry_point=f"{__name__}:MinesweeperEnv",
    vector_entry_point=f"{__name__}.vector:MinesweeperVectorEnv",
)
