"""What a front end needs before it picks a reader: the kind of a file, its text and the limit."""

import re
from typing import Literal, TypeAlias

from .decoding import MAX_BYTES, decode
from .json_text import read_json
from .positions import looks_like_position
from .saves import FORMAT

__all__ = ["MAX_BYTES", "FileKind", "decode", "kind_of", "read_json"]

FileKind: TypeAlias = Literal["save", "replay", "position", "puzzle", "board"]

_SAVE = re.compile(rf'\s*+\{{.*?"(?:{FORMAT}|moves)"', re.DOTALL)


def kind_of(data: str | bytes) -> FileKind:
    """What the data is meant to be, even if it is damaged: that kind's reader names the fault.

    Whatever is no other kind is a board, or a set of boards.
    """
    from .replays import is_replay  # Replays load the solver, which settings and saves can spare.

    if is_replay(data):
        return "replay"
    if _SAVE.match(decode(data)):
        return "save"
    return "position" if looks_like_position(data) else "board"
