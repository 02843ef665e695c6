"""Boards in bulk."""

import json
import os
import sys
import time
from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

from ..engine.geometry import Position
from ..engine.strategies import single_cell
from ..formats import BoardFile, json_board, write_board
from .inputs import Deal
from .terminal import UsageError


@dataclass(frozen=True, slots=True)
class Order:
    """A series of boards. Board i depends only on these fields and i."""

    deal: Deal
    seed: str
    click: Position
    format: str

    def board(self, number: int) -> bytes:
        seed = f"{self.seed}/{number}" if number else self.seed
        game = self.deal.game(seed, single_cell)
        game.reveal(*self.click)
        assert game.layout is not None
        if self.format == "json":
            record = json_board.record(BoardFile(game.layout, self.click))
            record |= {"seed": seed, "policy": self.deal.policy, "options": self.deal.options}
            return f"{json.dumps(record | {'first_click': self.deal.first_click})}\n".encode()
        written = write_board(game.layout, self.format, self.click)
        if isinstance(written, bytes):
            return written
        gap = "\n" if number and self.format == "text" else ""
        return f"{gap}{written}\n".encode()


def generate(order: Order, count: int, jobs: int, output: str) -> None:
    if order.format == "mbf" and output == "-" and sys.stdout.isatty():
        raise UsageError("mbf is binary: give --output FILE, use a pipe, or choose mbf-hex")
    cores = os.cpu_count() or 1
    boards = _boards(order, count, min(jobs or cores, cores, count))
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


def _boards(order: Order, count: int, jobs: int) -> Generator[bytes, None, None]:
    if jobs == 1:
        return (order.board(number) for number in range(count))
    from .workers import in_order

    return in_order(order.board, count, jobs)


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
