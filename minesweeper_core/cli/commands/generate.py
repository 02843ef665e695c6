"""`minesweeper generate`."""

import json
import os
import sys
import time
from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from ...engine.geometry import Position, check_bounds
from ...engine.strategies import single_cell
from ...formats import BoardFile, json_board, write_board
from ...placement.factory import seed_text
from ..output.terminal import UsageError, warn
from ..play.choices import Choices
from .flags import (
    FirstClick,
    Height,
    Mines,
    Options,
    Policy,
    Preset,
    Seed,
    Width,
    parse_choices,
    parse_click,
)


@dataclass(frozen=True, slots=True)
class Series:
    """A series of boards. Board i depends only on these fields and i."""

    choices: Choices
    seed: str
    click: Position
    format: str

    def board(self, number: int) -> bytes:
        seed = f"{self.seed}/{number}" if number else self.seed
        game = self.choices.game(seed, single_cell)
        game.reveal(*self.click)
        assert game.layout is not None
        if self.format == "json":
            record = json_board.record(BoardFile(game.layout, self.click))
            record |= {"seed": seed, "policy": self.choices.policy, "options": self.choices.options}
            return f"{json.dumps(record | {'first_click': self.choices.first_click})}\n".encode()
        written = write_board(game.layout, self.format, self.click)
        if isinstance(written, bytes):
            return written
        gap = "\n" if number and self.format == "text" else ""
        return f"{gap}{written}\n".encode()


def generate(
    preset: Preset = None,
    width: Width = None,
    height: Height = None,
    mines: Mines = None,
    policy: Policy = None,
    option: Options = None,
    seed: Seed = None,
    first_click: FirstClick = "safe",
    click: Annotated[
        str | None, Option(metavar="X,Y", help="The first click. Default: the centre.")
    ] = None,
    count: Annotated[int, Option(min=1, help="How many boards.")] = 1,
    jobs: Annotated[int, Option(min=0, help="Processes; 0 is one a core. No board changes.")] = 1,
    format: Annotated[
        Literal["text", "tatham", "mbf", "mbf-hex", "json"], Option(help="How to write them.")
    ] = "text",
    output: Annotated[str, Option(metavar="FILE", help="Default: standard output.")] = "-",
    as_json: Annotated[bool, Option("--json", help="The same as --format json.")] = False,
) -> None:
    """Write boards."""
    if as_json and format not in ("text", "json"):
        raise UsageError(f"give --json or --format {format}, not both")
    choices = parse_choices(preset, (width, height, mines), policy, option, first_click)
    start = parse_click(click) or Position(choices.spec.width // 2, choices.spec.height // 2)
    check_bounds(choices.spec, *start)
    choices.game(seed)  # A refusal at creation needs no workers.
    series = Series(choices, seed_text(seed), start, "json" if as_json else format)
    _generate(series, count, jobs, output)
    if format.startswith("mbf"):
        warn(f"note: MBF holds no start cell; open these boards at {start.x},{start.y}")


def _generate(series: Series, count: int, jobs: int, output: str) -> None:
    if series.format == "mbf" and output == "-" and sys.stdout.isatty():
        raise UsageError("mbf is binary: give --output FILE, use a pipe, or choose mbf-hex")
    cores = os.cpu_count() or 1
    boards = _boards(series, count, min(jobs or cores, cores, count))
    watched = count > 1 and sys.stderr.isatty() and not (output == "-" and sys.stdout.isatty())
    try:
        with closing(boards):
            _write(_with_progress(boards, count) if watched else boards, output)
    except BrokenPipeError:
        # The reader has all it wants. Python would complain again as it flushed on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _write(boards: Iterable[bytes], output: str) -> None:
    """The file is opened only once there is a board, so a refusal does not empty it."""
    with ExitStack() as stack:
        stream = sys.stdout.buffer if output == "-" else None
        for board in boards:
            stream = stream or stack.enter_context(Path(output).open("wb"))
            stream.write(board)
            stream.flush()


def _boards(series: Series, count: int, jobs: int) -> Generator[bytes, None, None]:
    if jobs == 1:
        return (series.board(number) for number in range(count))
    from .workers import in_order

    return in_order(series.board, count, jobs)


def _with_progress(boards: Iterable[bytes], count: int) -> Iterator[bytes]:
    shown = 0.0
    try:
        for done, board in enumerate(boards, 1):
            yield board
            if done == count or time.monotonic() - shown > 0.1:
                shown = time.monotonic()
                print(f"\r{done:,} of {count:,} boards", end="", file=sys.stderr, flush=True)
    finally:
        if shown:
            print(file=sys.stderr)
