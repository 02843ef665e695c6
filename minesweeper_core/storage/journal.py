"""The journal: what happened since a save was last written whole, an event a line."""

import re
import zlib
from typing import NamedTuple

from .. import FormatError, Game, MinesweeperError, Reveal
from ..play.played import Event, Played, make
from .save_file import newer

VERSION = 1

_HEADING = re.compile(r"minesweeper-core journal (\d{1,9}) (.*)")


class Tip(NamedTuple):
    """Where a journal grows."""

    checksum: str
    """That of its save. The heading has it, so a journal that outlives its save is not applied."""
    events: int = 0

    def after(self, event: Event) -> tuple["Tip", bytes]:
        """The next tip, and what to append to get there."""
        heading = "" if self.events else f"minesweeper-core journal {VERSION} {self.checksum}\n"
        number = self.events + 1
        return Tip(self.checksum, number), f"{heading}{_line(str(event), number)}\n".encode()


def catch_up(game: Game, played: Played, checksum: str | None, journal: bytes) -> Tip | None:
    """Apply a save's journal. None if nothing can be added to it, as when it is stale or torn."""
    *whole, torn = re.split(r"\r\n?|\n", journal.decode("utf-8-sig", "replace"))
    lines = [(place, text.strip()) for place, text in enumerate(whole, 1) if text.strip()]
    if lines and _is_intact(torn.strip(), len(lines)):  # Only its line end is missing.
        lines.append((len(whole) + 1, torn.strip()))
    if not lines:
        return Tip(checksum) if checksum and not journal else None
    (place, first), *events = lines
    if not (heading := _HEADING.fullmatch(first)):
        raise _damaged(place)
    if int(heading[1]) > VERSION:
        raise newer("save's journal")
    if heading[2] != checksum:
        return None
    for number, (place, text) in enumerate(events, 1):
        try:
            event = Event.from_text(text.rpartition(" ")[0])
            sound = _is_intact(text, number) and _happens(game, event)
        except MinesweeperError:
            sound = False
        if not sound:
            raise _damaged(place)
        played.note(event)
    return Tip(heading[2], len(events)) if events and not torn else None


def _line(event: str, number: int) -> str:
    """The check at its end starts from the event's number, so a lost or moved line shows too."""
    return f"{event} {zlib.crc32(event.encode(), number):08x}"


def _is_intact(line: str, number: int) -> bool:
    return line == _line(line.rpartition(" ")[0], number)


def _happens(game: Game, event: Event) -> bool:
    """Repeat an event, and say whether it goes as it went."""
    if event.what == "hint":
        return True
    if game.layout is None and isinstance(event.what, Reveal) and not event.wasted:
        return False  # A deal is always saved whole, so that loading needs no plugin.
    return bool(make(game, event.what).ignored) == event.wasted


def _damaged(place: int) -> FormatError:
    return FormatError(
        f"line {place} of its journal was edited or damaged; "
        "to go on from before it, cut the .journal file off there"
    )
