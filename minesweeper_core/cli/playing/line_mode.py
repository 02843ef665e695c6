"""The game as lines of text: for pipes, screen readers and `--plain`."""

import re
import sys

from ... import Ignored, MinesweeperError, Outcome, PlacementError, Status, watch_deals
from ...play import messages
from ...play.live.session import Session
from ...play.study.explanations import explain_loss
from ..output import symbols
from ..output.board import draw
from ..output.progress import Progress
from ..output.terminal import say, warn
from .ending import result_lines
from .signals import pausing_at_ctrl_z, uninterrupted

_USAGE = (
    "r X Y reveals, f X Y flags or unflags, c X Y chords; "
    "also undo, redo, hint, why X Y, help, quit."
)
_AT_A_CELL = re.compile(r"(r|reveal|f|flag|c|chord|why)[\s(]*(-?\d{1,9})[\s,]+(-?\d{1,9})\)?")


def play(session: Session) -> None:
    """Read moves until a win, `quit`, the end of input or Ctrl-C. A loss can still be undone."""
    game = session.game
    seed = "" if session.seed is None else f", seed {session.seed}"
    guesses = "" if session.played.guesses == "ordinary" else f", guesses {session.played.guesses}"
    say(f"{game.spec}, policy {game.setup.policy}{seed}{guesses}", _USAGE)
    try:
        with pausing_at_ctrl_z(session.attend):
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
    if not session.would_deal(x, y):
        with uninterrupted():
            return session.reveal(x, y)
    copy = session.game.copy()
    with Progress("Looking for a board") as progress, watch_deals(progress.show_share):
        outcome = copy.reveal(x, y)
    with uninterrupted():
        session.adopt(copy)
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
    if command := _AT_A_CELL.fullmatch(line):
        _act_at(session, command[1][0], int(command[2]), int(command[3]))
    elif line in ("undo", "redo"):
        with uninterrupted():
            outcome = session.undo() if line == "undo" else session.redo()
        _report(session, outcome)
    elif line == "hint":
        told = session.hint(whole=True)
        say(f"Hint: {told.text}" if told else messages.IGNORED[Ignored.GAME_OVER])
    elif line in ("help", "?"):
        say(messages.RULES, "X is the column and Y the row, from 0 at the top left.", _USAGE)
    else:
        warn(f"{line!r:.40} is no command: {_USAGE}")


def _act_at(session: Session, letter: str, x: int, y: int) -> None:
    if letter == "w":
        say(session.why(x, y).text)
    elif letter == "r":
        _report(session, reveal(session, x, y))
    else:
        with uninterrupted():
            outcome = session.toggle_flag(x, y) if letter == "f" else session.chord(x, y)
        _report(session, outcome)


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
            say(symbols.LEGEND, f"You lost. {explain_loss(game).text}")
        say(*result_lines(session))
        if not won:
            say("Type undo to take it back, or quit.")
