"""Random boards and positions, written in each way that people write them."""

import json
import re
import textwrap

import pytest
from hypothesis import given, settings

from minesweeper_core import FormatError, InvalidArgumentError, Layout, View
from minesweeper_core.formats import BoardFile, read_board, read_boards, read_position, write_board
from tests.oracles import layouts

pytestmark = pytest.mark.filterwarnings("error")


def cells(layout, mine, zero=None, safe=None):
    """Rows of cells. A safe one is `safe`, or else its number, with `zero` for 0."""

    def cell(x, y):
        if (x, y) in layout.mines:
            return mine
        count = sum(abs(x - i) <= 1 and abs(y - j) <= 1 for i, j in layout.mines)
        return safe if safe is not None else count or (0 if zero is None else zero)

    return [[cell(x, y) for x in range(layout.width)] for y in range(layout.height)]


def text(rows, separator="", form="{}"):
    return "".join(separator.join(map(form.format, row)) + "\n" for row in rows)


def bits(layout):
    return cells(layout, 1, safe=0)


def header(rows, first=0):
    return [range(first, first + len(rows[0])), *rows]


def axes(rows, first=0):
    top, *rest = header(rows, first)
    return [["", *top], *([y, *row] for y, row in enumerate(rest, first))]


def size(layout):
    return f"{layout.width}x{layout.height}x{layout.spec.mines}\n"


def printed(rows):
    top = "  | " + " ".join(str(x) for x in range(len(rows[0])))
    lines = (f"{y} | " + " ".join(map(str, row)) for y, row in enumerate(rows))
    return "\n".join([top, "--+" + "--" * len(rows[0]), *lines])


def markdown(rows):
    top, *rest = (f"| {' | '.join(map(str, row))} |" for row in rows)
    return "\n".join([top, "|:-:" * len(rows[0]) + "|", *rest])


WAYS = {
    "symbols": lambda b: text(cells(b, "*", safe=".")),
    "numbers": lambda b: text(cells(b, "*")),
    "quoted csv": lambda b: text(cells(b, "*", safe="."), ",", '"{}"'),
    "Markdown": lambda b: markdown(axes(bits(b))),
    "Markdown, no index": lambda b: markdown(header(bits(b))),
    "Markdown, an empty header": lambda b: markdown([[""] * b.width, *cells(b, r"\*", "")]),
    "Markdown, a row for a header": lambda b: markdown(cells(b, "*", safe=".")),
    "Discord": lambda b: write_board(b, "discord"),
    "blanks for zeros": lambda b: text(cells(b, "*", " ")),
    "blanks for zeros, set apart": lambda b: text(cells(b, "*", " "), " "),
    "blanks, under a size": lambda b: size(b) + text(cells(b, "*", " ")),
    "spreadsheet, blanks for zeros": lambda b: text(cells(b, "*", ""), ";"),
    "spreadsheet, only the mines": lambda b: text(cells(b, "*", safe=""), ","),
    "spreadsheet, only ones": lambda b: text(cells(b, 1, safe=""), "\t"),
    "csv": lambda b: text(bits(b), ","),
    "csv, under a size": lambda b: size(b) + text(bits(b), ","),
    "to_csv": lambda b: text(axes(bits(b)), ","),
    "to_csv, no index": lambda b: text(header(bits(b)), ","),
    "to_csv, no index, of symbols": lambda b: text(header(cells(b, "*", safe=".")), ","),
    "to_csv of floats": lambda b: text(axes(cells(b, 1.0, safe=0.0)), ","),
    "to_csv of floats, no index": lambda b: text(header(cells(b, 1.0, safe=0.0)), ","),
    "to_csv of bools": lambda b: text(axes(cells(b, True, safe=False)), ","),
    "to_csv of -1": lambda b: text(axes(cells(b, -1)), ","),
    "to_csv of named columns": lambda b: text(
        [["", *(f"col{x}" for x in range(b.width))], *axes(cells(b, "*", safe="."))[1:]], ","
    ),
    "to_csv, named index": lambda b: "y" + text(axes(bits(b)), ","),
    "to_csv, blanks for zeros": lambda b: text(axes(cells(b, "*", "")), ","),
    "a printed frame of bools, no index": lambda b: text(
        header(cells(b, True, safe=False)), " ", "{!s:>5}"
    ),
    "a printed frame": lambda b: text(axes(bits(b)), " ", "{:>2}"),
    "axes from 1, quoted": lambda b: text(axes(cells(b, "*"), 1), ",", '"{}"'),
    "savetxt": lambda b: text(bits(b), " ", "{:.18e}"),
    "savetxt of -1": lambda b: text(cells(b, -1), ",", "{:.18e}"),
    "decimal commas": lambda b: text(bits(b), ";", "{},0"),
    "decimal commas, quoted": lambda b: text(bits(b), ",", '"{},0"'),
    "decimal commas, quoted twice": lambda b: text(
        [[row.replace('"', '""')] for row in WAYS["decimal commas, quoted"](b).split()], "", '"{}"'
    ),
    "to_csv, decimal commas": lambda b: text(axes(cells(b, "1,0", safe="0,0")), ";"),
    "-1": lambda b: text(cells(b, -1), " ", "{:2}"),
    "9": lambda b: size(b) + text(cells(b, 9)),
    "9, set apart": lambda b: text(cells(b, 9), " "),
    "nested lists": lambda b: repr(bits(b)),
    "indented JSON": lambda b: json.dumps(cells(b, True, safe=False), indent=2),
    "lists of symbols": lambda b: "board = " + repr(cells(b, "*", " ")),
    "a list of strings": lambda b: json.dumps(str(b).split()),
    "numpy's str": lambda b: "[[" + text(bits(b), " ", "{}.")[:-1].replace("\n", "]\n [") + "]]",
    "numpy's repr": lambda b: f"array({cells(b, -1)}, dtype=int8)".replace("], ", "],\n   "),
    ".mine with M": lambda b: size(b) + text(cells(b, "M", safe="H")),
    ".mine with F": lambda b: size(b) + text(cells(b, "F")),
    "as we print it": lambda b: printed(cells(b, "*", ".")),
}


def margins(layout):
    """The sides that have zeros, if all zeros lie around a full block of other cells."""
    rows = cells(layout, "*")
    filled = [(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell]
    xs, ys = zip(*filled, strict=True)
    if len(filled) != (max(xs) - min(xs) + 1) * (max(ys) - min(ys) + 1):
        return set()
    gaps = min(xs), layout.width - 1 - max(xs), min(ys), layout.height - 1 - max(ys)
    return {side for side, gap in zip(("left", "right", "top", "bottom"), gaps, strict=True) if gap}


def looks_padded(layout):
    sides = margins(layout)
    return sides and (sides <= {"left", "right"} or sides <= {"top", "bottom"})


def looks_padded_or_indented(layout):
    return looks_padded(layout) or not any(row[0] for row in cells(layout, "*"))


# The texts that could be another board, and the words of the error or warning that must say so.
AMBIGUOUS = {
    "blanks for zeros": (looks_padded_or_indented, "zeros or padding"),
    "blanks for zeros, set apart": (looks_padded_or_indented, "zeros or padding"),
    "spreadsheet, blanks for zeros": (
        lambda b: looks_padded(b) or margins(b) >= {"top", "left"},
        "zeros or padding",
    ),
    "csv": (lambda b: bits(b)[0] == [0, 1] and b.height > 1, "if it is a header"),
    "to_csv, no index": (lambda b: b.width == 2, "if it is a header"),
    "Markdown, no index": (lambda b: b.width == 2, "if it is a header"),
}
BOARDS = layouts(max_width=9, max_height=6).filter(lambda b: b.width > 1 and b.mines)


@pytest.mark.parametrize("way", WAYS)
@settings(max_examples=25)
@given(BOARDS)
def test_the_same_board_or_the_cause(way, layout):
    data = WAYS[way](layout)
    is_ambiguous, cause = AMBIGUOUS.get(way, (None, None))
    if re.match(r"2 2\n", data) and layout.height == 3:
        is_ambiguous, cause = bool, "a row or a header"  # It may be `ROWS COLS` too.
    try:
        assert read_board(data).layout == layout
        problem = None
    except (FormatError, UserWarning) as error:
        problem = str(error)
    if problem:
        assert is_ambiguous, problem
        assert is_ambiguous(layout), problem
        assert re.search(cause, problem)


@pytest.mark.parametrize(
    ("data", "rows", "other_reading"),
    [
        ("  1*1\n  222\n  1*1", ".*./.../.*.", "size 5x3"),
        ("1*\n11\n  \n", ".*/..", "size 2x3"),
        (",,\n,1,1\n,1,*", "../.*", "size 3x3"),
        ("   \n 11\n 1*", ".../.../..*", "remove any padding"),
        ("0,1\n1,0", ".*/*.", "size 2x1"),
        ("2 3 2\n* * *\n2 3 2", ".../***/...", "if it is the size"),
    ],
)
def test_a_second_reading_is_named_in_a_warning(data, rows, other_reading):
    with pytest.warns(UserWarning, match=f"line 1: .*{other_reading}") as warnings:
        assert read_board(data).layout == Layout.from_text(rows)
    assert len(warnings) == 1


@pytest.mark.parametrize(
    ("data", "rows"),
    [
        ("*1  \n11  \n    ", "*.../..../...."),
        ("*1  /11  /    ", "*.../..../...."),
        ('"*1  "\n"11  "\n"    "', "*.../..../...."),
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
        ("0\n0.0\n1.0", "./*"),
        ("  0\n0.0\n1.0", "./*"),
        ("1\nTrue\nFalse", "*/."),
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
        ("# 2024\n01*1\n0111", "..*./...."),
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
        ("[[null,0],[0,1]]", "'null' is not one cell"),
        ("[0,0,1,0]", "flat list"),
        ("    1*2\n    12*\n     11", "line 1: .*zeros or padding, such as indentation"),
        ("#DIV/0!,0,1\n0,0,0", "line 1: .*damaged row"),
        ("Board: ...\n121\n*2*", "line 1: .*damaged row"),
        ('".","*","."\n".",".","."\n"#",".","#"', "line 3: '#'"),
        ("# ..*\n...", "line 1: '#' starts a comment, but"),
        ('{"start": [0, 0]}', "lacks the key 'rows'"),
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
        (",0,1,2\n0,0,1,\n1,0,0,", "line 1: .*labels for 3 columns, but cells for 2"),
        ("A,B,C\n,.,*\n,.,.", "line 1: .*labels for 3 columns, but cells for 2"),
        (",0,1\n0,0,1\n1,0,0\n2,,", "line 2: .*labels for 3 rows, but cells for 2"),
        ("[[0 0 ... 0 1]]", "'...' is not one cell"),
        ("0.5 1.0\n0.0 0.0", "line 1: '0.5' is not one cell"),
        ("-1 1\n1 2", r"line 2: the cell at \(1,1\) says 2"),
        (",0,1\n0,0,1\n1,0,0\n2,0,0\n4,0,0", "line 5: this is row 4, but 3 is due"),
        ("Mine board,,\n,,\n,,*", "line 2: .*gap under the title"),
        ("3x3x1/..*/...", "line 1: the header says '3x3x1'"),
        ("3x1x2\nFHH", "marks 1 of 2"),
        ("3x1x1\nF0H", "says 0"),
        ("#F1\n011", "line 1: '#'"),
        (printed([".."]) + "\n" + printed([".."]), "line 5: a second board"),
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


def opened(layout, hidden, zero):
    """A position with the zeros and their neighbours open."""
    rows = cells(layout, "*")

    def shown(x, y):
        is_open = any(0 in row[max(x - 1, 0) : x + 2] for row in rows[max(y - 1, 0) : y + 2])
        return (rows[y][x] or zero) if is_open else hidden

    return [[shown(x, y) for x in range(layout.width)] for y in range(layout.height)]


POSITIONS = {
    "H": lambda b: text(opened(b, "H", 0)),
    "csv": lambda b: text(opened(b, "H", 0), ","),
    "Markdown": lambda b: markdown(axes(opened(b, "H", ""))),
    "?": lambda b: size(b) + text(opened(b, "?", 0)),
    "dots": lambda b: text(opened(b, "H", ".")),
    "blanks": lambda b: size(b) + text(opened(b, "H", " ")),
    "slashes": lambda b: text(opened(b, "h", 0)).replace("\n", "/"),
    "#": lambda b: text(opened(b, "#", "."), " "),
    "one line": lambda b: (size(b) + text(opened(b, "?", 0))).replace("\n", "/"),
    "to_csv": lambda b: text(axes(opened(b, "H", 0)), ","),
    "lists": lambda b: repr(opened(b, "?", 0)),
    "as we print it": lambda b: printed(opened(b, "#", ".")) + "\nMines left 3, moves 1",
}


@pytest.mark.parametrize("way", POSITIONS)
@settings(max_examples=20)
@given(BOARDS)
def test_the_same_position(way, layout):
    view = View.from_text(text(opened(layout, "H", 0)), layout.spec.mines)
    assert read_position(POSITIONS[way](layout), layout.spec.mines) == view


@pytest.mark.parametrize("data", ["  1HH\n 12HH\n 1HHH", "     \n 111 \n 1H1 \n 111 \n     "])
def test_the_margin_of_a_position_is_zeros_with_a_warning(data):
    with pytest.warns(UserWarning, match="line 1: .*read as zeros"):
        assert read_position(data, 1) == View.from_text(data.replace(" ", "0"), 1)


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
    with pytest.raises(FormatError, match="line 1: the header says 2 mines, not 1"):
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
    with pytest.raises(FormatError, match="line 30001: 'ab' is not one cell"):
        read_board("*,.\n" * 30_000 + "ab,.")
