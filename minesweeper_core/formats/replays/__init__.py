"""Recorded games: the formats of the programs that speed players use."""

from .replay import Click, Replay, Summary

__all__ = ["Click", "Replay", "Summary"]
