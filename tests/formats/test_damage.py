"""A damaged row is never passed over: the result is an error, or a grid of the same size."""

import random

import pytest

from minesweeper_core import FormatError, Layout
from minesweeper_core.formats import read_board, read_position, read_puzzle
from tests.formats.test_dialects import POSITIONS, WAYS, opened, text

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

# Without cells in it, a row of blanks cannot be told from a title that a spreadsheet has padded.
BOARD_WAYS = [way for way in WAYS if not way.startswith("spreadsheet")]
PUZZLES = {
    "dots": lambda b: text(opened(b, ".", 0)),
    "X": lambda b: text(opened(b, "X", 0), " "),
    "-2": lambda b: text(opened(b, -2, 0), ","),
}
READERS = {
    **{f"board, {way}": (WAYS[way], lambda data: read_board(data).layout) for way in BOARD_WAYS},
    **{
        f"position, {way}": (write, lambda data: read_position(data, 3).spec)
        for way, write in POSITIONS.items()
    },
    **{f"puzzle, {way}": (write, read_puzzle) for way, write in PUZZLES.items()},
}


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


def changes_of_size(write, read, tries):
    rng = random.Random(0)
    for _ in range(tries):
        width, height = rng.randint(3, 8), rng.randint(4, 7)
        cells = [(x, y) for x in range(width) for y in range(height)]
        data = write(Layout(width, height, rng.sample(cells, 3)))
        try:
            whole, grid = read(data), read(data := damaged(data, height, rng))
        except (FormatError, UserWarning):
            continue
        if (grid.width, grid.height) != (whole.width, whole.height):
            yield data


@pytest.mark.parametrize("kind", READERS)
def test_damage_gives_an_error_or_the_same_size(kind):
    assert list(changes_of_size(*READERS[kind], tries=50)) == []


def test_a_reader_that_passes_over_titles_is_caught(monkeypatch):
    monkeypatch.setattr("minesweeper_core.formats.grids.titles.check", lambda grid: None)
    assert list(changes_of_size(*READERS["position, H"], tries=50))


@pytest.mark.parametrize("top", ["HHJH", "Position: HHHH", "HJJH", "HHHH top row", "# HHHH"])
def test_the_line_of_a_damaged_top_row_is_named(top):
    with pytest.raises(FormatError, match="line 1: "):
        read_position(f"{top}\nHHHH\n12HH\n01HH", 3)


@pytest.mark.parametrize(
    ("read", "data", "line"),
    [
        (read_board, "top*\n.", 1),
        (read_board, "Row 1:111  \n1*111\n1111*", 1),
        (read_board, "# 11\n12*\n1*2\n111", 1),
        (read_board, "// 1 1    \n* 1    \n1 1    \n       ", 1),
        (read_board, "Board: 1 9\n1 1\n0 0", 1),
        (read_board, "Board: .M.\n...", 1),
        (read_board, "Board: ,*,\n*,,", 1),
        (read_board, ",,,\n,,*,\n#,*,", 3),
        (read_board, ",0,1\n0,*,1\n1,1,1\n// 2,,", 4),
        (read_board, "||xbomb:||||:one:||\n||:one:||||:one:||", 1),
        (read_board, ":one::one:\n:one::bomb:\n:one::oneJ", 3),
        (lambda data: read_position(data, 1), "Position: ##10\n1110\n0000", 1),
        (lambda data: read_position(data, 2, "X"), "Position: XXXXX\n11211\n00000", 1),
        (read_puzzle, "Board: __\n11\n00", 1),
        (read_puzzle, "000\n111\n// ---", 3),
    ],
)
def test_a_row_is_missed_though_no_other_has_its_symbols(read, data, line):
    with pytest.raises(FormatError, match=f"line {line}: "):
        read(data)


@pytest.mark.parametrize(
    ("data", "rows"),
    [
        ("# 1\n*21\n12*\n 11", "*../..*/..."),
        ("Level 1\n1*\n11", ".*/.."),
        ("Easy,,\n*,,\n,,*", "*../..*"),
        (":bomb: Mines :bomb:\n||:one:||||:bomb:||", ".*"),
    ],
)
def test_a_title_that_cannot_be_a_row_is_passed_over(data, rows):
    assert read_board(data).layout == Layout.from_text(rows)
