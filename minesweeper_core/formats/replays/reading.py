"""Telling replay formats apart, and checking a game against what its file says of it."""

from collections.abc import Callable

from ...engine.arguments import instance, shown
from ...engine.errors import FormatError
from ...solver.metrics.three_bv import three_bv
from .. import mbf
from ..board_file import BoardFile
from ..decoding import content, decode, tidy
from . import avf, evf, rawvf, rmv
from .mouse import MouseTracker
from .names import decode_name, is_encoding
from .recording import Recording
from .replay import Click, Replay, end_of

_MVF = b"\x11Minesweeper Clone"


def read_replay(data: str | bytes, encoding: str | None = None) -> Replay:
    """Read a replay in AVF, RMV, EVF or RAWVF, which is detected from the content.

    `encoding` is that of the player's name. It overrules what the file states, and any guess.
    """
    if encoding is not None and not is_encoding(instance(encoding, str, "encoding")):
        raise FormatError(
            f"there is no encoding {shown(encoding)}: use one such as utf-8, gbk or cp1251"
        )
    recording = _read_recording(content(data))
    if recording.refusal:
        raise FormatError(recording.refusal)
    player = decode_name(recording.player, encoding or recording.encoding)
    return Replay(recording.layout, _checked_clicks(recording), player)


def is_replay(data: str | bytes) -> bool:
    """Whether data is meant as a replay, even one that cannot be read."""
    if isinstance(data, bytes) and _binary_reader(data):
        return True
    has_colon = ":" in data if isinstance(data, str) else b":" in data
    return has_colon and rawvf.recognises(tidy(decode(data)))


def replay_board(data: str | bytes) -> BoardFile:
    """The board of a replay. A RAWVF holds it as text, so there the events are not read."""
    if isinstance(data, bytes) and (read := _binary_reader(data)):
        recording = read(data)
        if not recording.refusal:
            # Play the clicks to detect a damaged board: they would not give the stated result.
            _checked_clicks(recording)
        return BoardFile(recording.layout)
    return BoardFile(rawvf.read_layout(tidy(decode(data))))


def _binary_reader(data: bytes) -> Callable[[bytes], Recording] | None:
    if mbf.is_board(data):  # An MBF board can look like a replay, but its exact length tells.
        return None
    if data.startswith(_MVF):
        return _refuse_mvf
    return next((format.read for format in (rmv, evf, avf) if format.recognises(data)), None)


def _refuse_mvf(data: bytes) -> Recording:
    raise FormatError(
        "this is an MVF replay of Minesweeper Clone, which is not read: convert it to RAWVF"
    )


def _read_recording(data: str | bytes) -> Recording:
    if isinstance(data, bytes) and (read := _binary_reader(data)):
        return read(data)
    text = tidy(decode(data))
    if rawvf.has_header(text) or rawvf.recognises(text):
        return rawvf.read(data)
    raise FormatError(
        "this is no replay in AVF, RMV, EVF or RAWVF, or else its start is cut off or damaged"
    )


def _checked_clicks(recording: Recording) -> list[Click]:
    """The clicks, if they give what the file states. No format's checksum can be checked."""
    mouse = MouseTracker(recording)
    result = end_of(mouse.playback)
    if recording.stated_result not in (None, result):
        raise FormatError(
            f"the replay is cut off or damaged: it says that the game was "
            f"{recording.stated_result}, but its clicks leave it {result}"
        )
    if recording.seems_cut_off and result == "unfinished":
        raise FormatError("the replay is cut off or damaged: its events stop before the game's end")
    # A win already shows that the board is undamaged. Other games may state only the 3BV that was
    # cleared, so only a figure above the board's 3BV shows damage.
    if result != "won" and recording.stated_three_bv > (actual := three_bv(recording.layout)):
        raise FormatError(
            f"the replay is damaged: it states a 3BV of {recording.stated_three_bv}, "
            f"but its board has {actual}"
        )
    return mouse.clicks
