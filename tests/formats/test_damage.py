"""A damaged row is never passed over: the result is an error, or a grid of the same size."""

import random
from contextlib import suppress

import pytest

from minesweeper_core import FormatError, Layout
from minesweeper_core.formats import read_board, read_position, read_puzzle
from tests.formats.dialects import DIALECTS, READERS, STYLES, random_layout, sample, styles_of

pytestmark = pytest.mark.filterwarnings("error")

STRANGERS = "JjaeHx#/!-_é\N{BOMB}"
PREFIXES = [
    "Board: ",
    "Position: ",
    "Row 1:",
    "top",
    "# ",
    "#",
    "// ",
    "> ",
    "1) ",
    "the rows are ",
]


def damaged(data, height, rng):
    """Mostly in the first or the last row, where titles and comments stand."""
    lines = data.rstrip("\n").split("\n")
    top = max(len(lines) - height, 0)
    y = rng.choice([top, top, -1, rng.randrange(top, len(lines))])
    x = rng.choice([0, rng.randrange(len(lines[y]))])
    if rng.random() < 0.5:
        lines[y] = lines[y][:x] + rng.choice(STRANGERS) + lines[y][x + 1 :]
    else:
        lines[y] = rng.choice(PREFIXES) + lines[y]
    return "\n".join(lines)


def size_of(kind, data):
    grid = READERS[kind](data, 3)
    spec = getattr(grid, "spec", grid)
    return spec.width, spec.height


def changes_of_size(dialect, tries=3):
    """A row of blanks has no cell to tell it from a title, so such styles are left out."""
    rng = random.Random(0)
    for style in [style for style in styles_of(dialect) if STYLES[style][1] != ""] * tries:
        width, height = rng.randint(3, 8), rng.randint(4, 7)
        data, _ = sample(dialect, style, random_layout(rng, width, height, 3), rng)
        with suppress(FormatError):
            if size_of(style[0], data) != size_of(style[0], data := damaged(data, height, rng)):
                yield data


@pytest.mark.parametrize("dialect", [each for each in DIALECTS if each != "double spaced"])
def test_damage_gives_an_error_or_the_same_size(dialect):
    assert list(changes_of_size(dialect)) == []


def test_a_reader_that_passes_over_titles_is_caught(monkeypatch):
    monkeypatch.setattr("minesweeper_core.formats.grids.grid._check_notes", lambda grid: None)
    assert list(changes_of_size("joined"))


@pytest.mark.parametrize("top", ["HHJH", "Position: HHHH", "HJJH", "HHHH top row", "# HHHH"])
def test_the_line_of_a_damaged_top_row_is_named(top):
    with pytest.raises(FormatError, match="line 1: "):
        read_position(f"{top}\nHHHH\n12HH\n01HH", 3)


@pytest.mark.parametrize(
    ("read", "data"),
    [
        (read_board, "top*\n."),
        (read_board, "# 11\n12*\n1*2\n111"),
        (read_board, "// 1 1    \n* 1    \n1 1    \n       "),
        (read_board, "Board: 1 9\n1 1\n0 0"),
        (read_board, "Board: .M.\n..."),
        (read_board, "Board: ,*,\n*,,"),
        (read_board, "||xbomb:||||:one:||\n||:one:||||:one:||"),
        (read_board, ":one::one:\n:one::bomb:\n:one::oneJ"),
        (lambda data: read_position(data, 1), "Position: ##10\n1110\n0000"),
        (lambda data: read_position(data, 2, "X"), "Position: XXXXX\n11211\n00000"),
        (read_puzzle, "Board: __\n11\n00"),
        (read_puzzle, "000\n111\n// ---"),
    ],
)
def test_a_row_is_missed_though_no_other_has_its_symbols(read, data):
    with pytest.raises(FormatError):
        read(data)


@pytest.mark.parametrize(
    ("data", "rows"),
    [
        ("Level 1\n1*\n11", ".*/.."),
        ("Easy,,\n*,,\n,,*", "*../..*"),
        (":bomb: Mines :bomb:\n||:one:||||:bomb:||", ".*"),
    ],
)
def test_a_title_that_cannot_be_a_row_is_passed_over(data, rows):
    assert read_board(data).layout == Layout.from_text(rows)
