"""The journal: what happened since a save was last written whole, an event a line."""

import hashlib
import re
import zlib

from ... import FormatError, Game, MinesweeperError, Reveal
from .played import Event, Played, make
from .save_file import newer

VERSION = 1

_HEADING = re.compile(rb"minesweeper-core journal (\d{1,9})\b.*\n")


def heading(save: bytes) -> bytes:
    """The first line. It names the save, so a journal that outlives its save is never applied."""
    return f"minesweeper-core journal {VERSION} {hashlib.sha256(save).hexdigest()}\n".encode()


def line(event: Event, offset: int) -> bytes:
    """The check at its end starts from the line's place, so a lost or moved line shows too."""
    text = str(event).encode()
    return b"%s %08x\n" % (text, zlib.crc32(text, offset))


def catch_up(game: Game, played: Played, save: bytes, journal: bytes) -> bool:
    """Apply a save's journal. False if no more can be added to it: it is stale, or ends torn."""
    if b"\n" not in journal:
        return not journal
    if not (first := _HEADING.match(journal)):
        raise _damaged(1)
    if int(first[1]) > VERSION:
        raise newer("save's journal")
    if first[0] != heading(save):
        return False
    offset = first.end()
    *lines, torn = journal[offset:].split(b"\n")
    for number, text in enumerate(lines, 2):
        try:
            event = Event.from_text(text.rpartition(b" ")[0].decode(errors="replace"))
            sound = line(event, offset) == text + b"\n" and _happens(game, event)
        except MinesweeperError:
            sound = False
        if not sound:
            raise _damaged(number)
        played.note(event)
        offset += len(text) + 1
    return not torn


def _happens(game: Game, event: Event) -> bool:
    """Repeat an event, and say whether it goes as it went."""
    if event.what == "hint":
        return True
    if game.layout is None and isinstance(event.what, Reveal) and not event.wasted:
        return False  # A deal is always saved whole, so that loading needs no plugin.
    return bool(make(game, event.what).ignored) == event.wasted


def _damaged(number: int) -> FormatError:
    return FormatError(
        f"line {number} of its journal was edited or damaged; "
        "to go on from before it, cut the .journal file off there"
    )
