"""The game as lines of text: for pipes, screen readers and `--plain`."""

import re
import sys

from ...engine.errors import OutOfBoundsError, TooComplexError
from ...engine.outcome import Ignored, Outcome
from ...engine.states import Status
from ...solver import hint
from ..output import messages, symbols
from ..output.board import draw
from ..output.terminal import say, warn
from .session import Session
from .share_codes import ways_to_replay
from .verdict import verdict

_USAGE = "r X Y reveals, f X Y flags or unflags, c X Y chords; also undo, redo, hint, help, quit."
_MOVE = re.compile(r"(r|reveal|f|flag|c|chord)[\s(]*(-?\d{1,9})[\s,]+(-?\d{1,9})\)?")


def play(session: Session) -> None:
    """Read moves until a win, `quit`, the end of input or Ctrl-C. A loss can still be undone."""
    game = session.game
    say(f"{game.spec}, policy {game.setup.policy}, seed {game.seed}", _USAGE)
    try:
        _show(session)
        while game.status is not Status.WON:
            line = _read().strip().lower()
            if line in ("quit", "q", "exit"):
                break
            if line:
                _obey(session, line)
    except (EOFError, KeyboardInterrupt):
        if sys.stdin.isatty():
            say("")


def _read() -> str:
    return input("> ") if sys.stdin.isatty() and sys.stdout.isatty() else input()


def _obey(session: Session, line: str) -> None:
    game = session.game
    if move := _MOVE.fullmatch(line):
        act = {"r": game.reveal, "f": game.toggle_flag, "c": game.chord}[move[1][0]]
        try:
            _report(session, act(int(move[2]), int(move[3])))
        except OutOfBoundsError as error:
            warn(messages.sentence(error))
    elif line in ("undo", "redo"):
        _report(session, game.undo() if line == "undo" else game.redo())
    elif line == "hint":
        _hint(session)
    elif line in ("help", "?"):
        say(messages.RULES, "X is the column and Y the row, from 0 at the top left.", _USAGE)
    else:
        warn(f"{line!r:.40} is no command: {_USAGE}")


def _hint(session: Session) -> None:
    try:
        advice = hint(session.game.view())
    except TooComplexError as error:
        warn(messages.sentence(error))
        return
    session.used_hints |= advice is not None
    say(f"Hint: {advice.text}." if advice else messages.IGNORED[Ignored.GAME_OVER])


def _report(session: Session, outcome: Outcome) -> None:
    if outcome.ignored:
        say(messages.IGNORED[outcome.ignored])
    else:
        _show(session)


def _show(session: Session) -> None:
    game = session.game
    draw(game.spec, lambda x, y: symbols.symbol(game.cell(x, y)))
    time = messages.clock(session.timer.seconds)
    say(f"Mines left {game.mines_left}, moves {game.moves}, time {time}")
    for notice in session.take_notices():
        warn(notice)
    if session.over:
        say(symbols.LEGEND, verdict(game, session.played), *ways_to_replay(game))
        if game.status is Status.LOST:
            say("Type undo to take it back, or quit.")
