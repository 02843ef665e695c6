"""A text with one reading is read, and a text with two is refused."""

import re
import textwrap
from random import Random

import pytest

from minesweeper_core import FormatError, InvalidArgumentError, Layout, View
from minesweeper_core.formats import (
    BoardFile,
    read_board,
    read_boards,
    read_position,
    read_puzzle,
    write_board,
)
from tests.formats.dialects import (
    DIALECTS,
    READERS,
    STYLES,
    printed,
    random_layout,
    sample,
    styles_of,
    text,
)

pytestmark = pytest.mark.filterwarnings("error")

SIDES = (1, 1, 2, 2, 3, 3, 4, 5, 7)
DOUBT = "can be read as .*, or as|may be a note or a damaged row|no grid|flat list"


def with_notes(written, spec, rng):
    width, height, mines = spec.width, spec.height, spec.mines
    sizes = [f"{width}x{height}x{mines}\n", f"{height} {width}\n"]
    above = rng.choice(["", "", "My grid, the second\n", "# easy\n", f"MINES: {mines}\n", *sizes])
    return above + written + rng.choice(["", "", "Saved on Monday\n"])


def misreadings(dialect, readers=READERS):
    rng = Random(dialect)
    for style in styles_of(dialect) * 4:
        width, height = rng.choice(SIDES), rng.choice(SIDES)
        layout = random_layout(rng, width, height, rng.randrange(width * height // 2 + 1))
        written, value = sample(dialect, style, layout, rng)
        written = with_notes(written, layout.spec, rng)
        # Blanks that are cells, or an empty line under a column, can give two grids of one size.
        may_tie = STYLES[style][1] == "" or (width == 1 and "\n\n" in written)
        for options, excuse in ({}, DOUBT), ({"size": (width, height)}, may_tie and "in each cell"):
            try:
                if readers[style[0]](written, layout.spec.mines, **options) != value:
                    yield written, options, "another grid"
            except FormatError as error:
                if not (excuse and re.search(excuse, str(error))):
                    yield written, options, str(error)


@pytest.mark.parametrize("dialect", DIALECTS)
def test_the_grid_that_was_written_or_the_doubt_and_with_a_size_the_grid(dialect):
    assert list(misreadings(dialect)) == []


def test_a_reader_that_guesses_is_caught():
    def guess(data, mines, **options):
        try:
            return read_position(data, mines, **options)
        except FormatError as error:
            if not (sizes := re.findall(r"--size (\d+)x(\d+)", str(error))):
                raise
            width, height = sizes[-1]
            return read_position(data, mines, size=(int(width), int(height)))

    faults = (
        fault for each in DIALECTS for fault in misreadings(each, READERS | {"position": guess})
    )
    assert "another grid" in (fault for *_, fault in faults)


@pytest.mark.parametrize("dialect", DIALECTS)
def test_an_ordinary_beginner_grid_is_read(dialect):
    rng = Random(dialect)
    for style in styles_of(dialect):
        if STYLES[style][1] != "" or dialect not in ("joined", "joined, indented", "spaces"):
            written, value = sample(dialect, style, random_layout(rng, 9, 9, 10), rng)
            assert READERS[style[0]](written, 10) == value


def rows_of(kind, data, **options):
    mines = None if kind == "puzzle" else 2
    return str(READERS[kind](data, mines, **options)).replace("\n", "/")


@pytest.mark.parametrize(
    ("kind", "data", "one", "other"),
    [
        ("position", "1,H,H/2,H,H/3,H,H", "1HH/2HH/3HH", "HH/HH/HH"),
        ("position", "1 2 3 4/H H H H/H H H H", "1234/HHHH/HHHH", "HHHH/HHHH"),
        ("position", " 1?HH/ 2HHH/ 1?HH", "01HHH/02HHH/01HHH", "1HHH/2HHH/1HHH"),
        ("position", "2 2\nH H\nH H", "22/HH/HH", "HH/HH"),
        ("position", "0\n1\nH\nH", "0/1/H/H", "1/H/H"),
        ("board", "  1*1\n  222\n  1*1", ".*./.../.*.", "...*./...../...*."),
        ("board", "1*\n11\n  \n", ".*/..", ".*/../.."),
        ("board", ",,\n,1,1\n,1,*", "../.*", ".../.../..*"),
        ("board", "   \n 11\n 1*", "../.*", ".../.../..*"),
        ("board", "  *\n   ", "..*/...", "*/."),
        ("board", "* *\n   \n* *", "*.*/.../*.*", "**/../**"),
        ("board", "0,1\n1,0", ".*/*.", "*."),
        ("board", "0,0,1\n1,0,0", "..*/*..", ".*/.."),
        ("board", "1,0\n1,0\n0,0", "*./*./..", "*/*/."),
        ("board", "2 2\n* *\n2 2", "../**/..", "**/.."),
        ("board", "Mine board,,\n,,\n,,*", ".../..*", "..*"),
        ("board", "01010000", ".*.*....", "."),
        ("puzzle", "1-2-2/-22-2", "1.2.2/.22.2", "1../.2."),
        ("puzzle", "3x2\n1xx\nx2x", "3.2/1../.2.", "1../.2."),
    ],
)
def test_two_readings_are_both_named_and_a_size_picks_either(kind, data, one, other):
    for rows in one, other:
        size = len(rows.split("/")[0]), rows.count("/") + 1
        with pytest.raises(FormatError, match="--size {}x{}".format(*size)):
            rows_of(kind, data)
        assert rows_of(kind, data, size=size) == rows


@pytest.mark.parametrize(
    ("kind", "data", "symbols", "rows"),
    [
        ("puzzle", "3,,4,/,,,/,,,/,1,,", None, "3.4./..../..../.1.."),
        ("puzzle", " 11  /1  2 /  3 3/  33 /1 2  ", None, ".11../1..2./..3.3/..33./1.2.."),
        ("puzzle", "1,F,?/?,2,?", {"f": "flag"}, "1../.2."),
        ("position", "[[0,1,10],[0,1,11]]", {"10": "hidden", "11": "flag"}, "01H/01F"),
        ("position", "10 10 10 10\n2 10 11 10", {"10": "hidden", "11": "mine"}, "HHHH/2H*H"),
        ("position", "_1H/_1H\nMSG:saved", {"_": "safe"}, "01H/01H"),
        ("position", '{"rows": ["2H", "HH"], "mines": 2}', None, "2H/HH"),
        ("board", "0 1 x/0 1 1", {"x": "mine"}, "..*/..."),
        ("board", "o o b\no o o", {"o": "safe", "B": "mine"}, "..*/..."),
        ("board", "110/111", {"0": "mine", "1": "safe"}, "..*/..."),
        ("board", "..*\n...\nThat was fun.", None, "..*/..."),
        ("board", ".\t. *\n. .\t.", None, "..*/..."),
        ("board", '{"id": 4, "field": [[0, 0, 1], [0, 0, 0]]}', None, "..*/..."),
        ("board", "4x4p10:0,0,u0200", None, "..../..*./..../...."),
        ("board", "4x4:0,0,u0200+3", None, "..../..*./..../...."),
    ],
)
def test_one_reading(kind, data, symbols, rows):
    assert rows_of(kind, data, symbols=symbols) == rows


@pytest.mark.parametrize(
    "note", ["Mines: 1", "MINES = 1", "# mines: 1", "1 mine", "Mines:,1,,", "Width: 5, Mines: 1"]
)
def test_a_note_gives_the_total_of_every_kind(note):
    for data in f"{note}\n.1.1.", f".1.1.\n{note}", f"{note}\nhttps://puzz.link/p?mines/5/1/g1g1g":
        assert read_puzzle(data).mines == 1
        with pytest.raises(FormatError, match="a total of 1, not 2"):
            read_puzzle(data, 2)
    assert read_position(f"{note}\nH1H1H").spec.mines == 1
    with pytest.raises(FormatError, match="a total of 1, not 2"):
        read_board(f"{note}\n*...*")


@pytest.mark.parametrize("note", ["Mines left: 3", "Remaining mines: 3", "Mines: (1,0) (2,0)"])
def test_another_count_is_no_total(note):
    assert read_puzzle(f"{note}\n.1.1.").mines is None


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"size": "3x2"}, InvalidArgumentError, "size must be"),
        ({"size": (2, 3)}, FormatError, "a width of 2 was given, but this has 3"),
        ({"symbols": ["x"]}, InvalidArgumentError, "a mapping"),
        ({"symbols": {11: "flag"}}, InvalidArgumentError, "a symbol must be a str"),
        ({"symbols": {"x": "bomb"}}, FormatError, "hidden, flag, mine or safe"),
        ({"symbols": {"x": "mine", "X": "safe"}}, FormatError, "two meanings"),
    ],
)
@pytest.mark.parametrize("data", ["..*/...", "3x2:u20"])
def test_options_are_checked(data, options, error, message):
    with pytest.raises(error, match=message):
        read_board(data, **options)


@pytest.mark.parametrize(
    ("data", "rows"),
    [
        ("*1 \n121\n 1*", "*../.../..*"),
        ('"*1 "\n"121"\n" 1*"', "*../.../..*"),
        ("2 3 2\n* * *\n2 3 2", ".../***/..."),
        ("0,0;0,0;1,0\n0,0;0,0;0,0", "..*/..."),
        ('"0,0","0,0","1,0"\n"0,0","0,0","0,0"', "..*/..."),
        ("array([[ 0,  1, -1],\n       [ 0,  1,  1]],\n      dtype=int8)", "..*/..."),
        ("| . | . | * |\n|-|-|-|\n| . | . | . |", "..*/..."),
        (":zero::one:||:bomb:||\n:zero::one:||:one:||", "..*/..."),
        ("11 11\n*1 1*", "...../*...*"),
        ("8x1x2\n1FF10000", ".**....."),
        ("3x2x1/HHM/HHH", "..*/..."),
        ("1 9", ".*"),
        ("2x1\n0,1\n1,0", "*."),
        ("2x2\n0,1\n1,0", ".*/*."),
        ("0,0,1\n1,0,0\n2,1,0", ".*/../*."),
        ("A,B,C,D,E\n0,0,1,0,0", "..*.."),
        ("A,B,C\n.,.,*\n.,.,.", "..*/..."),
        ('"","V1","V2"\n"1",0,1', ".*"),
        (",0\n0,1\n1,0", "*/."),
        (",0,1\n0,2,2\n1,*,*\n2,*,3", "../**/*."),
        (" 0  1  2\n 0  0  1", "..*"),
        ("0,0\n1,1\n2,*\n3,*\n4,*\n*,*", "../../.*/.*/.*/**"),
        ("1,1\n2,*\n3,*\n3,*\n2,*", "../.*/.*/.*/.*"),
        ("2x3\n*1\n11\n  ", "*./../.."),
        ("0,.,*\n1,.,.", ".*/.."),
        ("[[0.]\n [1.]]", "./*"),
        ("[0, 0, 1]\n[0, 0, 0]", "..*/..."),
        ("[[0,1],[0,0]]", ".*/.."),
        ('["   ","   ","   "]', ".../.../..."),
        ('["  1*", "  11"]', "...*/...."),
        ("# 2024\n..*..\n.....", "..*../....."),
        ("# 2024\n..*.\n....", "..*./...."),
        ("# Start here, 10 mines\n..*", "..*"),
        ("# Board: ..*\n.*.", ".*."),
        ("3x1\n# ..*\n.*.", ".*."),
        ("row,0,1,2\n0,0,0,1\n1,0,0,0", "..*/..."),
        ("A table\n\n| Col A | Col B |\n|---|---|\n| . | `*` |\n", ".*"),
        ("| | **1** | **2** |\n|-|-|-|\n| **1** | . | * |", ".*"),
        ("?b=32&m=h0", "*../.*."),
        ("https://example.org/#/game/zini-explorer?m=H0&b=0302", "*../.*."),
        ("[1] My board\n..*", "..*"),
        ("1:made up\n..*", "..*"),
        ("https://example.org/mines.html#3x1:u8\n.....*", ".....*"),
    ],
)
def test_examples(data, rows):
    assert read_board(data).layout == Layout.from_text(rows)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("[[0,0,1],[0,0", "cut off"),
        ("[[null,0],[0,1]]", "'null' is not a cell"),
        ("[0,0,1,0]", "flat list"),
        ("    1*2\n    12*\n     11", "as 3x3 with an indentation of 4"),
        ("#DIV/0!,0,1\n0,0,0\n0,0,0", "line 1: .*damaged row"),
        ("Board: ...\n121\n*2*", "line 1: .*damaged row"),
        ('".","*","."\n".",".","."\n"#",".","#"', "line 3: .*damaged row"),
        ("# ..*\n...", "line 1: .*damaged row"),
        ('{"start": [0, 0]}', "holds no grid"),
        ('{"a": ["*."], "b": [[0, 1]]}', r"a grid under each of \['a', 'b'\]"),
        ("Only a title", "no grid"),
        ("4x4t4:0,16,u0200", "tiling t4"),
        (b"\x89PNG\r\n\x1a\n\0\0", "pictures are not read"),
        (b"PK\3\4\x14\0", "save the sheet as CSV"),
        (b"..*\n\x85", "line 2: .*UTF-8"),
        ("?b=32&m=h", "has 2 digits after m=, but this has 1"),
        ("?b=32&m=h1", "past the board's end"),
        ("?b=32&m=hz", "'z'"),
        ("?b=329&m=h0", "b=329"),
        ("https://example.org/mines.html#top", "no Tatham ID"),
        ("['.', '.', '*', '.']", "flat list"),
        ("../\n/..", "line 2: this row has 0 cells"),
        ("[[0,1],[]]", "0 cells"),
        ("..\n\N{BOMB}.", "line 2: '\N{BOMB}' is not a cell"),
        ("01\n0\N{BULLET}", "line 2: '\N{BULLET}' is not a cell"),
        (",0,1,2\n0,0,1,\n1,0,0,", "line "),
        (",0,1\n0,0,1\n1,0,0\n2,,", "line "),
        ("[[0 0 ... 0 1]]", "'...' is not a cell"),
        ("0.5 1.0\n0.0 0.0", "line 1: '0.5' is not a cell"),
        ("-1 1\n1 2", r"line 2: the cell at \(1,1\) says 2"),
        (",0,1\n0,0,1\n1,0,0\n2,0,0\n4,0,0", "line "),
        ("Mine board,,\n,,\n,,*", "a gap beside a note"),
        ("3x3x1/..*/...", "line 1: '3x3x1' says a height of 3, not 2"),
        ("3x1x2\nFHH", "marks 1 of 2"),
        ("3x1x1\nF0H", "says 0"),
        ("#F1\n011", "line 1: .*damaged row"),
        (printed([".."]) + "\n" + printed([".."]), "line 6: a second board"),
        ("mines.html#3x1:u8\nmines.html#3x1:u2", "line 2: a second board"),
        ("https://example.org/mines.html#9x9n10%2312345", "a seed"),
    ],
)
def test_the_cause_is_named(data, message):
    with pytest.raises(FormatError, match=message):
        read_board(data)


@pytest.mark.parametrize(
    "form",
    [
        lambda code: "https://example.org/puzzles/js/mines.html#" + code,
        lambda code: (
            "<example.org/mines.html#" + code.replace(":", "%3A").replace(",", "%2C") + ">"
        ),
        lambda code: f"Try this\n[a board](http://example.org/mines.html#{code})\n",
        lambda code: code.removeprefix("9x"),
    ],
)
def test_links_and_short_sizes(form):
    layout = Layout(9, 9, [(0, 0), (3, 5)])
    board = read_board(form(write_board(layout, "tatham", (7, 8))))
    assert (board.layout, board.start) == (layout, (7, 8))


@pytest.mark.parametrize(("preset", "width", "height"), [(1, 9, 9), (2, 16, 16), (3, 30, 16)])
def test_the_presets_of_a_zini_link(preset, width, height):
    digits = "g4".ljust(-(-width * height // 5), "0")
    assert read_board(f"?b={preset}&m={digits}").layout == Layout(width, height, [(0, 0), (7, 0)])


@pytest.mark.parametrize("format", ["tatham", "link"])
@pytest.mark.parametrize("line_end", ["\n", " \r\n  "])
def test_a_share_code_may_be_wrapped_anywhere(format, line_end):
    board = BoardFile(Layout(16, 16, [(x, x) for x in range(16)]), (7, 8))
    code = write_board(board.layout, format, board.start)
    for width in range(3, len(code)):
        wrapped = line_end.join(textwrap.wrap(code, width, break_on_hyphens=False))
        assert list(read_boards(wrapped)) == [board]


def test_lost_games():
    assert read_position("4x3x2\n01?H\n012H\n001?") == View.from_text("01HH/012H/001H", 2)
    assert read_position(printed(["@2X", "*##"]), 2) == View.from_text("*2F/HHH", 2)


def test_a_stranger_in_a_position_is_named():
    with pytest.raises(FormatError, match="line 2: '\N{BLACK SQUARE}' is not a cell"):
        read_position("1h\nh\N{BLACK SQUARE}", 1)


def test_a_count_is_needed_and_must_agree():
    with pytest.raises(FormatError, match="--mines"):
        read_position("1HH/HHH")
    with pytest.raises(InvalidArgumentError, match="not True"):
        read_position("1HH/HHH", True)
    with pytest.raises(FormatError, match="line 1: '3x2x2' says a total of 2, not 1"):
        read_position("3x2x2\n1HH/HHH", 1)


def test_dots_are_hidden_where_zeros_are_written_and_nothing_else_hides():
    assert read_position("01../01F.", 2) == View.from_text("01HH/01FH", 2)
    assert read_position("0.1H/..1H", 1) == View.from_text("001H/001H", 1)
    assert read_position(".1F/.11", 1) == View.from_text("01F/011", 1)


@pytest.mark.parametrize("symbol", ["X", "-2", "-1", ".", "*", "9", "U", "_", "None", " "])
def test_the_caller_says_which_symbol_hides(symbol):
    data = text([[symbol] * 3, [symbol, 2, symbol], [1, symbol, symbol]], ",")
    assert read_position(data, 3, hidden=symbol) == View.from_text("HHH/H2H/1HH", 3)
    if symbol not in (" ", "None"):
        with pytest.raises(FormatError, match=f"--hidden '?{re.escape(symbol)}"):
            read_position(data, 3)


def test_an_error_far_down_a_tall_grid_has_its_line():
    with pytest.raises(FormatError, match="line 30001: 'J' is not a cell"):
        read_board("*,.\n" * 30_000 + "J,.")
