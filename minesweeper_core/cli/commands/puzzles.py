"""`minesweeper puzzles`."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from ... import Layout
from ...formats import write_puzzle
from ...play.choices import given_layout
from ...puzzles import Puzzle, make_puzzle, solve
from ...series import Choices, nth_seed, seed_text
from ..output.picture_file import is_book, is_picture, write_book, write_picture
from ..output.terminal import UsageError, plain, warn
from .flags import Options, Policy, TilingName, parse_choices, parse_options
from .runs import OTHER_KINDS, Run
from .workers import Jobs, Scheduler

_SIDE = 8


@dataclass(frozen=True, slots=True)
class Puzzles:
    """A series of puzzles. Puzzle i depends only on these fields and i."""

    choices: Choices
    seed: str
    level: Literal["easy", "medium", "hard"] | None
    total: bool
    format: str

    def made(self, number: int) -> Puzzle:
        spec = self.choices.spec
        return make_puzzle(
            spec.width,
            spec.height,
            spec.mines,
            seed=nth_seed(self.seed, number),
            level=self.level,
            total=self.total,
            policy=self.choices.policy,
            options=self.choices.options,
            tiling=spec.tiling,
        )

    def written(self, number: int) -> bytes:
        puzzle, seed = self.made(number), nth_seed(self.seed, number)
        written, solution = write_puzzle(puzzle, self.format), solve(puzzle)
        if self.format == "json":
            answer = str(Layout(puzzle.width, puzzle.height, solution.mines)).split()
            more = {"level": solution.level, "seed": seed, "answer": answer}
            written = json.dumps(json.loads(written) | more)
        elif self.format == "text":
            written = f"# Puzzle {number + 1}: {solution.level}, seed {plain(seed)}\n{written}"
        return f"{written}\n".encode()


def puzzles(
    width: Annotated[int | None, Option(help=f"Columns. Default: {_SIDE}.")] = None,
    height: Annotated[int | None, Option(help=f"Rows. Default: {_SIDE}.")] = None,
    mines: Annotated[int | None, Option(help="Default: a quarter of the cells.")] = None,
    preset: Annotated[
        Literal["beginner", "intermediate", "expert"] | None,
        Option(help="Take the size and the mines of this game instead."),
    ] = None,
    level: Annotated[
        Literal["easy", "medium", "hard"] | None,
        Option(help="Needs one clue at a time (easy), two (medium) or more (hard). Default: any."),
    ] = None,
    total: Annotated[
        bool | None,
        Option(
            help="Give the total of mines, which may be needed. Default: yes, except in a link."
        ),
    ] = None,
    tiling: TilingName = None,
    policy: Policy = None,
    option: Options = None,
    seed: Annotated[str | None, Option(help="The same seed gives the same puzzles.")] = None,
    count: Annotated[int, Option(min=1, help="How many puzzles.")] = 1,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    format: Annotated[Literal["text", "json", "link"], Option(help="How to write them.")] = "text",
    output: Annotated[
        str,
        Option(
            metavar="FILE",
            help="Default: standard output. X.pdf is a book, and X.svg or X.png a sheet.",
        ),
    ] = "-",
    paper: Annotated[
        Literal["a4", "letter"], Option(case_sensitive=False, help="The paper of a book.")
    ] = "a4",
    as_json: Annotated[bool, Option("--json", help="The same as --format json.")] = False,
) -> None:
    """Make logic puzzles that have one solution, or a book of them."""
    if as_json and format == "link":
        raise UsageError("give --json or --format link, not both")
    format = "json" if as_json else format
    if total and format == "link":
        raise UsageError("a link cannot hold a total: leave out --total, or choose another format")
    drawn = is_book(output) or is_picture(output)
    if drawn and format != "text":
        raise UsageError(f"{output} would be drawn, not {format}: choose one of the two")
    if not drawn and OTHER_KINDS.fullmatch(ending := Path(output).suffix):
        raise UsageError(
            f"puzzles writes no {ending} file: end --output in .pdf for a book, in .svg or .png "
            "for a sheet, or in .txt or .json to suit --format"
        )
    if preset is None and not (policy and given_layout(policy[-1], parse_options(option))):
        width, height = (_SIDE if side is None else side for side in (width, height))
        mines = width * height // 4 if mines is None else mines
    choices = parse_choices(preset, (width, height, mines), policy, option, "safe", tiling)
    choices.game(seed)  # Fail on bad choices before any worker starts.
    with_total = format != "link" if total is None else total
    series = Puzzles(choices, seed_text(seed), level, with_total, format)
    run = Run(count, jobs, scheduler, noun="puzzle")
    if not drawn:
        run.write(series.written, output, b"\n" if format == "text" else b"")
        return
    with run.dealing(series.made) as (made, _):
        if is_book(output):
            write_book(output, made, paper=paper)
        else:
            write_picture(output, made)
    warn(f"Wrote {output}. To get the same puzzles again, give --seed {series.seed}")
