"""AVF, the replays of Minesweeper Arbiter."""

import re
import struct

from ...engine.grid import find_all
from ..decoding import decode
from .fields import Fields
from .recording import MOVE, Event, Mouse, Recording, stops_short

_LEVEL_AT = 5
_LEVELS = {3: (8, 8, 10), 4: (16, 16, 40), 5: (30, 16, 99)}
_CUSTOM = 6
_QUESTION_MARKS_ON = 17

# Filler of any length lies before the summary, and between it and the first event.
_SUMMARY_START = re.compile(rb"\[[0-3]\|")
_SUMMARY = re.compile(rb"[^\]]*?B(\d{1,5})T(\d{0,9})[^\]B]*+\]")
_FIRST_EVENT = re.compile(rb".[\0\1]\x01", re.DOTALL)
_PROGRAM = re.compile(rb"sweeper|arbiter", re.IGNORECASE)

_EVENT = struct.Struct("8B")
_IS_BUTTON = bytes(kind != MOVE for kind in range(256))
_KINDS = {
    3: Mouse.LEFT_DOWN,
    5: Mouse.LEFT_UP,
    21: Mouse.LEFT_UP,
    9: Mouse.RIGHT_DOWN,
    17: Mouse.RIGHT_UP,
    145: Mouse.RIGHT_UP,
    33: Mouse.MIDDLE_DOWN,
    65: Mouse.MIDDLE_UP,
    193: Mouse.MIDDLE_UP,
    11: Mouse.SHIFT_LEFT_DOWN,
}


def recognises(data: bytes) -> bool:
    has_level = len(data) > _LEVEL_AT and data[_LEVEL_AT] in (*_LEVELS, _CUSTOM)
    return has_level and bool(_SUMMARY_START.search(data))


def read(data: bytes) -> Recording:
    fields = Fields(data, "AVF")
    level = fields.take(_LEVEL_AT + 1)[_LEVEL_AT]
    if level == _CUSTOM:
        last_column, last_row, count = fields.numbers("BBH")
        width, height = last_column + 1, last_row + 1
    else:
        width, height, count = _LEVELS[level]
    mines = [(column - 1, row - 1) for row, column in fields.pairs(count)]
    layout = fields.layout(width, height, mines)

    bracket = _SUMMARY_START.search(data, fields.offset)
    summary = bracket and _SUMMARY.match(data, bracket.start())
    first = summary and _FIRST_EVENT.search(data, summary.end())
    if not summary or not first:
        raise fields.cut_off()
    fields.offset = first.start()
    events = _events(fields, _count_events(data[fields.offset :]))
    # Whole seconds, which are one too high here and in the summary alike.
    last_second = 256 * data[fields.offset - 2] + data[fields.offset - 6]

    *lines, program = data[fields.offset :].rstrip(b"\r\n\0").rsplit(b"\r", 2)
    if not lines or not _PROGRAM.search(program):
        raise fields.cut_off()
    return Recording(
        layout=layout,
        player=decode(lines[-1]) if len(lines) > 1 else "",
        events=events,
        question_marks=data[summary.start() - 2] == _QUESTION_MARKS_ON,
        stated_three_bv=int(summary[1]),
        breaks_off=stops_short(1000 * last_second, 1000 * int(summary[2] or 0)),
    )


def _count_events(rest: bytes) -> int:
    """How many come before one with 0 seconds. If none has, more than the file holds."""
    low, high = rest[2 :: _EVENT.size], rest[6 :: _EVENT.size]
    count = low.find(0)
    while 0 <= count < len(high) and high[count]:
        count = low.find(0, count + 1)
    return count if count >= 0 else len(rest)


def _events(fields: Fields, count: int) -> list[Event]:
    """Nearly all events are moves, so the rest are picked out by the column of kinds."""
    table = fields.take(count * _EVENT.size)
    kinds = table[:: _EVENT.size]
    if unknown := kinds.translate(None, bytes([MOVE, *_KINDS])):
        raise fields.damaged(f"no event has the code {unknown[0]}")
    events = []
    for place in find_all(kinds.translate(_IS_BUTTON), 1):
        kind, x_high, low, x, hundredths, y_high, high, y = _EVENT.unpack_from(
            table, place * _EVENT.size
        )
        milliseconds = 1000 * (256 * high + low - 1) + 10 * hundredths
        events.append((milliseconds, _KINDS[kind], 256 * x_high + x, 256 * y_high + y))
    return events
