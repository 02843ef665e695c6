"""RAWVF, the text that other replays are converted to: a header, the board, and the events."""

import re
from collections.abc import Iterator

from ...engine.actions import Chord, Flag, Reveal, Unflag
from ...engine.arguments import instance, shown
from ...engine.errors import FormatError
from ...engine.layout import Layout
from ...engine.states import CellState
from ...solver.playback import Playback
from ..decoding import decode, tidy
from ..refusals import as_format_error, at_line
from ..tiling_text import only_squares
from .names import one_line
from .recording import CELL_PIXELS, CHEAT_REFUSAL, MouseCode, MouseEvent, Recording
from .replay import GameEnd, Replay

_SECONDS = r"-?\d{1,9}(?:[.,]\d{1,9})?"
_ROWS = r"(?:[*0]++[ \t]*+(?:\n\s*+|\Z))++"
_START_CELL = r"[#/ \t]*+start\b[^\d\n]*+\d++[ \t,;]++\d"
_CODE = r"(?:[lrm][cr]|mv|sc|mt|start)\b"
_FLAGS = re.ASCII | re.IGNORECASE | re.MULTILINE

# Some programs leave out the line `Board:` or `Events:`, so neither is relied on.
# A header that states a start cell does not match: it is left to the grid reader, which keeps it.
_SHAPE = re.compile(
    rf"\s*+(?:(?!{_START_CELL})[^\n:]*+:.*+\n\s*+)++{_ROWS}(?:events:|{_SECONDS}[ \t]++{_CODE})",
    _FLAGS,
)
_NUMBER = re.compile(r"\d{1,9}", _FLAGS)
_BOARD = re.compile(rf"^[ \t]*+{_ROWS}", _FLAGS)
_FIELD = re.compile(r"^[ \t]*+(\w++)[ \t]*+:(.*+)", _FLAGS)
_MOUSE_LINE = re.compile(rf"^[ \t]*+({_SECONDS})[ \t]++([lrm][cr]|sc|mt)\b(.*+)", _FLAGS)
_TIMED_LINE = re.compile(rf"^[ \t]*+({_SECONDS})[ \t]++[a-z]", _FLAGS)
_PIXELS = re.compile(r"[-\d \t]*+\( *+(-?\d{1,9})[ ,]++(-?\d{1,9}) *+\)", _FLAGS)

_PLAYER = r"(?:^|\r)[ \t]*+player[ \t]*+:([^\r\n]*+)"
_END_LINE = re.compile(rf"^[ \t]*+(?:{_SECONDS}[ \t]++)?(?:won|boom|nonstandard)\b", _FLAGS)
_HALF_A_LINE = re.compile(r"^[ \t]*+[-\d][^)\n]*+\Z", _FLAGS)

_RESULTS: dict[str, GameEnd] = {"won": "won", "lost": "lost", "loss": "lost"}
_PROGRAMS_WITH_AN_END_LINE = ("freesweeper", "minesweeper-core")
_ON = ("on", "1", "true", "yes")

_CLICK_CODES = {"left": "lc lr", "right": "rc rr"}
_CHORD_CODES = {"left": "sc lr", "both": "lc rc lr rr"}
_END_LINES = {"won": "won", "lost": "boom", "unfinished": "nonstandard"}


def recognises(text: str) -> bool:
    """Whether this is RAWVF rather than a grid with a title."""
    return bool(_SHAPE.match(text))


def has_header(text: str) -> bool:
    return bool(re.search(r"^[ \t]*+(?:board|events|width|rawvf_version):", text, _FLAGS))


def read_layout(text: str) -> Layout:
    return _read_up_to_events(text)[1]


def read(data: str | bytes) -> Recording:
    text = tidy(decode(data))
    header, layout, start = _read_up_to_events(text)
    events = list(_events(text, start))
    status = header.get("status", "").lower()
    if not events and status != "unfinished":
        raise FormatError("the RAWVF replay is cut off: it has no mouse events")
    marks = header.get("marks") or header.get("questionmarks", "")
    return Recording(
        layout=layout,
        player=_player(data),
        events=events,
        cell_pixels=_cell_pixels(header.get("squaresize", "")),
        question_marks=marks.lower() in _ON,
        left_click_chords=header.get("superclick", "").lower() in _ON,
        refusal=CHEAT_REFUSAL if header.get("mode", "").lower().startswith("cheat") else "",
        stated_result=_RESULTS.get(status),
        seems_cut_off=_seems_cut_off(text, start, header),
    )


def _read_up_to_events(text: str) -> tuple[dict[str, str], Layout, int]:
    """The header by keys in lower case, the layout, and the offset of what follows."""
    board = _BOARD.search(text)
    if not board:
        raise FormatError("the RAWVF replay has no board: rows of '*' for a mine and '0'")
    fields = _FIELD.findall(text, 0, board.start())
    header = {key.lower(): value.strip() for key, value in fields}
    with as_format_error("the board of the RAWVF replay"):
        layout = Layout.from_text("\n".join(board[0].replace("0", ".").split()))
    for key in ("width", "height", "mines"):
        stated = header.get(key, "")
        if _NUMBER.fullmatch(stated) and int(stated) != getattr(layout.spec, key):
            raise FormatError(
                f"the RAWVF header says '{key}: {stated}', but the board is {layout.spec}"
            )
    return header, layout, board.end()


def _player(data: str | bytes) -> str | bytes:
    """The player's name: as bytes if its encoding is unknown, or else as text."""
    if isinstance(data, bytes) and (stored := re.search(_PLAYER.encode(), data, _FLAGS)):
        return stored[1].strip(b" \t")
    line = re.search(_PLAYER, decode(data), _FLAGS)
    return line[1] if line else ""


def _cell_pixels(stated: str) -> int:
    if stated and not _NUMBER.fullmatch(stated):
        raise FormatError(f"the RAWVF's SquareSize must be a whole number, not {shown(stated)}")
    return int(stated or CELL_PIXELS)


def _events(text: str, start: int) -> Iterator[MouseEvent]:
    for line in _MOUSE_LINE.finditer(text, text.rfind("\n", 0, start) + 1):
        milliseconds, mouse = _milliseconds(line[1]), MouseCode(line[2].lower())
        if pixels := _PIXELS.match(line[3]):
            yield milliseconds, mouse, int(pixels[1]), int(pixels[2])
        elif mouse is MouseCode.TOGGLE_QUESTION_MARKS:
            yield milliseconds, mouse, 0, 0
        else:
            raise at_line(
                text.count("\n", 0, line.start()) + 1,
                "this event is cut off or damaged: it needs its pixels, as in '0.50 lc (8 24)'",
            )


def _seems_cut_off(text: str, start: int, header: dict[str, str]) -> bool:
    """RAWVF need not mark its end, so this looks for half a line, or a time with no events."""
    if _END_LINE.search(text, start):
        return False
    if (
        _HALF_A_LINE.search(text, start)
        or header.get("program", "").lower() in _PROGRAMS_WITH_AN_END_LINE
    ):
        return True
    # A player who gives up may have sat still, so then the stated time proves nothing.
    if header.get("status") or not re.fullmatch(_SECONDS, header.get("time", ""), _FLAGS):
        return False
    times = _TIMED_LINE.findall(text, start) or ["0"]
    # Some programs start the stated time at 1 second.
    return _milliseconds(times[-1]) + 1000 < _milliseconds(header["time"])


def _milliseconds(seconds: str) -> int:
    return round(float(seconds.replace(",", ".")) * 1000)


def write_replay(replay: Replay) -> str:
    """The text of a RAWVF file, which reads back with the same end and figures."""
    if instance(replay, Replay, "replay").opened:
        raise FormatError(
            "this game started from a position, and RAWVF holds only games that start with "
            "every cell hidden"
        )
    only_squares(replay.layout.spec.tiling, "RAWVF", "a save")
    layout, score = replay.layout, replay.score()
    lines = [
        "RawVF_Version: Rev5",
        "Program: minesweeper-core",
        f"Player: {one_line(replay.player)}".rstrip(),
        f"Width: {layout.width}",
        f"Height: {layout.height}",
        f"Mines: {layout.spec.mines}",
        "Marks: Off",
        f"Time: {score.milliseconds / 1000:.3f}",
        f"Status: {score.result}",
        "Board:",
        str(layout).replace(".", "0"),
        "Events:",
    ]
    for milliseconds, codes, (x, y) in _as_mouse(replay):
        middle = f"{x * CELL_PIXELS + CELL_PIXELS // 2} {y * CELL_PIXELS + CELL_PIXELS // 2}"
        for code in codes.split():
            lines.append(f"{milliseconds / 1000:.3f} {code} {x + 1} {y + 1} ({middle})")
    # The reference parser crashes on this line if it has a time.
    lines.append(_END_LINES[score.result])
    return "\n".join(lines) + "\n"


def _as_mouse(replay: Replay) -> Iterator[tuple[int, str, tuple[int, int]]]:
    """Each click as its time, its RAWVF mouse codes, and the cell to aim them at.

    Read back, the codes change the board as the click did, and count as the same kind of click.
    """
    playback = Playback(replay.layout)
    harmless = off_the_board = replay.layout.width, replay.layout.height
    for click in replay.clicks:
        if playback.is_over:
            return
        took_effect = click.action is not None and playback.apply(click.action)
        match click.action:
            case None:
                yield click.milliseconds, _CLICK_CODES.get(click.button, ""), off_the_board
            case Reveal(x, y):
                yield click.milliseconds, _CLICK_CODES["left"], (x, y)
                harmless = (x, y) if took_effect else harmless
            case Chord(x, y):
                yield click.milliseconds, _CHORD_CODES.get(click.button, "mc mr"), (x, y)
            case Flag(x, y) | Unflag(x, y):
                # Flagging a flagged cell does nothing, but a right click there would unflag it.
                # So an action that did nothing is aimed where a right click does nothing too.
                alike = took_effect or playback.game.cell(x, y).state is CellState.REVEALED
                yield click.milliseconds, _CLICK_CODES["right"], (x, y) if alike else harmless
