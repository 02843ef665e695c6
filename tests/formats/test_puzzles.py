import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper_core import FormatError, InvalidArgumentError
from minesweeper_core.formats import read_position, read_puzzle, write_puzzle
from minesweeper_core.puzzles import Puzzle, make_puzzle
from tests.formats.dialects import cells
from tests.formats.mutations import mutated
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


@settings(max_examples=60)
@given(puzzles(), st.sampled_from(["text", "json", "link"]), st.booleans())
def test_what_is_written_reads_back(puzzle, format, has_total):
    if format == "link" or not has_total:
        puzzle = Puzzle(puzzle.width, puzzle.height, puzzle.clues)
    assert read_puzzle(write_puzzle(puzzle, format)) == puzzle


@pytest.mark.parametrize("hidden", [*".-X?_#Hu", "-1", "-2", "None", "[]"])
def test_any_one_symbol_hides(hidden):
    assert read_puzzle("1,.,.\n.,2,.".replace(".", hidden)) == EXAMPLE


@pytest.mark.parametrize("separator", ",;\t")
def test_our_own_puzzles_are_read_from_a_spreadsheet(separator):
    for seed in range(12):
        puzzle = make_puzzle(6, 6, 8, seed=seed)
        sheet = "\r\n".join(map(separator.join, str(puzzle).split())).replace(".", "")
        assert read_puzzle(sheet, 8) == puzzle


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
        "https://puzz.link/p?type=player&mines/3/2/1i2g",
        '{"grid": [[1, null, null], [null, 2, null]]}',
        "Try this\n<http://pzv.jp/p.html?mines/3/2/1i2g>\n",
        "https://puzz.link/p?mines/3/2/1i\n2g",
        "https://puzz.link/p?mines/1/1/g\n1..\n.2.",
    ],
)
def test_examples(data):
    assert read_puzzle(data) == EXAMPLE


@pytest.mark.parametrize("data", ["1X2\nXXX\n1X1", "1x2x1/xxxxx"])
def test_a_row_with_x_is_told_from_a_size(data):
    rows = data.upper().replace("X", ".").replace("/", "\n")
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
        ("1..\n.2X", None, "line 2: 'X' is not a cell.* one symbol"),
        ("1,1,1,1\n1,10,1,1", None, "line 2: '10' is not a cell"),
        ("3 3\n1..\n.2.", None, "line 1: '3 3' says a height of 3"),
        ("2 3 2\n1..\n.2.", 3, "line 1: '2 3 2' says a total of 2, not 3"),
        ("1 4 1\n1...\n\n1 4 1\n...1", None, "line 4: .*second puzzle"),
        ("1...\n....\n\n...1\n....", None, "line 4: .*one puzzle at a time"),
        ('{"clues": ["1."]}\n' * 2, None, "line 2: a second puzzle"),
        ("1..\n.2.", 6, "0 to 5 mines"),
        ('{"clues": ["1."], "mines": 1}', 0, "a total of 1, not 0"),
        ('{"clues": ["1."], "width": 3}', None, "a width of 3"),
        ('{"clues": ["1.", "."]}', None, "has 1 cells"),
        ('{"mines": 1}', None, "no grid.*'clues'"),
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
