"""`minesweeper generate`."""

import json
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext, redirect_stdout
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, Literal, NamedTuple, TypeVar

from typer import Option

from ... import Game, PlacementError, Position, UnsupportedBoardError, single_cell, watch_deals
from ...formats import BoardFile, write_board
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

Dealt = TypeVar("Dealt")

_LOOKING = "Looking for a board"

# Documents, pictures, archives, data and replays that `generate` does not write. Any other name is
# the user's to choose.
_OTHER_KINDS = re.compile(
    r"\.(pdf|e?ps|x?html?|docx?|xlsx?|pptx?|od[tspg]|rtf|epub|tex"
    r"|jpe?g|gif|bmp|webp|tiff?|ico|avif|heic|svgz|zip|t?gz|bz2|xz|zst|tar|7z"
    r"|xml|np[yz]|parquet|pkl|sqlite3?|avf|evf|rmv|mvf|rawvf)",
    re.IGNORECASE,
)


class Refusal(NamedTuple):
    """What a job gives, under `--keep-going`, for a seed that the policy refused."""

    message: str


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
        except UnsupportedBoardError as error:
            raise UnsupportedBoardError(f"seed {game.seed}: {error}") from error
        except PlacementError as error:
            raise PlacementError(f"seed {game.seed}: {error}") from error
        assert game.layout is not None
        return game, BoardFile(game.layout, self.click)


@dataclass(frozen=True, slots=True)
class Run:
    """How many seeds to try, and where."""

    count: int
    jobs: int
    scheduler: str | None
    keep_going: bool

    @contextmanager
    def dealing(self, job: Callable[[int], Dealt]) -> Iterator[tuple[Iterator[Dealt], Progress]]:
        """The boards, as they come. A deal in this process shows its share of the budget."""
        attempt = partial(_or_refusal, job) if self.keep_going else job
        with (
            redirect_stdout(sys.stderr),  # What a policy prints must not land among the boards.
            in_order(attempt, self.count, self.jobs, self.scheduler) as results,
            Progress(_LOOKING) as progress,
            watch_deals(progress.show_share) if sys.stderr.isatty() else nullcontext(),
        ):
            yield self._without_refusals(results, progress), progress

    def _without_refusals(
        self, results: Iterator[Dealt | Refusal], progress: Progress
    ) -> Iterator[Dealt]:
        refused = 0
        for result in progress.counting(results, self.count, "boards"):
            if isinstance(result, Refusal):
                refused += 1
                with progress.aside():
                    warn(f"note: passed over {result.message}")
            else:
                yield result
        if refused == self.count:
            raise UnsupportedBoardError("the policy refused every seed, so there is no board")
        if refused:
            progress.text = f"{self.count - refused:,} of {self.count:,} boards"
            with progress.aside():
                warn(f"note: the policy refused {refused:,} of {self.count:,} seeds")


def _or_refusal(job: Callable[[int], Dealt], number: int) -> Dealt | Refusal:
    try:
        return job(number)
    except UnsupportedBoardError as error:
        return Refusal(str(error))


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
    choices = parse_choices(preset, (width, height, mines), policy, option, first_click)
    start = parse_click(click) or Position(choices.spec.width // 2, choices.spec.height // 2)
    choices.game(seed).cell(*start)  # A refusal at creation, or a bad click, needs no workers.
    boards = Boards(choices, seed_text(seed), start, "json" if as_json else format, with_figures)
    run = Run(count, jobs, scheduler, keep_going)
    if _OTHER_KINDS.fullmatch(ending := Path(output).suffix):
        raise UsageError(
            f"generate writes no {ending} file: end --output in .svg or .png for a picture, "
            "or in .txt, .json or .mbf to suit --format"
        )
    if is_picture(output):
        _draw(boards, run, output)
    else:
        _write(boards, run, output)


def _draw(boards: Boards, run: Run, output: str) -> None:
    from ...pictures.sheet import MOST_CELLS

    spec = boards.choices.spec
    if boards.format != "text":
        raise UsageError(f"{output} would be a picture, not {boards.format}: choose one of the two")
    if run.count * spec.width * spec.height > MOST_CELLS:
        raise UsageError(f"this is too large to draw: the limit is {MOST_CELLS:,} cells in all")
    with run.dealing(boards.labelled) as (dealt, progress):
        drawn, labels = zip(*dealt, strict=True)
        progress.text = "Drawing"
        write_picture(output, drawn, labels=labels if run.count > 1 or boards.with_figures else "")


def _write(boards: Boards, run: Run, output: str) -> None:
    on_screen = output == "-" and sys.stdout.isatty()
    if boards.format == "mbf" and on_screen:
        raise UsageError("mbf is binary: give --output FILE, use a pipe, or choose mbf-hex")
    if boards.with_figures and boards.format != "json":
        raise UsageError("--figures needs --format json, or a picture as --output")
    stream = sys.stdout.buffer if output == "-" else None
    gap = b"\n" if boards.format in ("text", "discord") else b""
    try:
        with run.dealing(boards.written) as (dealt, progress), ExitStack() as stack:
            for number, board in enumerate(dealt):
                # The file is opened only once there is a board, so a refusal does not empty it.
                stream = stream or stack.enter_context(Path(output).open("wb"))
                with progress.aside() if on_screen else nullcontext():
                    stream.write(gap + board if number else board)
                    stream.flush()
    except OSError as error:
        if isinstance(error, BrokenPipeError) or (output == "-" and is_closed_pipe(error)):
            return  # The reader has all it wants.
        raise
    if run.count > 1 and sys.stderr.isatty() and not on_screen:
        warn(progress.text)
    if boards.format.startswith("mbf"):
        x, y = boards.click
        warn(f"note: MBF holds no start cell; open these boards at {x},{y}")
