"""A book is read back from its own drawing commands, so the test sees what a printer would."""

import re
import sys
import zlib

import pytest

from minesweeper_core import FormatError, InvalidArgumentError, InvalidOptionError
from minesweeper_core.pictures import pdf
from minesweeper_core.puzzles import Puzzle, make_puzzle

from ..puzzles import oracle

MM = 72 / 25.4
NUMBER = r"(-?[\d.]+)"


def pages(book):
    streams = re.findall(rb"stream\n(.*?)\nendstream", book, re.DOTALL)
    return [zlib.decompress(stream).decode("latin-1") for stream in streams]


def texts(page):
    found = re.findall(rf"{NUMBER} {NUMBER} Td[^(]*\((.*?)\) Tj", page)
    return [(float(x), float(y), text) for x, y, text in found]


def frames(page):
    """The left, top, width and height of each grid."""
    found = re.findall(rf"{NUMBER} {NUMBER} {NUMBER} -{NUMBER} re", page)
    return [tuple(map(float, frame)) for frame in found]


def grids(page, columns):
    """What stands in each cell of each grid: a digit, or `*` for a disc."""
    discs = [
        (float(x) - 1, float(y), "*")
        for x, y in re.findall(rf"{NUMBER} {NUMBER} m [-\d. ]+ c", page)
    ]
    for left, top, width, height in frames(page):
        cell = width / columns
        yield {
            (int((x - left) / cell), int((top - y) / cell)): text
            for x, y, text in texts(page) + discs
            if 0 < x - left < width and 0 < top - y < height
        }


def test_the_puzzles_come_first_and_their_answers_last():
    puzzles = [make_puzzle(5, 6, 8, seed=s, level="medium", total=s > 0) for s in range(14)]
    *front, back = pages(pdf(iter(puzzles)))
    clues = [{cell: str(number) for cell, number in p.clues.items()} for p in puzzles]
    assert [grid for page in front for grid in grids(page, 5)] == clues
    mines = [dict.fromkeys(next(oracle.layouts(puzzle)), "*") for puzzle in puzzles]
    assert list(grids(back, 5)) == [a | b for a, b in zip(clues, mines, strict=True)]
    words = [text for page in front for _, _, text in texts(page)]
    assert [text for text in words if "Medium" in text] == [
        "1. Medium",
        *(f"{number}. Medium, 8 mines" for number in range(2, 15)),
    ]
    assert all("how many mines touch it" in page for page in front)


@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("letter", (215.9, 279.4))])
@pytest.mark.parametrize(("width", "height"), [(2, 1), (8, 8), (10, 10), (3, 30), (30, 16)])
def test_grids_fit_the_paper_and_leave_room_to_write(paper, size, width, height):
    book = pdf([Puzzle(width, height, {}, 0)] * 40, paper=paper)
    across, down = map(float, re.search(rb"/MediaBox \[0 0 (\S+) (\S+)\]", book).groups())
    assert sorted([across / MM, down / MM]) == pytest.approx(size, abs=0.1)
    boxes = frames(pages(book)[0])
    for left, top, wide, high in boxes:
        assert wide / width > 6.99 * MM
        assert min(left, across - left - wide, top - high, down - top) > 14.9 * MM
        assert sum(abs(left - x) < wide and abs(top - y) < high for x, y, _, _ in boxes) == 1


@pytest.mark.parametrize(
    ("puzzles", "how", "error", "words"),
    [
        ([], {}, FormatError, "no puzzle"),
        ([Puzzle(2, 1, {}, 0), Puzzle(2, 1, {}, 1)], {}, FormatError, "puzzle 2 has more than one"),
        ([Puzzle(2, 1, {(0, 0): 2})], {}, FormatError, "no solution"),
        ([Puzzle(60, 60, {}, 0)], {}, FormatError, "too large for A4"),
        ([Puzzle(2, 1, {}, 0)], {"paper": "a3"}, InvalidOptionError, "'letter'"),
        (Puzzle(2, 1, {}, 0), {}, InvalidArgumentError, "iterable"),
        (["1."], {}, InvalidArgumentError, "Puzzle"),
    ],
)
def test_refusals(puzzles, how, error, words):
    with pytest.raises(error, match=words):
        pdf(puzzles, **how)


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "fpdf", None)
    with pytest.raises(ImportError, match=r"minesweeper-core\[pdf\]"):
        pdf([])
