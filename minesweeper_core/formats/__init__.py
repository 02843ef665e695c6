"""Boards, positions, replays and saved games, to and from text or bytes."""

from typing import TYPE_CHECKING

from .board_file import BoardFile
from .boards import read_board, write_board
from .positions import read_position
from .saves import dump_game, load_game
from .sets import read_boards

if TYPE_CHECKING:
    from .json_forms import action_from_json, as_json
    from .puzzles import read_puzzle, write_puzzle
    from .replays import Click, Replay, Score, Summary, read_replay, write_replay
else:

    def __getattr__(name):
        """The JSON forms, puzzles and replays need the solver, so they load on first use."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        if name in ("action_from_json", "as_json"):
            from . import json_forms as home
        elif name in ("read_puzzle", "write_puzzle"):
            from . import puzzles as home
        else:
            from . import replays as home
        globals()[name] = getattr(home, name)
        return globals()[name]

    def __dir__():
        return sorted({*globals(), *__all__})


__all__ = [
    "BoardFile",
    "Click",
    "Replay",
    "Score",
    "Summary",
    "action_from_json",
    "as_json",
    "dump_game",
    "load_game",
    "read_board",
    "read_boards",
    "read_position",
    "read_puzzle",
    "read_replay",
    "write_board",
    "write_puzzle",
    "write_replay",
]
