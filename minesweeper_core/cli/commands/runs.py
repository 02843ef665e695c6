"""Dealing a series of boards or puzzles, with progress, and writing it as it comes."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext, redirect_stdout
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, TypeVar

from ... import UnsupportedBoardError, watch_deals
from ..output.files import replacing
from ..output.progress import Progress
from ..output.streams import is_closed_pipe
from ..output.terminal import warn
from .workers import in_order

Dealt = TypeVar("Dealt")


# File endings that `--output` refuses, because they promise a format that would not be written.
OTHER_KINDS = re.compile(
    r"\.(pdf|e?ps|x?html?|docx?|xlsx?|pptx?|od[tspg]|rtf|epub|tex"
    r"|jpe?g|gif|bmp|webp|tiff?|ico|avif|heic|svgz|zip|t?gz|bz2|xz|zst|tar|7z"
    r"|xml|np[yz]|parquet|pkl|sqlite3?|avf|evf|rmv|mvf|rawvf)",
    re.IGNORECASE,
)


class _Refusal(NamedTuple):
    """What a job gives, under `--keep-going`, for a seed that the policy refused."""

    message: str


@dataclass(frozen=True, slots=True)
class Run:
    """A run of `count` seeds, dealt by `jobs` processes or by the Dask cluster at `scheduler`."""

    count: int
    jobs: int
    scheduler: str | None
    keep_going: bool = False
    noun: str = "board"

    @contextmanager
    def dealing(self, job: Callable[[int], Dealt]) -> Iterator[tuple[Iterator[Dealt], Progress]]:
        """Run the jobs, and yield an iterator over their results together with the progress line.

        If a deal runs in this process, the line shows how much of its search budget is spent.
        """
        attempt = partial(_or_refusal, job) if self.keep_going else job
        with (
            redirect_stdout(sys.stderr),  # What a policy prints must not land among the results.
            in_order(attempt, self.count, self.jobs, self.scheduler) as results,
            Progress(f"Looking for a {self.noun}") as progress,
            watch_deals(progress.show_share) if sys.stderr.isatty() else nullcontext(),
        ):
            yield self._without_refusals(results, progress), progress

    def write(self, job: Callable[[int], bytes], output: str, gap: bytes = b"") -> None:
        """Stream the results, with `gap` between them, to a file or, for `-`, standard output."""
        stream = sys.stdout.buffer if output == "-" else None
        on_screen = is_screen(output)
        try:
            with self.dealing(job) as (dealt, progress), ExitStack() as stack:
                for number, data in enumerate(dealt):
                    # The file is opened at the first result, so a refusal leaves none.
                    stream = stream or stack.enter_context(replacing(output))
                    with progress.aside() if on_screen else nullcontext():
                        stream.write(gap + data if number else data)
                        stream.flush()
        except OSError as error:
            if isinstance(error, BrokenPipeError) or (output == "-" and is_closed_pipe(error)):
                return  # The program that reads the pipe has closed it, as `head` does.
            raise
        if self.count > 1 and sys.stderr.isatty() and not on_screen:
            warn(progress.text)

    def _without_refusals(
        self, results: Iterator[Dealt | _Refusal], progress: Progress
    ) -> Iterator[Dealt]:
        refused = 0
        for result in progress.counting(results, self.count, f"{self.noun}s"):
            if isinstance(result, _Refusal):
                refused += 1
                with progress.aside():
                    warn(f"note: passed over {result.message}")
            else:
                yield result
        if refused == self.count:
            raise UnsupportedBoardError(
                f"the policy refused every seed, so there is no {self.noun}"
            )
        if refused:
            progress.text = f"{self.count - refused:,} of {self.count:,} {self.noun}s"
            with progress.aside():
                warn(f"note: the policy refused {refused:,} of {self.count:,} seeds")


def _or_refusal(job: Callable[[int], Dealt], number: int) -> Dealt | _Refusal:
    try:
        return job(number)
    except UnsupportedBoardError as error:
        return _Refusal(str(error))


def is_screen(output: str) -> bool:
    return output == "-" and sys.stdout.isatty()
