"""The game as lines of text: for pipes, screen readers and `--plain`."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

from ... import Ignored, MinesweeperError, Outcome, PlacementError, Status, View, watch_deals
from ...play import messages
from ...play.live.session import MovedOnError, Session
from ...play.study.moments import explain_loss
from ..output import symbols
from ..output.board import draw
from ..output.lattices import rules_on
from ..output.progress import Progress
from ..output.refusal import closest_board
from ..output.terminal import say, warn
from .ending import result_lines
from .signals import pausing_at_ctrl_z, uninterrupted

_USAGE = (
    "r X Y reveals, f X Y flags or unflags, c X Y chords; "
    "also undo, redo, hint, why X Y, help, quit."
)
_AT_A_CELL = re.compile(
    r"(r|reveal|f|flag|c|chord|why|n|near)[\s(]*(-?\d{1,9})[\s,]+(-?\d{1,9})\)?"
)


def play(session: Session) -> None:
    """Read moves until a win, `quit`, the end of input or Ctrl-C. A loss can still be undone."""
    if session.ended_elsewhere:
        return
    game = session.game
    seed = "" if session.seed is None else f", seed {session.seed}"
    guesses = "" if session.played.guesses == "ordinary" else f", guesses {session.played.guesses}"
    say(f"{game.spec}, policy {game.setup.policy}{seed}{guesses}", _USAGE)
    if game.spec.tiling.name != "square":
        say(f"{game.spec.tiling.summary} near X Y lists a cell's neighbours.".lstrip())
    session.end_pause()
    try:
        with pausing_at_ctrl_z(session.attend), _keeping_up(session):
            seen = _show(session)
            while session.game.status is not Status.WON and not session.ended_elsewhere:
                line = _read().strip().lower()
                if line in ("quit", "q", "exit"):
                    break
                if line and _try(session, line, seen):
                    seen = _show(session)
                _tell_notices(session)
    except (EOFError, KeyboardInterrupt):
        if sys.stdin.isatty():
            say("")


def reveal(session: Session, x: int, y: int, seen: View | None = None) -> Outcome:
    """Reveal a cell. A first reveal's search for a board shows progress, and Ctrl-C can end it."""
    if not session.would_deal(x, y):
        with uninterrupted():
            return session.reveal(x, y, seen)
    copy = session.game.copy()
    with Progress("Looking for a board") as progress, watch_deals(progress.show_share):
        outcome = copy.reveal(x, y)
    with uninterrupted():
        return session.adopt(copy, outcome)


@contextmanager
def _keeping_up(session: Session) -> Iterator[None]:
    """While the player thinks, call `session.keep_up` each second to save the clock.

    Any pause is ended too, because a printed board cannot be hidden from the player.
    """
    done = Event()

    def keep_up() -> None:
        while not done.wait(1):
            session.keep_up()
            session.end_pause()

    Thread(target=keep_up, daemon=True).start()
    try:
        yield
    finally:
        done.set()


def _read() -> str:
    return input("> ") if _is_typed() else input()


def _is_typed() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def _try(session: Session, line: str, seen: View) -> bool:
    """Obey a line, and say whether the board is to be shown again."""
    try:
        return _obey(session, line, seen)
    except PlacementError:
        raise  # The policy is broken, so another cell would fare no better.
    except MovedOnError as error:
        if not session.ended_elsewhere:
            say(messages.sentence(error))
            return True
    except MinesweeperError as error:
        for told in messages.sentence(error), *closest_board(error):
            warn(told)
    except KeyboardInterrupt:
        if session.game.layout is not None or not _is_typed():
            raise
        warn("The search is cancelled. Try another cell, or quit.")
    return False


def _obey(session: Session, line: str, seen: View) -> bool:
    if command := _AT_A_CELL.fullmatch(line):
        return _act_at(session, command[1][0], int(command[2]), int(command[3]), seen)
    if line in ("undo", "redo"):
        with uninterrupted():
            return _took_effect(session.undo(seen) if line == "undo" else session.redo(seen))
    if line == "hint":
        _check_it_stands(session, seen)
        told = session.hint(whole=True)
        say(f"Hint: {told.text}" if told else messages.IGNORED[Ignored.GAME_OVER])
    elif line in ("help", "?"):
        rules = rules_on(session.game.spec.tiling)
        say(rules, "X is the column and Y the row, from 0 at the top left.", _USAGE)
    else:
        warn(f"{line!r:.40} is no command: {_USAGE}")
    return False


def _act_at(session: Session, letter: str, x: int, y: int, seen: View) -> bool:
    if letter == "n":
        near = " ".join(f"({i},{j})" for i, j in session.game.spec.neighbours(x, y))
        say(f"The neighbours of ({x},{y}): {near or 'none'}")
        return False
    if letter == "w":
        _check_it_stands(session, seen)
        say(session.why(x, y).text)
        return False
    if letter == "r":
        return _took_effect(reveal(session, x, y, seen))
    with uninterrupted():
        return _took_effect((session.toggle_flag if letter == "f" else session.chord)(x, y, seen))


def _check_it_stands(session: Session, seen: View) -> None:
    if session.game.view() != seen:
        raise MovedOnError


def _took_effect(outcome: Outcome) -> bool:
    if outcome.ignored:
        say(messages.IGNORED[outcome.ignored])
    return not outcome.ignored


def _tell_notices(session: Session) -> None:
    for notice in session.take_notices():
        warn(notice)


def _show(session: Session) -> View:
    """Print the game, and give the board as the player now sees it."""
    game = session.game
    won = game.status is Status.WON

    draw(game.spec, lambda x, y: symbols.symbol(game.cell(x, y), game.status))
    time = messages.clock(session.timer.seconds)
    say(f"Mines left {0 if won else game.mines_left}, moves {game.moves}, time {time}")
    _tell_notices(session)
    if session.result:
        if not won:
            say(symbols.LEGEND, f"You lost. {explain_loss(game, session.played.guesses).text}")
        say(*result_lines(session))
        if not won:
            say("Type undo to take it back, or quit.")
    return game.view()
