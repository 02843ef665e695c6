"""Boards, positions, replays and saved games, to and from text or bytes."""

from .board_file import BoardFile
from .boards import read_board, write_board
from .json_forms import action_from_json, as_json
from .positions import read_position
from .replays import Click, Replay, Summary, read_replay, write_replay
from .saves import dump_game, load_game
from .sets import read_boards

__all__ = [
    "BoardFile",
    "Click",
    "Replay",
    "Summary",
    "action_from_json",
    "as_json",
    "dump_game",
    "load_game",
    "read_board",
    "read_boards",
    "read_position",
    "read_replay",
    "write_board",
    "write_replay",
]
