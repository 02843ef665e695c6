"""`minesweeper review`."""

import json
import os
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from ... import MinesweeperError
from ...formats import as_json, write_replay
from ...play.messages import percent
from ...play.study import review_words as words
from ...play.study.moments import judged_moves
from ...play.study.recorded_games import RecordedGame
from ...play.study.verdicts import GUESSES, MISTAKES, JudgedMove
from .. import BAD_INPUT
from ..output.figures import spec_record
from ..output.files import write_file
from ..output.progress import Progress
from ..output.tables import table
from ..output.terminal import UsageError, say, warn
from .completion import save_names
from .flags import Json
from .game_flags import Encoding
from .recorded_games import recorded_game

_HEADING = (
    *("Game", "Board", "Result", "Seconds", "3BV", "3BV/s"),
    *("Efficiency", "Guesses", "Mistakes", "Survival"),
)


def review(
    games: Annotated[
        list[str] | None,
        Argument(
            metavar="[GAME]...",
            help="Replay files, folders of them, saves, or ids from `stats --list`. "
            "Default: the last game.",
            autocompletion=save_names,
        ),
    ] = None,
    output: Annotated[
        Path | None, Option(metavar="FILE.rawvf", help="Also write the game as a RAWVF replay.")
    ] = None,
    encoding: Encoding = None,
    as_json: Json = False,
) -> None:
    """Show a game's figures, guesses and mistakes."""
    if games and (len(games) > 1 or _is_folder(games[0])):
        if output:
            raise UsageError("--output writes one game; name a single file or id")
        _review_several(
            [file for game in games for file in _files_of(game)], encoding, as_json=as_json
        )
        return
    source = games[0] if games else None
    game = recorded_game(source, encoding)
    if output:
        _export(game, source, output)
    say(*([json.dumps(_record(game))] if as_json else _lines(game)))


def _is_folder(source: str) -> bool:
    return os.path.isdir(source)  # noqa: PTH112  # `Path.is_dir` raises on a very long name.


def _files_of(source: str) -> list[str]:
    if not _is_folder(source):
        return [source]
    folder = Path(source)
    files = [
        str(path)
        for path in sorted(folder.rglob("*"))
        if path.is_file() and not any(p.startswith(".") for p in path.relative_to(folder).parts)
    ]
    if not files:
        raise UsageError(f"the folder {source!r} has no files")
    return files


def _review_several(sources: list[str], encoding: str | None, *, as_json: bool) -> None:
    rows: list[list[object]] = []
    failures = 0
    for source in sources:
        try:
            game = recorded_game(source, encoding)
        except MinesweeperError as error:
            failures += 1
            if as_json:
                say(json.dumps({"source": source, "error": str(error)}))
            rows.append([source, f"error: {error}"])
            continue
        if as_json:
            say(json.dumps({"source": source} | _record(game)))
        else:
            rows.append(_row(game))
    if not as_json:
        say(*table(_HEADING, rows))
    if failures:
        warn(f"error: {failures} of the {len(sources)} could not be read")
        raise typer.Exit(BAD_INPUT)


def _export(game: RecordedGame, source: str | None, output: Path) -> None:
    if output.suffix.lower() != ".rawvf":
        raise UsageError(f"--output takes a name that ends in .rawvf, not {str(output)!r}")
    if source and output.resolve() == Path(source).resolve():
        raise UsageError("--output would overwrite the replay itself; choose another name")
    write_file(output, write_replay(game.replay).encode())


def _moves(game: RecordedGame) -> list[JudgedMove]:
    with Progress("Judging the moves"):
        return judged_moves(game)


def _lines(game: RecordedGame) -> list[str]:
    summary, moves = game.replay.summary(), _moves(game)
    times = words.times_of_actions(game.replay)
    undone = words.undone_risks(game)
    lines = [
        (times[move.index], words.move_line(move, times[move.index] if game.timed else None))
        for move in moves
        if move.verdict not in ("first", "proved")
    ]
    lines += [(when, f"{words.move_line(move, when)}; undone") for when, move in undone]
    notable = [line for _, line in sorted(lines, key=lambda line: line[0])]
    return [
        game.title,
        *words.figure_lines(summary),
        words.board_line(summary),
        *(["", *notable] if notable else []),
        "",
        words.survival_line(moves, len(undone)),
    ]


def _row(game: RecordedGame) -> list[object]:
    score, moves = game.replay.score(), _moves(game)
    return [
        game.label,
        game.replay.layout.spec,
        score.result,
        f"{score.milliseconds / 1000:.3f}",
        score.three_bv,
        f"{score.three_bv_per_second:.2f}" if score.milliseconds else None,
        f"{score.efficiency:.0%}",
        sum(move.verdict in GUESSES for move in moves),
        sum(move.verdict in MISTAKES for move in moves),
        percent(words.survival(moves)),
    ]


def _record(game: RecordedGame) -> dict[str, Any]:
    summary, moves, spec = game.replay.summary(), _moves(game), game.replay.layout.spec
    times = words.times_of_actions(game.replay)
    return {
        **spec_record(spec),
        "player": game.replay.player,
        **asdict(summary),
        "survival": words.survival(moves),
        "moves": [_move_record(m, times[m.index] if game.timed else None) for m in moves],
        "undone": [_move_record(move, when) for when, move in words.undone_risks(game)],
    }


def _move_record(move: JudgedMove, milliseconds: int | None) -> dict[str, Any]:
    return {
        "number": move.number,
        "milliseconds": milliseconds,
        **as_json(move.action),
        "verdict": move.verdict,
        "risk": move.risk,
        "least_risk": move.least_risk,
        "safest": move.safest,
    }
