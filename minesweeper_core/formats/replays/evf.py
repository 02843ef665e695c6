"""EVF, the replays of Metasweeper, in versions 0 to 4."""

from collections.abc import Iterator
from dataclasses import replace

from ...engine.errors import FormatError
from .binary import BinaryReader
from .names import is_encoding
from .recording import BUTTON_CODES, MODE_REFUSALS, MOVE, MouseCode, MouseEvent, Recording

_LAST_VERSION = 4

_WON, _CONVERTED = 0x80, 0x08

_BUTTONS = BUTTON_CODES | {
    8: MouseCode.EARLY_FLAG,
    9: MouseCode.SECOND_DOWN,
    10: MouseCode.LEFT_CHANGES,
    11: MouseCode.RIGHT_CHANGES,
    12: MouseCode.MIDDLE_CHANGES,
}
_PAUSE, _NUMBER_NOTE, _TEXT_NOTE = 255, 200, 201
_GAME_STATES = range(81, 100)
_BOARD_EVENTS = range(100, 122)
_CHECKSUM_BYTES = 32  # Up to version 3.


def recognises(data: bytes) -> bool:
    """Whether the data is EVF, which has no signature: its header and mine bitmap must agree."""
    if not data or data[0] > _LAST_VERSION:
        return False
    try:
        _read_up_to_events(BinaryReader(data, "EVF"))
    except FormatError:
        return False
    return True


def read(data: bytes) -> Recording:
    reader, version = BinaryReader(data, "EVF"), data[0]
    recording = _read_up_to_events(reader)
    events: list[MouseEvent] = []
    for milliseconds, code, x, y in (_relative if version == 4 else _absolute)(reader):
        if code in _BUTTONS:
            events.append((milliseconds, _BUTTONS[code], x, y))
        elif version == 4 and code in _BOARD_EVENTS:
            refusal = f"the EVF replay has board events (code {code}), which are not read"
            return replace(recording, refusal=refusal)
        elif code != MOVE:
            raise reader.damaged(f"no event has the code {code}")
    if reader.remaining():  # A checksum may be left out, but not in part.
        reader.take(reader.number(2) if version == 4 else _CHECKSUM_BYTES)
    return replace(recording, events=events, seems_cut_off=reader.remaining() > 0)


def _read_up_to_events(reader: BinaryReader) -> Recording:
    version, summary = reader.numbers("BB")
    if version >= 3:
        reader.take(1)  # Settings. Question marks are off, whatever these say.
    height, width, count, cell_pixels, mode, three_bv = reader.numbers("BBHBHH")
    reader.take(4 if version == 4 else 3)  # The time, which the events give too.
    encoding = ""
    if version == 4:
        reader.take(2 + 8 + 8)  # The country, the start and the end.
        reader.string()  # The program.
        if summary & _CONVERTED:
            reader.string()  # The converter.
            encoding = reader.string().decode("latin-1")
        player, _contest, _id = (reader.string() for _ in range(3))
        reader.take(reader.number(2))  # The device.
    else:
        player = [reader.string() for _ in range(8 if version >= 2 else 7)][1]

    bitmap = reader.take((width * height + 7) // 8)
    mines = [
        (cell % width, cell // width)
        for cell in range(width * height)
        if bitmap[cell // 8] & 0x80 >> cell % 8
    ]
    if len(mines) != count:
        raise reader.damaged(f"it states {count} mines, but its board has {len(mines)}")
    return Recording(
        layout=reader.layout(width, height, mines),
        player=player,
        encoding=encoding if is_encoding(encoding) else None,
        events=[],
        cell_pixels=cell_pixels,
        refusal=MODE_REFUSALS.get(mode, ""),
        stated_result="won" if summary & _WON else None,
        stated_three_bv=three_bv,
    )


def _absolute(reader: BinaryReader) -> Iterator[tuple[int, int, int, int]]:
    """The milliseconds, code, x and y of each event, up to version 3."""
    while (code := reader.number(1)) not in (0, 255):
        yield reader.number(3), code, reader.number(2), reader.number(2)


def _relative(reader: BinaryReader) -> Iterator[tuple[int, int, int, int]]:
    """The events of version 4, where each time and position is a step from the one before."""
    for _ in range(reader.number(2)):
        reader.string()  # Skip the names of the custom fields that some events carry.
    milliseconds = x = y = 0
    while code := reader.number(1):
        milliseconds += reader.number(2 if code == _PAUSE else 1)
        if code == _NUMBER_NOTE:
            reader.take(2 + 8)
        elif code == _TEXT_NOTE:
            reader.take(2)
            reader.string()
        elif code in _BOARD_EVENTS:
            yield milliseconds, code, x, y
        elif code != _PAUSE and code not in _GAME_STATES:
            dx, dy = reader.numbers("hh")
            x, y = x + dx, y + dy
            yield milliseconds, code, x, y
