import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper_core import FormatError, InvalidArgumentError
from minesweeper_core.formats import read_position, read_puzzle, write_puzzle
from minesweeper_core.puzzles import Puzzle
from tests.formats.mutations import mutated
from tests.formats.test_dialects import cells, markdown, text
from tests.oracles import layouts

pytestmark = pytest.mark.filterwarnings("error")

EXAMPLE = Puzzle(3, 2, {(0, 0): 1, (1, 1): 2})


@st.composite
def puzzles(draw, least=1):
    """Some numbers of a real layout."""
    layout = draw(layouts(max_width=7, max_height=7).filter(lambda b: b.height >= least <= b.width))
    clues = {
        (x, y): number
        for y, row in enumerate(cells(layout, None))
        for x, number in enumerate(row)
        if number is not None and draw(st.booleans())
    }
    return Puzzle(layout.width, layout.height, clues, layout.spec.mines)


def rows(puzzle, hidden):
    return [
        [puzzle.clues.get((x, y), hidden) for x in range(puzzle.width)]
        for y in range(puzzle.height)
    ]


@settings(max_examples=60)
@given(puzzles(), st.sampled_from(["text", "json", "link"]), st.booleans())
def test_what_is_written_reads_back(puzzle, format, has_total):
    if format == "link" or not has_total:
        puzzle = Puzzle(puzzle.width, puzzle.height, puzzle.clues)
    assert read_puzzle(write_puzzle(puzzle, format)) == puzzle


WAYS = {
    "joined": text,
    "spaces": lambda rows: text(rows, " "),
    "commas": lambda rows: text(rows, ", "),
    "lists": repr,
    "Markdown": markdown,
}


@pytest.mark.parametrize("way", WAYS)
@settings(max_examples=15)
@given(puzzles(least=3), st.sampled_from([*".-X?_#Hu", -2, -1]), st.sampled_from([0, 2, 3]))
def test_any_one_symbol_hides_in_any_dialect(way, puzzle, hidden, numbers_above):
    if way == "joined" and hidden == -1:
        hidden = "."
    hides_evenly = len({row.count(hidden) for row in rows(puzzle, hidden)}) == 1
    if way == "joined" and hidden in ("-", -2) and hides_evenly:
        numbers_above = numbers_above or 2  # It may take a size to tell these two apart.
    above = " ".join(map(str, (puzzle.height, puzzle.width, puzzle.mines)[:numbers_above]))
    data = f"{above}\n{WAYS[way](rows(puzzle, hidden))}"
    assert read_puzzle(data, None if numbers_above == 3 else puzzle.mines) == puzzle


@pytest.mark.parametrize(
    "data",
    [
        "1../.2.",
        "Puzzle 7\n# easy\n1xX\nX2x\n",
        "1,,\n,2,",
        "[[1, None, None], [None, 2, None]]",
        '["1..", ".2."]',
        "[1, '.', '.']\n['.', 2, '.']",
        "[1, None, None]\n[None, 2, None]",
        "1__\r\n_2_".encode("utf-16"),
        '{"rows": ["1..", ".2."], "level": "easy"}',
        '```json\n{"clues": ["1..", ".2."]}\n```\n',
        "https://puzz.link/p?mines/3/2/1i2g",
        "Try this\n<http://pzv.jp/p.html?mines/3/2/1i2g>\n",
        "https://puzz.link/p?mines/3/2/1i\n2g",
        "https://puzz.link/p?mines/1/1/g\n1..\n.2.",
    ],
)
def test_examples(data):
    assert read_puzzle(data) == EXAMPLE


@pytest.mark.parametrize("data", ["1X2\nXXX\n1X1", "1x2x1/xxxxx", "3x2\n1xx\nx2x"])
def test_a_row_with_x_is_told_from_a_size(data):
    rows = data.removeprefix("3x2\n").upper().replace("X", ".").replace("/", "\n")
    assert str(read_puzzle(data)) == rows


@pytest.mark.parametrize(
    ("data", "rows"),
    [
        ("1-2-2/-221", "1../.21"),
        ("1-2-2\n121", "1../121"),
        ("2 3\n1-2-2\n-22-2", "1../.2."),
        ("3x2\n1-2-2\n-22-2", "1../.2."),
        ("2 5\n1-2-2\n-22-2", "1.2.2/.22.2"),
        ("1-2/121", "1.2/121"),
        ("1-2/--1", "1.2/..1"),
    ],
)
def test_a_joined_minus_two_is_one_cell_where_only_that_fits(data, rows):
    assert str(read_puzzle(data)) == rows.replace("/", "\n")


def test_a_joined_minus_two_that_fits_both_ways_names_the_other_reading():
    with pytest.warns(UserWarning, match="if '-2' is one, put the size 3x2"):
        assert str(read_puzzle("1-2-2/-22-2")) == "1.2.2\n.22.2"


@pytest.mark.parametrize("top", ["#1-2-2", "# 1-2-2", "row:1-2-2"])
def test_a_row_with_a_joined_minus_two_is_never_passed_over(top):
    with pytest.raises(FormatError, match="line 1"):
        read_puzzle(f"{top}\n121\n-221\n-2-21")


def test_a_position_may_hide_cells_with_a_joined_negative_number():
    expected = read_position("1HH/H2H", 2)
    assert read_position("1-2-2/-22-2", 2, hidden="-2") == expected
    assert read_position("1-1-1/-12-1", 2, hidden="-1") == expected


def test_what_we_write():
    assert write_puzzle(EXAMPLE, "text") == "2 3\n1..\n.2."
    assert write_puzzle(EXAMPLE, "link") == "https://puzz.link/p?mines/3/2/1i2g"
    assert write_puzzle(Puzzle(46, 1, {(45, 0): 1}), "link").endswith("/46/1/zzk1")
    record = json.loads(write_puzzle(Puzzle(3, 2, EXAMPLE.clues, 2), "json"))
    assert record == {"width": 3, "height": 2, "mines": 2, "clues": ["1..", ".2."]}


def test_a_puzzle_that_needs_its_total_is_no_link():
    assert write_puzzle(Puzzle(2, 1, {(0, 0): 1}, 1), "link").endswith("/2/1/1g")
    with pytest.raises(FormatError, match="needs its total"):
        write_puzzle(Puzzle(3, 1, {(0, 0): 1}, 1), "link")


@pytest.mark.parametrize(
    ("data", "mines", "message"),
    [
        ("1..\n.2X", None, r"line 2: .*both '\.' and 'X'"),
        ("1 1 1 1\n1 10 1 1", None, "line 2: '10' is not one cell"),
        ("3 3\n1..\n.2.", None, "line 1: the header says 3 rows"),
        ("2 3 2\n1..\n.2.", 3, "line 1: the header says 2 mines, not 3"),
        ("1 4 1\n1...\n\n1 4 1\n...1", None, "line 4: a second puzzle"),
        ("1...\n....\n\n...1\n....", None, "line 4: .*one puzzle at a time"),
        ('{"clues": ["1."]}\n' * 2, None, "line 2: a second puzzle"),
        ("1..\n.2.", 6, "0 to 5 mines"),
        ('{"clues": ["1."], "mines": 1}', 0, "says 1 mines, not 0"),
        ('{"clues": ["1."], "width": 3}', None, "'width' is 3"),
        ('{"clues": ["1.", "."]}', None, "one length"),
        ('{"mines": 1}', None, "lacks the key 'clues'"),
        ("https://puzz.link/p?mines/3/2/1i2", None, "has 6 cells, but this has 5"),
        ("https://puzz.link/p?mines/3/2/1i.g", None, "number is not shown"),
        ("https://puzz.link/p?mines/3/2/1iag", None, "'a'"),
        ("https://puzz.link/p?mines/1/1/g\n" * 2, None, "several puzzles"),
    ],
)
def test_the_cause_is_named(data, mines, message):
    with pytest.raises(FormatError, match=message):
        read_puzzle(data, mines)


def test_arguments_are_checked():
    with pytest.raises(FormatError, match="no format 'pdf'"):
        write_puzzle(EXAMPLE, "pdf")
    with pytest.raises(InvalidArgumentError):
        write_puzzle("1.", "text")


@pytest.mark.filterwarnings("ignore")
@settings(max_examples=120)
@given(st.data(), st.sampled_from(["text", "json", "link"]))
def test_a_mutated_puzzle_is_a_puzzle_or_a_format_error(data, format):
    try:
        puzzle = read_puzzle(data.draw(mutated(write_puzzle(EXAMPLE, format))))
    except FormatError:
        return
    assert read_puzzle(write_puzzle(puzzle, "text")) == puzzle
