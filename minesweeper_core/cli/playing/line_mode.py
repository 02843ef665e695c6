"""The game as lines of text: for pipes, screen readers and `--plain`."""

import re
import sys

from ... import CellState, Ignored, MinesweeperError, Outcome, PlacementError, Status
from ...play.session import Session
from ...play.share_codes import ways_to_replay
from ...play.verdict import explain_loss
from ...solver import hint
from ..output import messages, symbols
from ..output.board import draw
from ..output.progress import Progress
from ..output.terminal import say, warn
from .signals import minding_ctrl_z

_USAGE = "r X Y reveals, f X Y flags or unflags, c X Y chords; also undo, redo, hint, help, quit."
_MOVE = re.compile(r"(r|reveal|f|flag|c|chord)[\s(]*(-?\d{1,9})[\s,]+(-?\d{1,9})\)?")


def play(session: Session) -> None:
    """Read moves until a win, `quit`, the end of input or Ctrl-C. A loss can still be undone."""
    game = session.game
    say(f"{game.spec}, policy {game.setup.policy}, seed {game.seed}", _USAGE)
    try:
        with minding_ctrl_z(session.attend):
            _show(session)
            while session.game.status is not Status.WON:
                line = _read().strip().lower()
                if line in ("quit", "q", "exit"):
                    break
                if line:
                    _try(session, line)
    except (EOFError, KeyboardInterrupt):
        if sys.stdin.isatty():
            say("")


def reveal(session: Session, x: int, y: int) -> Outcome:
    """A first reveal may search for long, so it shows progress, and Ctrl-C can end it."""
    game = session.game
    if game.layout is not None or game.cell(x, y).state is CellState.FLAGGED:
        return session.reveal(x, y)
    twin = game.copy()
    with Progress("Looking for a board"):
        outcome = twin.reveal(x, y)
    session.adopt(twin)
    return outcome


def _read() -> str:
    return input("> ") if _is_typed() else input()


def _is_typed() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def _try(session: Session, line: str) -> None:
    try:
        _obey(session, line)
    except PlacementError:
        raise  # The policy is broken, so another cell would fare no better.
    except MinesweeperError as error:
        warn(messages.sentence(error))
    except KeyboardInterrupt:
        if session.game.layout is not None or not _is_typed():
            raise
        warn("The search is cancelled. Try another cell, or quit.")


def _obey(session: Session, line: str) -> None:
    if move := _MOVE.fullmatch(line):
        act = {"r": reveal, "f": Session.toggle_flag, "c": Session.chord}[move[1][0]]
        _report(session, act(session, int(move[2]), int(move[3])))
    elif line in ("undo", "redo"):
        _report(session, session.undo() if line == "undo" else session.redo())
    elif line == "hint":
        advice = hint(session.game.view(), lookahead=True)
        session.count_hint()
        say(f"Hint: {advice.text}." if advice else messages.IGNORED[Ignored.GAME_OVER])
    elif line in ("help", "?"):
        say(messages.RULES, "X is the column and Y the row, from 0 at the top left.", _USAGE)
    else:
        warn(f"{line!r:.40} is no command: {_USAGE}")


def _report(session: Session, outcome: Outcome) -> None:
    if outcome.ignored:
        say(messages.IGNORED[outcome.ignored])
    else:
        _show(session)


def _show(session: Session) -> None:
    game = session.game
    won = game.status is Status.WON

    def symbol(x: int, y: int) -> str:
        cell = game.cell(x, y)
        return symbols.FLAG if won and cell.mine else symbols.symbol(cell)

    draw(game.spec, symbol)
    time = messages.clock(session.timer.seconds)
    say(f"Mines left {0 if won else game.mines_left}, moves {game.moves}, time {time}")
    for notice in session.take_notices():
        warn(notice)
    if session.result:
        if not won:
            say(symbols.LEGEND, f"You lost: {explain_loss(game).cause}")
        say(*session.result.lines, *ways_to_replay(game))
        if not won:
            say("Type undo to take it back, or quit.")
