"""Boards, positions and saved games, to and from text or bytes."""

from .board_file import BoardFile
from .boards import read_board, write_board
from .positions import read_position
from .saves import dump_game, load_game

__all__ = ["BoardFile", "dump_game", "load_game", "read_board", "read_position", "write_board"]
