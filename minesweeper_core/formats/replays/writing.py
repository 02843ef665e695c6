"""A replay as RAWVF."""

from collections.abc import Iterator

from ...engine.actions import Chord, Flag, Reveal, Unflag
from ...engine.arguments import instance
from ...engine.states import CellState
from ...solver.playback import Playback
from .names import one_line
from .recording import CELL_PIXELS
from .replay import Replay

_CLICKS = {"left": "lc lr", "right": "rc rr"}
_CHORDS = {"left": "sc lr", "both": "lc rc lr rr"}
_ENDS = {"won": "won", "lost": "boom", "unfinished": "nonstandard"}


def write_replay(replay: Replay) -> str:
    """The text of a RAWVF file, which reads back with the same end and figures."""
    layout, score = instance(replay, Replay, "replay").layout, replay.score()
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
    milliseconds = 0
    for milliseconds, codes, (x, y) in _as_mouse(replay):
        middle = f"{x * CELL_PIXELS + CELL_PIXELS // 2} {y * CELL_PIXELS + CELL_PIXELS // 2}"
        for code in codes.split():
            lines.append(f"{milliseconds / 1000:.3f} {code} {x + 1} {y + 1} ({middle})")
    lines.append(f"{milliseconds / 1000:.3f} {_ENDS[score.result]}")
    return "\n".join(lines) + "\n"


def _as_mouse(replay: Replay) -> Iterator[tuple[int, str, tuple[int, int]]]:
    """For each click its time, the codes that have its effect and count as it does, and a cell."""
    playback = Playback(replay.layout)
    harmless = off_the_board = replay.layout.width, replay.layout.height
    for click in replay.clicks:
        if playback.is_over:
            return
        took_effect = click.action is not None and playback.apply(click.action)
        match click.action:
            case None:
                yield click.milliseconds, _CLICKS.get(click.button, ""), off_the_board
            case Reveal(x, y):
                yield click.milliseconds, _CLICKS["left"], (x, y)
                harmless = (x, y) if took_effect else harmless
            case Chord(x, y):
                yield click.milliseconds, _CHORDS.get(click.button, "mc mr"), (x, y)
            case Flag(x, y) | Unflag(x, y):
                # A typed `flag` on a flag does nothing, but a right click would take the flag off.
                alike = took_effect or playback.game.cell(x, y).state is CellState.REVEALED
                yield click.milliseconds, _CLICKS["right"], (x, y) if alike else harmless
