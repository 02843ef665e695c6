"""Replay files in every format, built from one script of mouse events."""

import random
import struct
from dataclasses import dataclass, field

from minesweeper_core import Layout, fixed_game
from minesweeper_core.solver import three_bv

CODES = {"mv": 1, "lc": 2, "lr": 3, "rc": 4, "rr": 5, "mc": 6, "mr": 7}
CODES |= {"pf": 8, "cc": 9, "l": 10, "r": 11, "m": 12}  # Only EVF has these.
AVF_KINDS = {"mv": 1, "lc": 3, "lr": 5, "rc": 9, "rr": 17, "mc": 33, "mr": 65, "sc": 11}


@dataclass
class Script:
    layout: Layout
    events: list  # Milliseconds, a code, and the cell's x and y.
    player: bytes = b"Ann"
    result: str = "unfinished"
    marks: bool = False
    mode: int = 0
    encoding: str | None = None  # As the file states it.
    early_flags: list = field(default_factory=list)

    def in_pixels(self, side):
        return [(ms, code, x * side + 3, y * side + side - 1) for ms, code, x, y in self.events]


def script(rows, text, **more):
    """From text such as "lc lr 0,0; rc rr 2,1", with 100 ms between the parts."""
    events = []
    for place, part in enumerate(text.split(";")):
        *codes, cell = part.split()
        events += [(100 * place, code, *map(int, cell.split(","))) for code in codes]
    return Script(Layout.from_text(rows), events, **more)


def played(seed, width=8, height=8, mines=10, *, moves=2, slips=0.02):
    """A whole game with flags, chords, wasted clicks and `moves` mouse moves before each click."""
    rng = random.Random(seed)
    cells = [(x, y) for y in range(height) for x in range(width)]
    rng.shuffle(cells)
    layout = Layout(width, height, cells[1 : mines + 1])
    game, events, now = fixed_game(layout), [], 0
    while not game.is_over:
        hidden = [cell for cell in cells if game.cell(*cell).state == "hidden"]
        cell = cells[0] if not events else rng.choice(hidden if rng.random() < 0.7 else cells)
        if game.cell(*cell).state == "revealed":
            codes = rng.choice(["lc rc lr rr", "rc lc rr lr", "mc mr"])
            game.chord(*cell)
        elif layout.is_mine(*cell) and rng.random() > slips:
            codes = "rc rr"
            game.toggle_flag(*cell)
        else:
            codes = "lc lr"
            game.reveal(*cell)
        for code in ["mv"] * moves * bool(events) + codes.split():
            events.append((now, code, *cell))
            now += 10 * rng.randrange(4) * (len(events) > 1)
    last = max(place for place, event in enumerate(events) if event[1] in ("lr", "mr", "rr"))
    return Script(layout, events[: last + 1], result=str(game.status))


def avf(script, kinds=AVF_KINDS):
    layout = script.layout
    level = {"8x8/10": 3, "16x16/40": 4, "30x16/99": 5}.get(str(layout.spec), 6)
    data = bytes([52, 9, 8, 7, 6, level])
    if level == 6:
        data += struct.pack(">BBH", layout.width - 1, layout.height - 1, layout.spec.mines)
    data += bytes(n for x, y in sorted(layout.mines) for n in (y + 1, x + 1))
    # Filler. ms-toollib, which the benchmark gives these files, looks in it for a country.
    data += b"\x07[\x0b\x03\xd3\xd3\xd6\x16\x08\x02AA\x04\x08\x05\x03"
    data += bytes([17 if script.marks else 127, 50])
    summary = level - 3, three_bv(layout), script.events[-1][0] / 1000 + 1
    data += b"[%d|1.2.2020.10:00:00:1000|1.10:00:09:1000|HS|B%dT%.2f]\x0c\x03\x07" % summary
    for ms, code, x, y in script.in_pixels(16):
        (x_high, x), (y_high, y) = divmod(x % 65536, 256), divmod(y % 65536, 256)
        high, low = divmod(ms // 1000 + 1, 256)
        data += bytes([kinds[code], x_high, low, x, ms % 1000 // 10, y_high, high, y])
    data += b"\1" + bytes(15) + b"\x03\r\x07\rcs=" + b"\xda\r" * 8
    data += b"\rRealTime: 9.99\rSkin: 3.1\r"
    return data + script.player + b"\rMinesweeper Arbiter 0.52.3. Copyright \xa9 2005"


def rmv(script, version):
    layout, bv = script.layout, three_bv(script.layout)
    side, left, top = (16, 12, 56) if version == 1 else (24, 0, 0)
    events = b"\0\0\0\0\0" if version == 1 else b""
    for ms, code, x, y in script.in_pixels(side)[1:]:
        events += bytes([CODES[code]]) + ms.to_bytes(3) + struct.pack(">xhh", x + left, y + top)
        events += b"\x09\x00\x00" if version == 1 else b"\x1c\x00\xf1\x12\x00\x00"
    events += bytes([{"lost": 15, "won": 16, "unfinished": 17}[script.result]])
    events += script.events[-1][0].to_bytes(3)
    player = b"\0\2" + bytes([len(script.player)]) + script.player + b"\4nick"
    board = struct.pack(">IBB", 0, layout.width, layout.height) + _cells(layout.mines)
    flags = _cells(script.early_flags) if script.early_flags or version == 2 else b""
    properties = bytes([script.marks, 0, script.mode, 3])
    if version == 1:
        properties += b"\1" * (script.encoding == "utf-8")
        text = b"\nLEVEL:Custom#NAME:x#3BV:%d#NF:0#TIMESTAMP:1600000000#\n" % bv
        sections, start = [text, b"Vienna", player, board, flags, properties], b"*rmv\0\1"
    else:
        properties += bytes([bv % 256, bv // 256, side])
        sections, start = [b"Vienna", player, board, flags, properties, b"\0\0"], b"*rmv\0\2\1\5"
    sections += [events, bytes(18)]
    rest = struct.pack(">6HIH", *map(len, sections)) + b"".join(sections)
    return start + (10 + len(rest)).to_bytes(4) + rest


def _cells(cells):
    return len(cells).to_bytes(2) + bytes(n for cell in sorted(cells) for n in cell)


def evf(script, version, *, notes=b""):
    layout, side, converted = script.layout, 20, script.encoding is not None
    data = bytes([version, 0x80 * (script.result == "won") | 0x08 * converted])
    data += bytes(version >= 3) + bytes([layout.height, layout.width])
    data += struct.pack(">HBHH", layout.spec.mines, side, script.mode, three_bv(layout))
    data += script.events[-1][0].to_bytes(4 if version == 4 else 3)
    if version == 4:
        data += (
            b"XX" + bytes(16) + b"Meta\0" + f"converter\0{script.encoding}\0".encode() * converted
        )
        data += script.player + b"\0contest\0id\0" + b"\0\3a\0b"
    else:
        data += b"Meta\0" + script.player + b"\0contest\0id\0001\0002\0XX\0"
        data += b"device\0" * (version >= 2)
    bits = "".join(map(str, bytes(layout))) + "0" * (-len(bytes(layout)) % 8)
    data += int(bits, 2).to_bytes(len(bits) // 8)
    flags = [(0, "pf", x * side, y * side) for x, y in script.early_flags]
    if version < 4:
        for ms, code, x, y in flags + script.in_pixels(side):
            data += bytes([CODES[code]]) + ms.to_bytes(3) + struct.pack(">HH", x % 65536, y % 65536)
        return data + b"\xff"
    data += (b"\0\1name\0" if notes else b"\0\0") + notes
    then = was_x = was_y = 0
    for ms, code, x, y in flags + script.in_pixels(side):
        while ms - then > 255:
            data += b"\xff" + (pause := min(ms - then, 65535)).to_bytes(2)
            then += pause
        data += struct.pack(">BBhh", CODES[code], ms - then, x - was_x, y - was_y)
        then, was_x, was_y = ms, x, y
    return data + b"\0\0\0"


def rawvf(script):
    layout = script.layout
    lines = [
        "RawVF_Version: Rev5",
        f"Player: {script.player.decode('latin-1')}",
        f"Width: {layout.width}\nHeight: {layout.height}\nMines: {layout.spec.mines}",
        f"Marks: {'On' if script.marks else 'Off'}",
        f"Mode: {'Cheat' if script.mode == 2 else 'Classic'}",
        f"Status: {script.result}",
        f"Board:\n{str(layout).replace('.', '0')}\nEvents:\n0.000 start",
        *(f"{ms / 1000:.3f} {code} ({x} {y})" for ms, code, x, y in script.in_pixels(16)),
    ]
    return "\n".join([*lines, ""]).encode("latin-1")


WRITERS = {
    "avf": avf,
    "rawvf": rawvf,
    **{f"rmv{n}": lambda script, n=n: rmv(script, n) for n in (1, 2)},
    **{f"evf{n}": lambda script, n=n: evf(script, n) for n in range(5)},
}
