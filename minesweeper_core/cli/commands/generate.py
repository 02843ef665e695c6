"""`minesweeper generate`."""

import json
import sys
from contextlib import ExitStack, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from ... import Game, Position, single_cell
from ...engine.geometry import check_bounds
from ...formats import BoardFile, json_board, write_board
from ...series import Choices, nth_seed, seed_text
from ..output.figures import caption, figures
from ..output.picture_file import is_picture, write_picture
from ..output.progress import Progress
from ..output.streams import is_closed_pipe
from ..output.terminal import UsageError, warn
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
from .workers import Jobs, Scheduler, in_order

_LOOKING = "Looking for a board"


@dataclass(frozen=True, slots=True)
class Series:
    """A series of boards. Board i depends only on these fields and i."""

    choices: Choices
    seed: str
    click: Position
    format: str
    with_figures: bool

    def written(self, number: int) -> bytes:
        game, board = self._deal(number)
        if self.format == "json":
            setup = game.setup
            record = json_board.record(board) | {"seed": setup.seed, "policy": setup.policy}
            record |= {"options": setup.options, "first_click": setup.first_click}
            if self.with_figures:
                record |= figures(board)
            return f"{json.dumps(record)}\n".encode()
        written = write_board(board.layout, self.format, board.start)
        if isinstance(written, bytes):
            return written
        gap = "\n" if number and self.format == "text" else ""
        return f"{gap}{written}\n".encode()

    def labelled(self, number: int) -> tuple[BoardFile, str]:
        game, board = self._deal(number)
        label = f"seed {game.seed}"
        if self.with_figures:
            label += "\n" + caption(figures(board))
        return board, label

    def _deal(self, number: int) -> tuple[Game, BoardFile]:
        game = self.choices.game(nth_seed(self.seed, number), single_cell)
        game.reveal(*self.click)
        assert game.layout is not None
        return game, BoardFile(game.layout, self.click)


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
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    format: Annotated[
        Literal["text", "tatham", "mbf", "mbf-hex", "json"], Option(help="How to write them.")
    ] = "text",
    output: Annotated[
        str, Option(metavar="FILE", help="Default: standard output. X.svg or X.png is a picture.")
    ] = "-",
    as_json: Annotated[bool, Option("--json", help="The same as --format json.")] = False,
    with_figures: Annotated[
        bool, Option("--figures", help="Add 3BV, openings and grade to JSON; label a picture.")
    ] = False,
) -> None:
    """Write boards."""
    if as_json and format not in ("text", "json"):
        raise UsageError(f"give --json or --format {format}, not both")
    choices = parse_choices(preset, (width, height, mines), policy, option, first_click)
    start = parse_click(click) or Position(choices.spec.width // 2, choices.spec.height // 2)
    check_bounds(choices.spec, *start)
    choices.game(seed)  # A refusal at creation needs no workers.
    series = Series(choices, seed_text(seed), start, "json" if as_json else format, with_figures)
    if is_picture(output):
        _draw(series, count, jobs, scheduler, output)
    else:
        _write(series, count, jobs, scheduler, output)


def _draw(series: Series, count: int, jobs: int, scheduler: str | None, output: str) -> None:
    from ...pictures.sheet import MOST_CELLS

    spec = series.choices.spec
    if series.format != "text":
        raise UsageError(f"{output} would be a picture, not {series.format}: choose one of the two")
    if count * spec.width * spec.height > MOST_CELLS:
        raise UsageError(f"this is too large to draw: the limit is {MOST_CELLS:,} cells in all")
    with in_order(series.labelled, count, jobs, scheduler) as dealt, Progress(_LOOKING) as progress:
        boards, labels = zip(*progress.counting(dealt, count, "boards"), strict=True)
        progress.text = "Drawing"
        write_picture(output, boards, labels=labels if count > 1 or series.with_figures else "")


def _write(series: Series, count: int, jobs: int, scheduler: str | None, output: str) -> None:
    on_screen = output == "-" and sys.stdout.isatty()
    if series.format == "mbf" and on_screen:
        raise UsageError("mbf is binary: give --output FILE, use a pipe, or choose mbf-hex")
    if series.with_figures and series.format != "json":
        raise UsageError("--figures needs --format json, or a picture as --output")
    try:
        with ExitStack() as stack:
            boards = stack.enter_context(in_order(series.written, count, jobs, scheduler))
            progress = stack.enter_context(Progress(_LOOKING))
            stream = sys.stdout.buffer if output == "-" else None
            for board in progress.counting(boards, count, "boards"):
                # The file is opened only once there is a board, so a refusal does not empty it.
                stream = stream or stack.enter_context(Path(output).open("wb"))
                with progress.aside() if on_screen else nullcontext():
                    stream.write(board)
                    stream.flush()
    except OSError as error:
        if isinstance(error, BrokenPipeError) or (output == "-" and is_closed_pipe(error)):
            return  # The reader has all it wants.
        raise
    if count > 1 and sys.stderr.isatty() and not on_screen:
        warn(progress.text)
    if series.format.startswith("mbf"):
        x, y = series.click
        warn(f"note: MBF holds no start cell; open these boards at {x},{y}")
