"""Recorded games: the formats of the programs that speed players use."""

from .rawvf import write_replay
from .reading import is_replay, read_replay, replay_board
from .replay import Click, Replay, Score, Summary

__all__ = [
    "Click",
    "Replay",
    "Score",
    "Summary",
    "is_replay",
    "read_replay",
    "replay_board",
    "write_replay",
]
