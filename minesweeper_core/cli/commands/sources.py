"""Reading the file, pipe or text that an argument names."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import IO, Annotated, TypedDict, Unpack

from typer import Option

from ... import FormatError, Tiling
from ...formats import BoardFile, read_boards
from ...formats.files import MAX_BYTES, parse_size, parse_symbols
from ..output.terminal import UsageError
from .flags import parse_tiling

Index = Annotated[
    int | None, Option(min=0, metavar="N", help="Which board of a file of several, from 0.")
]
Hidden = Annotated[
    str | None,
    Option(metavar="SYMBOL", help="The grid's symbol for a hidden cell, such as X or -2."),
]
Size = Annotated[
    str | None, Option(metavar="WxH", help="The size of a grid that can be read in two ways.")
]
Symbols = Annotated[
    list[str] | None,
    Option(metavar="SYMBOL=MEANING", help="What a symbol means: hidden, flag, mine or safe."),
]


class GridOptions(TypedDict, total=False):
    """The keywords that every reader takes."""

    size: tuple[int, int] | None
    symbols: dict[str, str]
    tiling: Tiling | None


def grid_options(
    size: Size, symbols: Symbols, hidden: Hidden = None, tiling: str | None = None
) -> GridOptions:
    hiding = [] if hidden is None else [f"{hidden}=hidden"]
    return {
        "size": parse_size(size),
        "symbols": parse_symbols([*(symbols or []), *hiding]),
        "tiling": parse_tiling(tiling),
    }


def read_source(source: str) -> bytes:
    """The content of a file, of standard input for `-`, or the argument if it is itself a board."""
    with _opened(source) as file:
        return file.read(MAX_BYTES + 1)


def boards_in(source: str, **options: Unpack[GridOptions]) -> Iterator[BoardFile]:
    with _opened(source) as file:
        yield from read_boards(file, **options)


def read_chosen_board(source: str, index: int | None, **options: Unpack[GridOptions]) -> BoardFile:
    """The board that `--index` picks, or the only one."""
    return choose(boards_in(source, **options), index)


def choose(boards: Iterable[BoardFile], index: int | None) -> BoardFile:
    for number, board in enumerate(boards):
        if number == index:
            return board
        if number and index is None:
            raise UsageError(
                "this file holds several boards: pick one with --index N, counting from 0; "
                "`minesweeper inspect` lists them"
            )
    if index is not None:
        raise UsageError(f"there is no board {index}: they count from 0, and the last is {number}")
    return board


def is_file(source: str) -> bool:
    return os.path.exists(source)  # noqa: PTH110 (`Path.exists` raises on a long ID)


@contextmanager
def _opened(source: str) -> Iterator[IO[bytes]]:
    try:
        if source == "-":
            yield sys.stdin.buffer
        elif is_file(source) or not _could_be_content(source):
            with _open_file(Path(source)) as file:
                yield file
        else:
            yield BytesIO(source.encode(errors="replace"))
    except OSError as error:
        raise FormatError(f"cannot read {source!r:.200}: {error.strerror}") from error


def _open_file(path: Path) -> IO[bytes]:
    """Open a file. A save is read together with the journal beside it."""
    if path.suffix == ".json":
        from ...storage import journal_of, with_its_journal

        if journal_of(path).exists():
            return BytesIO(with_its_journal(path))
    return path.open("rb")


def _could_be_content(text: str) -> bool:
    """Whether text that names no file is more likely a grid or a code than a mistyped path."""
    if re.match(r"\s*\d+x\d+@\S+[:/]", text):
        return True
    if re.match(r"\s*(\d+x\d+\w*[:#\s]|\d+(n\d+)?a?[:#]|[{#\[]|\w+://|\S*(\.html#|\?\w))", text):
        return True
    if "\n" in text or re.fullmatch(r"[0-9a-fA-F\s]{8,}", text):
        return True
    # Skip any note such as `Mines: 3`. A grid then has at most one letter besides H, F, M and X, so
    # text with more is taken for a path.
    rows = text.rpartition(":")[2]
    letters = set(re.findall(r"[^\W\d_HFMX]", rows.upper()))
    is_path = len(letters) > 1 or re.search(r"\.(txt|mbf)$", rows)
    return not is_path and bool(re.search(r"[*./,;?\s]|\dH|H\d|HH", rows))
