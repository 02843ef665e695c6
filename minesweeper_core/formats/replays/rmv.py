"""RMV, the replays of Viennasweeper, in versions 1 and 2."""

import re

from ...engine.errors import FormatError
from .binary import BinaryReader
from .recording import (
    BUTTON_CODES,
    CELL_PIXELS,
    MODE_REFUSALS,
    MOVE,
    MouseCode,
    MouseEvent,
    Recording,
)
from .replay import GameEnd

_MAGIC = b"*rmv"
_BOARD_CORNER = {1: (12, 56), 2: (0, 0)}
_THREE_BV = re.compile(rb"#3BV:(\d{1,5})#")

_ENDS: dict[int, GameEnd | None] = {15: "lost", 16: "won", 17: None}
_MOST_AFTER_THE_END = 16  # The final time takes 3 bytes, and Viennasweeper adds one or two.
# How many bytes to skip after each event code that we ignore: times, mouse moves, changed cells.
_SKIPPED = {0: 4, MOVE: 8, 28: 2} | dict.fromkeys([*range(9, 15), *range(18, 28)], 2)


def recognises(data: bytes) -> bool:
    return data.startswith(_MAGIC)


def read(data: bytes) -> Recording:
    reader = BinaryReader(data, "RMV")
    reader.take(len(_MAGIC))
    version = reader.number(2)
    if version == 1:
        sections = [reader.section(size) for size in reader.numbers("4x6HIH")]
        _, _, names, board, flags, properties, moves, _ = sections
        stated = _THREE_BV.search(data, 0, reader.offset)
        three_bv, cell_pixels = int(stated[1]) if stated else 0, CELL_PIXELS
        question_marks, mode = properties.numbers("BxB")
        is_utf8 = properties.remaining() >= 2 and properties.numbers("xB") != (0,)
    elif version == 2:
        sections = [reader.section(size) for size in reader.numbers("6x6HIH")]
        _, names, board, flags, properties, _, moves, _ = sections
        question_marks, mode, low, high, cell_pixels = properties.numbers("BxBxBBB")
        three_bv, is_utf8 = high << 8 | low, True
    else:
        raise FormatError(f"this is RMV version {version}, and only 1 and 2 can be read")

    width, height, count = board.numbers("4xBBH")
    events: list[MouseEvent] = [
        (0, MouseCode.EARLY_FLAG, x * cell_pixels, y * cell_pixels)
        for x, y in flags.pairs(flags.number(2) if flags.remaining() else 0)
    ]
    events.append((0, MouseCode.LEFT_DOWN, 0, 0))  # Recording starts after the first press.
    result = _read_events(moves, _BOARD_CORNER[version], events)
    has_names = names.remaining() and names.number(2)
    return Recording(
        layout=board.layout(width, height, board.pairs(count)),
        player=names.take(names.number(1)) if has_names else b"",
        encoding="utf-8" if is_utf8 else None,
        events=events,
        cell_pixels=cell_pixels,
        question_marks=bool(question_marks),
        refusal=MODE_REFUSALS.get(mode, ""),
        stated_result=result,
        stated_three_bv=three_bv,
        seems_cut_off=moves.remaining() > _MOST_AFTER_THE_END,
    )


def _read_events(
    reader: BinaryReader, corner: tuple[int, int], events: list[MouseEvent]
) -> GameEnd | None:
    """Add to `events`, and give the result that ends them."""
    while (code := reader.number(1)) not in _ENDS:
        if code in _SKIPPED:
            reader.take(_SKIPPED[code])
        elif code in BUTTON_CODES:
            milliseconds = reader.number(3)
            x, y = reader.numbers("xhh")
            events.append((milliseconds, BUTTON_CODES[code], x - corner[0], y - corner[1]))
        else:
            raise reader.damaged(f"no event has the code {code}")
    return _ENDS[code]
