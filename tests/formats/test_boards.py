import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper_core import FormatError, Layout, View
from minesweeper_core.formats import read_board, read_position, write_board
from tests.formats.mutations import mutated
from tests.oracles import layouts

FORMATS = ["text", "tatham", "mbf", "mbf-hex", "json"]
EXAMPLE = Layout.from_text("..*/...")


@settings(max_examples=200)
@given(layouts(max_width=20, max_height=18), st.sampled_from(FORMATS), st.booleans(), st.booleans())
def test_round_trip(layout, format, with_start, as_bytes):
    start = (layout.width - 1, layout.height // 2) if with_start else None
    data = write_board(layout, format, start)
    board = read_board(data.encode() if as_bytes and format != "mbf" else data)
    assert (board.layout, board.start) == (layout, None if "mbf" in format else start)


@pytest.mark.parametrize(
    "size", [(255, 254), (254, 255), (123, 34), (239, 187), (35, 32), (10, 13)]
)
def test_mbf_that_starts_like_text(size):
    layout = Layout(*size, [(1, 2), (9, 10)])
    assert read_board(write_board(layout, "mbf")).layout == layout


def test_what_we_write():
    assert write_board(EXAMPLE, "text", (0, 1)) == "# start 0,1\n..*\n..."
    assert write_board(EXAMPLE, "mbf") == bytes([3, 2, 0, 1, 2, 0])
    assert write_board(EXAMPLE, "mbf-hex") == "03 02 00 01 02 00"
    assert (
        write_board(read_board("7x4:0,0,u1234567").layout, "tatham", (0, 0)) == "7x4:0,0,m07fa650"
    )


def test_what_a_format_cannot_hold_is_refused():
    for format in ("mbf", "mbf-hex"):
        with pytest.raises(FormatError, match="255x255"):
            write_board(Layout(256, 1, []), format)
    with pytest.raises(FormatError, match="no format"):
        write_board(Layout(2, 1, []), np.array([1, 2]))
    with pytest.raises(FormatError, match="no format 'png'"):
        write_board(EXAMPLE, "png")


AS_PEOPLE_WRITE_IT = [
    "..*/...",
    "..* / ...",
    ". . *\n. . .",
    ".,.,*\n.,.,.\n",
    ".;.;*;\n.;.;.;",
    ".\t.\t*\n.\t.\t.",
    '".",".","*"\n".",".","."',
    ",,,\n,.,.,*\n,.,.,.\n,,,",
    "sep=;\n.;.;*\n.;.;.",
    '"..*"\n"..."',
    "..*,,\n...,,",
    "01*\n011",
    "00*\n000",
    ".1*\n.11",
    "001\n000",
    "0 0 1\n0 0 0",
    ",,*\n,,",
    "\n,,*\n,,\n\n",
    "2 3\n..*\n...",
    "2 3\n..*\n...\n0 0\n",
    "2,3,\n.,.,*\n.,.,.",
    "2 3\n  *\n   ",
    "My board, no. 2\n\n    ..*\n    ...\n\n",
    "# a comment\n..*\n...\n# another",
    "..*\n\n...",
    "..*  \n...\t\n  \n",
    "```\n..*\n...\n```",
    "3x2/1\n..*\n...",
    "..*\r\n...\r\n",
    "..*\r...",
    "\ufeff..*\n...",
    "..*\n\u2026",
    ".\xa0.\xa0*\n. . .",
    "Width: 3\nHeight: 2\nMines: 1\n\nBoard:\n00*\n000\n\nEvents:\n0.000 lc (0 0)\n",
    "03 02 00 01 02 00",
    "030200010200\n",
    "0x03, 0x02, 0x00, 0x01, 0x02, 0x00",
    "03 02 00 01\n02 00",
    "3x2:u20",
    "My board\n3x2:u20",
    "# 2024\n# 1\n#####\n..*\n...",
    "Day 1\n03 02 00 01 02 00",
    "3x2:20",
    " 3x2n1:u20\n",
    "Try this one\n3x2:u20",
    '{"rows": ["..*", "..."]}',
]


@pytest.mark.parametrize("text", AS_PEOPLE_WRITE_IT)
def test_as_people_write_it(text):
    assert read_board(text).layout == EXAMPLE
    for encoding in ("utf-8", "utf-16", "utf-32"):
        assert read_board(text.encode(encoding)).layout == EXAMPLE


@pytest.mark.parametrize(
    "board", ["..*/...", "03 02 00 01 02 00", "3x2:u20", '{"rows": ["..*", "..."]}']
)
def test_a_start_line_serves_any_text_format(board):
    assert read_board(f"# start at (0, 1)\n{board}").start == (0, 1)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16-le", "utf-16-be", "cp1252"])
def test_other_encodings(encoding):
    board = read_board("Caf\xe9 board\r\n# start 0, 1\r\n..*\r\n...".encode(encoding))
    assert (board.layout, board.start) == (EXAMPLE, (0, 1))


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("1 0\n0 0", "*./.."),
        ("1 1\n* 1", "../*."),
        ("1 2\n* .", "*."),
        ("* *\n   \n * ", "*.*/.../.*."),
    ],
)
def test_grids_that_look_like_something_else(text, rows):
    assert read_board(text).layout == Layout.from_text(rows)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("", "empty"),
        (" \n", "empty"),
        ("...\n..x", "line 2: 'x' .*--symbol x=mine"),
        ("xxx\n..*", "line 1: 'x'"),
        ("..*\n###\n...", "line 2: '###' may be"),
        ("*,.,.\n,,\n.,.,*", "line 2: a cell is empty"),
        ("# start x=0 y=1\n..*", "line 1: write the start"),
        ("# start 1,1\n3x2:0,1,u20", "line 1: .*another start"),
        ("#..\n..*", "line 1: '#..' may be"),
        ("..*\n..", "line 2: this row has 2 cells"),
        ("..*//...", "line 1: this row has 0 cells"),
        ("*1 \n121\n\n 1*", "line 4: an empty line"),
        ("01*\n021", r"line 2: the cell at \(1,1\) says 2"),
        ("3 3\n..*\n...", "line 1: '3 3' says a height of 3"),
        ("Mines: 2\nBoard:\n00*", "line 1: 'Mines: 2' says"),
        (".,,*\n.,.,.", "line 1: a cell is empty"),
        ("NaN,0,1\n0,0,0", "line 1: 'NaN' is not a cell"),
        ("..*. top row\n....", "line 1: .* damaged row"),
        ("..*\noops\n...", "line 2: 'oops' is no row"),
        ("# start 3,0\n..*", "line 1: .*off the 3x1 board"),
        ("# start -1,0\n..*", "line 1: write the start"),
        ("..*\n...\n\n*..\n...", "line 4: .*second board"),
        ("..*/...\n*../...", "line 2: a second board"),
        ("**/**", "0 to 3 mines"),
        ("01010000", "or as MBF hex"),
        ("3x1x1\n1HH", "a position, not a board"),
        ("03 02 00 01 03 00", "off the 3x2 board"),
        ("03 02 00 02 02 00 02 00", "given twice"),
        ("03 02 00 01 02 0", "two digits"),
        (bytes([3, 2, 0, 1, 2]), "has 6 bytes, but this has 5"),
        (bytes([32, 32, 0, 2, 32, 32]), "has 8 bytes"),
        ("9x9n10#12345", "a seed, not a layout"),
        ("9x9:r10,u,abcdef", "a seed, not a layout"),
        ("3x2:0,0,u2", "2 hex digits"),
        ("3x2:0,0,u21", "past the board's end"),
        ("3x2:0,0,u2g", "'g'"),
        ("3x2:5,0,u20", "off the 3x2 board"),
        ('{"rows": ["..*"], "mines": 2}', "a total of 2, not 1"),
        ('{"rows": ["..*"], "start": [0]}', "'start'"),
        ('{"rows": ["..*/..."]}', "'/' is not a cell"),
        ('{"rows": ["..*"], "rows": ["*.."]}', "twice"),
        ('{"rows": ["..', "truncated"),
        (None, "text or bytes"),
    ],
)
def test_what_is_wrong_or_ambiguous_is_named(data, message):
    with pytest.raises(FormatError, match=message):
        read_board(data)


@pytest.mark.parametrize(
    "make",
    [
        lambda: "99999x99999:0,0,u0",
        lambda: '{"rows": ' + "[" * 1_000_000,
        lambda: '{"rows": [' + "[]," * 1_000_000 + "[]]}",
        lambda: ".\n" * 17_000_000,
        lambda: "{" + "[" * 200 + "}" + "\n" * 1_000_000 + "x",
        lambda: '{"rows": ["' + "../" * 1_000_000 + '"]}',
        lambda: b"." * (64 * 2**20 + 1),
    ],
)
def test_huge_input_is_refused_before_it_is_built(make):
    data = make()
    read_board("2x1:0,0,u4")  # Loading the reader and its tiling is no part of the cost.
    tracemalloc.start()
    with pytest.raises(FormatError):
        read_board(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * len(data) + 100_000


@settings(max_examples=200)
@given(st.data(), layouts(), st.sampled_from(FORMATS))
def test_a_mutated_board_is_a_valid_board_or_a_format_error(data, layout, format):
    try:
        board = read_board(data.draw(mutated(write_board(layout, format, (0, 0)))))
    except FormatError:
        return
    assert read_board(write_board(board.layout, "text", board.start)) == board


@st.composite
def views(draw):
    width, height = draw(st.integers(1, 6)), draw(st.integers(1, 6))
    rows = st.lists(
        st.text("012345678HF", min_size=width, max_size=width), min_size=height, max_size=height
    )
    return View.from_text("/".join(draw(rows)), draw(st.integers(0, width * height - 1)))


def as_position(view):
    return f"{view.spec.width}x{view.spec.height}x{view.spec.mines}\n{view}\n"


@given(views())
def test_positions_round_trip(view):
    text = as_position(view)
    for data in (text, text.lower(), f"Saved by me\r\n{text}\r\n".encode("utf-16")):
        assert read_position(data) == view


@settings(max_examples=200)
@given(st.data(), views())
def test_a_mutated_position_is_a_valid_view_or_a_format_error(data, view):
    try:
        read = read_position(data.draw(mutated(as_position(view))))
    except FormatError:
        return
    assert View.from_text(str(read), read.spec.mines) == read


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1HH", "Mines: N"),
        ("3x2x1\n1HH", "line 1: '3x2x1' says a height of 2"),
        ("3x1x1\n1H9", "line 2: '9'"),
        ("3x1x3\nHHH", "0 to 2 mines"),
        ("9999x9999x1\nH", "a width of 9999"),
    ],
)
def test_bad_positions(text, message):
    with pytest.raises(FormatError, match=message):
        read_position(text)


def test_importing_the_formats_leaves_the_solver_alone():
    code = "import sys, minesweeper_core.formats; print(*sys.modules)"
    assert "solver" not in subprocess.check_output([sys.executable, "-c", code], text=True)


def test_a_link_opens_the_board_in_mines_on_the_web():
    link = write_board(EXAMPLE, "link", (0, 1))
    page = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/mines.html"
    assert link == f"{page}#{write_board(EXAMPLE, 'tatham', (0, 1))}"


def test_discord_hides_every_cell_that_the_start_does_not_open():
    assert write_board(EXAMPLE, "discord", (0, 1)) == ":zero::one:||:bomb:||\n:zero::one:||:one:||"
    assert write_board(Layout.from_text(".*"), "discord") == "||:one:||||:bomb:||"
    with pytest.raises(FormatError, match=r"\(2,0\) is a mine"):
        write_board(EXAMPLE, "discord", (2, 0))


def test_a_discord_message_holds_200_spoilers_and_emoji():
    message = write_board(Layout(10, 10, []), "discord")
    assert message.count("||") // 2 + message.count(":zero:") == 200
    for size in ((101, 1), (11, 11), (3000, 3000)):
        with pytest.raises(FormatError, match="does not fit in a Discord message"):
            write_board(Layout(*size, []), "discord")
