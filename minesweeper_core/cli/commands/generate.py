"""`minesweeper generate`."""

import json
from dataclasses import dataclass
from itertools import tee
from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from ... import Game, PlacementError, Position, UnsupportedBoardError, single_cell
from ...formats import BoardFile, write_board
from ...series import Choices, nth_seed, seed_text
from ..output.figures import caption, figures
from ..output.picture_file import is_picture, write_picture
from ..output.terminal import UsageError, warn
from .flags import (
    ClickOrCentre,
    FirstClick,
    Height,
    Mines,
    Options,
    Policy,
    Preset,
    Seed,
    TilingName,
    Width,
    parse_choices,
    parse_click,
)
from .runs import OTHER_KINDS, Run, is_screen
from .workers import Jobs, Scheduler


@dataclass(frozen=True, slots=True)
class Boards:
    """The jobs that deal a series of boards. Board i depends only on these fields and i."""

    choices: Choices
    seed: str
    click: Position
    format: str
    with_figures: bool

    def written(self, number: int) -> bytes:
        game, board = self._deal(number)
        written = write_board(board.layout, self.format, board.start)
        if self.format == "json":
            setup = game.setup
            record = json.loads(written) | {"seed": setup.seed, "policy": setup.policy}
            record |= {"options": setup.options, "first_click": setup.first_click}
            written = json.dumps(record | figures(board) if self.with_figures else record)
        return written if isinstance(written, bytes) else f"{written}\n".encode()

    def labelled(self, number: int) -> tuple[BoardFile, str]:
        game, board = self._deal(number)
        label = f"seed {game.seed}"
        if self.with_figures:
            label += "\n" + caption(figures(board))
        return board, label

    def _deal(self, number: int) -> tuple[Game, BoardFile]:
        game = self.choices.game(nth_seed(self.seed, number), single_cell)
        try:
            game.reveal(*self.click)
        except (UnsupportedBoardError, PlacementError) as error:
            error.args = (f"seed {game.seed}: {error}",)
            raise
        assert game.layout is not None
        return game, BoardFile(game.layout, self.click)


def generate(
    preset: Preset = None,
    width: Width = None,
    height: Height = None,
    mines: Mines = None,
    tiling: TilingName = None,
    policy: Policy = None,
    option: Options = None,
    seed: Seed = None,
    first_click: FirstClick = "safe",
    click: ClickOrCentre = None,
    count: Annotated[int, Option(min=1, help="How many boards.")] = 1,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    format: Annotated[
        Literal["text", "tatham", "mbf", "mbf-hex", "json", "link", "discord"],
        Option(help="How to write them."),
    ] = "text",
    output: Annotated[
        str, Option(metavar="FILE", help="Default: standard output. X.svg or X.png is a picture.")
    ] = "-",
    as_json: Annotated[bool, Option("--json", help="The same as --format json.")] = False,
    with_figures: Annotated[
        bool, Option("--figures", help="Add 3BV, openings and grade to JSON; label a picture.")
    ] = False,
    keep_going: Annotated[
        bool, Option("--keep-going", help="Pass over a seed that the policy refuses.")
    ] = False,
) -> None:
    """Write boards."""
    if as_json and format not in ("text", "json"):
        raise UsageError(f"give --json or --format {format}, not both")
    choices = parse_choices(preset, (width, height, mines), policy, option, first_click, tiling)
    game = choices.game(seed)  # Fail on bad choices or a bad click before any worker starts.
    start = parse_click(click) or game.suggested_start
    game.cell(*start)
    boards = Boards(choices, seed_text(seed), start, "json" if as_json else format, with_figures)
    run = Run(count, jobs, scheduler, keep_going)
    if OTHER_KINDS.fullmatch(ending := Path(output).suffix):
        raise UsageError(
            f"generate writes no {ending} file: end --output in .svg or .png for a picture, "
            "or in .txt, .json or .mbf to suit --format"
        )
    if is_picture(output):
        _draw(boards, run, output)
    else:
        _write(boards, run, output)


def _draw(boards: Boards, run: Run, output: str) -> None:
    if boards.format != "text":
        raise UsageError(f"{output} would be a picture, not {boards.format}: choose one of the two")
    with run.dealing(boards.labelled) as (dealt, _):
        # The picture takes the boards as they come, and stops the dealing once it is too large.
        for_boards, for_labels = tee(dealt)
        is_labelled = run.count > 1 or boards.with_figures
        labels = (label for _, label in for_labels) if is_labelled else ""
        write_picture(output, (board for board, _ in for_boards), labels=labels)


def _write(boards: Boards, run: Run, output: str) -> None:
    if boards.format == "mbf" and is_screen(output):
        raise UsageError("mbf is binary: give --output FILE, use a pipe, or choose mbf-hex")
    if boards.with_figures and boards.format != "json":
        raise UsageError("--figures needs --format json, or a picture as --output")
    run.write(boards.written, output, b"\n" if boards.format in ("text", "discord") else b"")
    if boards.format.startswith("mbf"):
        x, y = boards.click
        warn(f"note: MBF holds no start cell; open these boards at {x},{y}")
