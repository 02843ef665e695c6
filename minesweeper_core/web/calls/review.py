"""Looking back on a game. A `source` is an id of the history, or a replay file in base64.

Nothing is kept between calls, so each tab has its own review, which outlives a restart.
"""

from collections.abc import Iterator
from typing import Any

from ... import CellState, Chord, Game, Position, Reveal
from ...formats import read_replay
from ...play.live import new_games
from ...play.messages import percent
from ...play.study import review_words as words
from ...play.study.moments import Moment, explain_move, explain_verdict, moments_of
from ...play.study.positions import position_game
from ...play.study.practice import LESSONS, lesson_for
from ...play.study.recorded_games import RecordedGame, from_history
from ...play.study.replay_cursor import ReplayCursor
from ..drawings import draw_game, draw_steps, draw_view
from ..offers import check_size
from ..positions import draw_position, file_content, view_of
from ..sitting import Sitting
from ..titles import titles

__all__ = ["games", "moments", "play_on", "replay", "why"]


def games(sitting: Sitting, count: int) -> list[dict[str, Any]]:
    """The latest games of the history, the latest first."""
    return [
        {
            **titles(entry.category),
            "id": entry.id,
            "ended": entry.ended.isoformat(timespec="seconds"),
            "result": entry.figures.result.replace("_", " "),
            "seconds": entry.figures.seconds,
        }
        for entry in reversed(sitting.store.games(max(count, 1)))
    ]


def replay(sitting: Sitting, source: int | str) -> dict[str, Any]:
    """The first position and what each move changes, so that the page plays it without a call."""
    recorded = _recorded(sitting, source)
    cursor, summary = ReplayCursor(recorded), recorded.replay.summary()
    start, moves = draw_position(sitting, cursor.game.view()), list(_moves(cursor))
    # After an undo or "play on", the board of a game that ended is being played again.
    running = sitting.session.game
    if moves and (running.is_over or running.layout != recorded.replay.layout):
        moves[-1]["changes"] += _shown_at_the_end(cursor)
    return {
        "start": start,
        "moves": moves,
        "title": recorded.title[:1].upper() + recorded.title[1:],
        "figures": [*words.figure_lines(summary), words.board_line(summary)],
        "is_lost": cursor.is_lost,
        "ends_the_game": cursor.ends_the_game,
    }


def moments(sitting: Sitting, source: int | str) -> dict[str, Any]:
    """The guesses and mistakes. Judging takes a while, so the replay does not wait for it."""
    recorded = _recorded(sitting, source)
    moves, found = moments_of(recorded)
    return {
        "moments": list(map(_moment, found)),
        "survival": words.survival_line(moves, sum(each.undone for each in found)),
    }


def why(
    sitting: Sitting,
    rows: str,
    mines: int,
    x: int,
    y: int,
    safest: list[int] | None,
    tiling: str = "square",
) -> dict[str, Any]:
    """The proofs behind the verdict on a move at (x, y), and the lesson that teaches them."""
    view, other = (
        view_of(sitting, rows, mines, tiling),
        Position(*safest) if safest and len(safest) == 2 else None,
    )
    is_open = view.cell(x, y).state is CellState.REVEALED
    proofs = explain_move(view, Chord(x, y) if is_open else Reveal(x, y), other)
    name = lesson_for(view, proofs[0].focus) if proofs and proofs[0].focus else None
    return {
        "steps": draw_steps(*proofs),
        "lesson": name and {"name": name, "title": LESSONS[name].title},
    }


def play_on(sitting: Sitting, source: int | str, rows: str) -> None:
    """Start a game from a position of the reviewed game, with the mines that lay under it."""
    recorded = _recorded(sitting, source)
    spec = recorded.replay.layout.spec
    view = view_of(sitting, rows, spec.mines, sitting.tilings.name_of(spec))
    game = position_game(view, recorded.layout_under(view))
    sitting.take_up(new_games.play_on(sitting.store, game, recorded.kind))


def _recorded(sitting: Sitting, source: int | str) -> RecordedGame:
    if isinstance(source, int):
        recorded = from_history(sitting.store, source)
    else:
        recorded = RecordedGame(read_replay(file_content(source)), "replay")
    check_size(recorded.replay.layout.spec)
    return recorded


def _moves(cursor: ReplayCursor) -> Iterator[dict[str, Any]]:
    """Each move with the cells that it changes, as places in row order and new symbols."""
    game, changed = cursor.game, list[Position]()
    game.subscribe(lambda outcome: changed.extend(outcome.cells))
    for action, milliseconds in zip(cursor.actions, cursor.times, strict=True):
        changed.clear()
        cursor.go_to(cursor.made + 1)
        changes = [(y * game.spec.width + x, _symbol(game, x, y)) for x, y in changed]
        yield {
            "cell": (action.x, action.y),
            "milliseconds": milliseconds - cursor.times[0],
            # A move with no changes is a first reveal that hit a mine. A `Game` cannot lose on its
            # first reveal, so the mine is added here.
            "changes": changes or [(action.y * game.spec.width + action.x, "*")],
        }


def _symbol(game: Game, x: int, y: int) -> str:
    cell = game.cell(x, y)
    if cell.state is CellState.REVEALED:
        return "*" if cell.mine else f"{cell.adjacent:X}"
    return "F" if cell.state is CellState.FLAGGED else "H"


def _shown_at_the_end(cursor: ReplayCursor) -> list[tuple[int, str]]:
    pairs = zip(
        draw_view(cursor.game.view())["cells"], draw_game(cursor.game)["cells"], strict=True
    )
    return [(place, shown) for place, (seen, shown) in enumerate(pairs) if shown != seen]


def _moment(moment: Moment) -> dict[str, Any]:
    move = moment.move
    return {
        "number": move.number,
        "cell": move.cell,
        "safest": move.safest,
        "verdict": move.verdict,
        "label": move.label,
        "lost": move.lost,
        "risk": None if move.chance_of_losing is None else percent(move.chance_of_losing),
        "step": draw_steps(explain_verdict(move))[0],
        # An undone move comes with its own position, since the replay may never show that position.
        "undone": draw_view(moment.view)["cells"] if moment.undone else None,
    }
