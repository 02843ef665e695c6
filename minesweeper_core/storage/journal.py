"""The journal: what happened since a save was last written whole, an event a line."""

import re
import zlib
from contextlib import suppress
from typing import NamedTuple

from .. import FormatError, Game, MinesweeperError, Reveal
from ..play.played import Event, Played, carry_out
from .save_file import NewerError

VERSION = 2
"""The newest version. Version 1 has no events of the clock."""

_HEADING = re.compile(r"minesweeper-core journal (\d{1,9}) (.*)")
_CHECKSUM = re.compile(r"[0-9a-f]{64}")
_ENTRY = re.compile(r".* [0-9a-f]{8}")
# A power cut may leave zero bytes in place of the line that was being written. An unfinished line
# that has zero bytes and is long enough to be two lines counts as damage.
_TWO_SHORTEST_LINES = 2 * len("0 undo 00000000\n")


class Tip(NamedTuple):
    """The end of a journal: the save that it belongs to, and how many events it has."""

    checksum: str
    """The save's checksum. With it in the heading, a journal never applies to a later save."""
    events: int = 0

    def after(self, event: Event) -> tuple["Tip", bytes]:
        """The journal's end once `event` is added, and the bytes to append for that event."""
        heading = "" if self.events else f"minesweeper-core journal {VERSION} {self.checksum}\n"
        number = self.events + 1
        return Tip(self.checksum, number), f"{heading}{_line(str(event), number)}\n".encode()


def catch_up(game: Game, played: Played, checksum: str | None, journal: bytes) -> Tip | None:
    """Apply a journal's events to `game` and `played`, and return the journal's end.

    Returns None if the journal cannot be appended to, as when it is stale or cut off.
    """
    *whole, torn = re.split(r"\r\n?|\n", journal.decode("utf-8-sig", "replace"))
    lines = [(place, text.strip()) for place, text in enumerate(whole, 1) if text.strip()]
    if "\0" in torn and len(torn) >= _TWO_SHORTEST_LINES:
        raise _damaged(len(whole) + 1)
    if lines and (last := _ENTRY.match(torn.strip())) and _is_intact(last[0], len(lines)):
        lines.append((len(whole) + 1, last[0]))  # The last line lacks only its line end.
    if not lines:
        return Tip(checksum) if checksum and not journal else None
    (place, first), *entries = lines
    if (heading := _HEADING.fullmatch(first)) and int(heading[1]) > VERSION:
        raise NewerError("save's journal")
    if not heading or not _CHECKSUM.fullmatch(heading[2]):
        raise _damaged(place)
    events = {place: _event(text, n, place) for n, (place, text) in enumerate(entries, 1)}
    if heading[2] != checksum:
        _check_it_is_stale([each for each in events.values() if not each.is_of_the_clock], played)
        return None
    for place, event in events.items():
        if not _happens(game, event):
            raise _damaged(place)
        played.note(event)
    can_grow = events and not torn and int(heading[1]) == VERSION
    return Tip(heading[2], len(events)) if can_grow else None


def _event(line: str, number: int, place: int) -> Event:
    if _is_intact(line, number):
        with suppress(FormatError):
            return Event.from_text(line.rpartition(" ")[0])
    raise _damaged(place)


def _check_it_is_stale(events: list[Event], played: Played) -> None:
    """Refuse a journal that names another save, unless the save in hand has all its events."""
    log = played.events or []
    if not any(log[start : start + len(events)] == events for start in range(len(log) + 1)):
        raise FormatError(
            "its journal has moves that it lacks, but line 1 of the journal names another save; "
            "to go on without them, delete the .journal file"
        )


def _line(event: str, number: int) -> str:
    """An event with its CRC. The CRC starts from the event's number, so a lost line shows too."""
    return f"{event} {zlib.crc32(event.encode(), number):08x}"


def _is_intact(line: str, number: int) -> bool:
    return line == _line(line.rpartition(" ")[0], number)


def _happens(game: Game, event: Event) -> bool:
    """Replay an event. False if it is invalid, or its effect contradicts `event.wasted`."""
    if event.what in ("hint", "paused", "running"):
        return True
    if game.layout is None and isinstance(event.what, Reveal) and not event.wasted:
        return False  # A deal is always saved whole, so that loading needs no plugin.
    try:
        return bool(carry_out(game, event.what).ignored) == event.wasted
    except MinesweeperError:
        return False


def _damaged(place: int) -> FormatError:
    return FormatError(
        f"line {place} of its journal was edited or damaged; "
        "to go on from before it, cut the .journal file off there"
    )
