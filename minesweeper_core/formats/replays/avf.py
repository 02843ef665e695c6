"""AVF, the replays of Minesweeper Arbiter."""

import re
import struct

from .binary import BinaryReader
from .recording import CELL_PIXELS, MOVE, MouseCode, MouseEvent, Recording

_LEVEL_AT = 5
_LEVELS = {3: (8, 8, 10), 4: (16, 16, 40), 5: (30, 16, 99)}
_CUSTOM = 6
_QUESTION_MARKS_ON = 17

# Filler of any length lies before the summary, and between it and the first event.
_SUMMARY_START = re.compile(rb"\[[0-3]\|")
# Captures the 3BV. The summary's time is sometimes wrong, so it is not read.
_SUMMARY = re.compile(rb"[^\]]*?B(\d{1,5})T[^\]B]*+\]")
# Three mouse moves in a row. If they follow the event list, damage made that list end early.
_MORE_MOVES = re.compile(rb"(?:\x01[\0-\3][^\0].[\0-\x63][\0-\3][\0-\3].){3}", re.DOTALL)
_PROGRAM = re.compile(rb"sweeper|arbiter", re.IGNORECASE)

_EVENT = struct.Struct("8B")
_IS_BUTTON = bytes(kind != MOVE for kind in range(256))
_KINDS = {
    3: MouseCode.LEFT_DOWN,
    5: MouseCode.LEFT_UP,
    21: MouseCode.LEFT_UP,
    9: MouseCode.RIGHT_DOWN,
    17: MouseCode.RIGHT_UP,
    145: MouseCode.RIGHT_UP,
    33: MouseCode.MIDDLE_DOWN,
    65: MouseCode.MIDDLE_UP,
    193: MouseCode.MIDDLE_UP,
    11: MouseCode.SHIFT_LEFT_DOWN,
}


def recognises(data: bytes) -> bool:
    has_level = len(data) > _LEVEL_AT and data[_LEVEL_AT] in (*_LEVELS, _CUSTOM)
    return has_level and bool(_SUMMARY_START.search(data))


def read(data: bytes) -> Recording:
    reader = BinaryReader(data, "AVF")
    level = reader.take(_LEVEL_AT + 1)[_LEVEL_AT]
    if level == _CUSTOM:
        last_column, last_row, count = reader.numbers("BBH")
        width, height = last_column + 1, last_row + 1
    else:
        width, height, count = _LEVELS[level]
    mines = [(column - 1, row - 1) for row, column in reader.pairs(count)]
    layout = reader.layout(width, height, mines)

    bracket = _SUMMARY_START.search(data, reader.offset)
    summary = bracket and _SUMMARY.match(data, bracket.start())
    first = summary and _first_event(width).search(data, summary.end())
    if not summary or not first:
        raise reader.cut_off()
    reader.offset = first.start()
    events = _events(reader, _count_events(data[reader.offset :]))

    *lines, program = data[reader.offset :].rstrip(b"\r\n\0").rsplit(b"\r", 2)
    if not lines or not _PROGRAM.search(program):
        raise reader.cut_off()
    return Recording(
        layout=layout,
        player=lines[-1] if len(lines) > 1 else b"",
        events=events,
        question_marks=data[summary.start() - 2] == _QUESTION_MARKS_ON,
        stated_three_bv=int(summary[1]),
        seems_cut_off=bool(_MORE_MOVES.search(data, reader.offset)),
    )


def _first_event(width: int) -> re.Pattern[bytes]:
    """The first event is of any kind, with an x on the board and a time in the first second."""
    most_x_high = max(1, (width * CELL_PIXELS - 1) // 256)
    return re.compile(rb".[\0-\x%02x]\x01" % most_x_high, re.DOTALL)


def _count_events(rest: bytes) -> int:
    """The number of events before the end marker, which is an event whose seconds field is 0.

    If there is no marker, the count is too large for the file, so reading the events fails.
    """
    low, high = rest[2 :: _EVENT.size], rest[6 :: _EVENT.size]
    count = low.find(0)
    while 0 <= count < len(high) and high[count]:
        count = low.find(0, count + 1)
    return count if count >= 0 else len(rest)


def _events(reader: BinaryReader, count: int) -> list[MouseEvent]:
    """Read the button events. Mouse moves, which are most of a file, are skipped in whole runs."""
    table = reader.take(count * _EVENT.size)
    kinds = table[:: _EVENT.size]
    if unknown := kinds.translate(None, bytes([MOVE, *_KINDS])):
        raise reader.damaged(f"no event has the code {unknown[0]}")
    events, offset = [], 0
    unpack, size = _EVENT.unpack_from, _EVENT.size
    for moves in kinds.translate(_IS_BUTTON).split(b"\1")[:-1]:
        offset += size * len(moves)
        kind, x_high, low, x, hundredths, y_high, high, y = unpack(table, offset)
        offset += size
        milliseconds = 1000 * (256 * high + low - 1) + 10 * hundredths
        events.append((milliseconds, _KINDS[kind], 256 * x_high + x, 256 * y_high + y))
    return events
