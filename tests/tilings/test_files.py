"""Tilings in text, JSON, share codes and saves, and in the commands."""

import json
import re
import shlex
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper_core import FormatError, Layout, View, fixed_game, formats, load_tiling, new_game
from minesweeper_core.formats.files import kind_of
from minesweeper_core.puzzles import Puzzle
from tests.oracles import clues_of
from tests.players import safe_cells, view_of
from tests.tilings.boards import Tangle, graph_of, scattered, tilings

HEX, TRIANGLE = load_tiling("hex"), load_tiling("triangle")
BOARD = Layout.from_text("*../..*", tiling=HEX)
SAMPLES = Path(__file__).parents[1] / "formats" / "samples"


@settings(max_examples=80)
@given(tilings(6, 5), st.randoms(use_true_random=True))
def test_what_is_written_is_read_back(board, rng):
    width, height, tiling = board
    layout = scattered(*board, rng.randrange(width * height), rng)
    told = {} if tiling.built_in else {"tiling": tiling}
    start, mines = safe_cells(layout)[0], len(layout.mines)
    for format in "text", "json", "tatham":
        text = formats.write_board(layout, format, start)
        assert (
            list(formats.read_boards(f"{text}\n{text}\n", **told))
            == [formats.BoardFile(layout, start)] * 2
        )
    size = width, height, graph_of(layout.spec)
    clues = clues_of(layout.mines, safe_cells(layout)[1:], *size)
    puzzle = Puzzle(width, height, clues, mines, tiling=tiling)
    for format in "text", "json":
        assert formats.read_puzzle(formats.write_puzzle(puzzle, format), **told) == puzzle
    view = view_of(size, mines, clues, tiling=tiling)
    assert formats.read_position(json.dumps(formats.as_json(view)), **told) == view


@pytest.mark.parametrize(
    "text",
    [
        "# tiling hex\n*..\n..*",
        "\ufeff# Tiling: HEX\r\n*..\r\n..*\r\n",
        "*..\n..*\ntiling = hex",
        "Mines: 2, tiling: hex\n*../..*",
        '"# tiling hex",,\n*,1,1\n1,1,*',
        "tiling;hex;\n1;0;0\n0;0;1",
        "# tiling hex (for Ada)\n* . .\n. . *",
        "3x2@hex/2\n*..\n..*",
        '{"seed":"a, tiling b","tiling":\n"hex","rows":["*..","..*"]}',
        "3x2@hex:u84",
        "http://localhost/#board=3x2%40hex%3Au84",
    ],
)
def test_ways_to_name_a_tiling(text):
    assert formats.read_board(text.encode()).layout == BOARD


def test_a_text_that_names_none_is_on_the_given_tiling_or_else_on_squares():
    assert formats.read_board("*../..*", tiling="hex").layout == BOARD
    assert formats.read_board("Tiling the plane\n*../..*").layout == Layout.from_text("*../..*")


@pytest.mark.parametrize(
    ("text", "tiling", "words"),
    [
        ("# tiling hexx\n*..", None, "Did you mean 'hex'"),
        ("# tiling mine.py\n*..", None, "--tiling"),
        ("# tiling hex\n*..", "cairo", "'hex', not on cairo"),
        ("# tiling hex\n# tiling cairo\n*..", None, "'cairo', not on hex"),
        ("# tiling hex\n3x2:u84", None, "'square', not on hex"),
        (b"\3\2\0\1\0\0", "hex", "'square', not on hex"),
        ('{"tiling": 5, "rows": ["*.."]}', None, "a name or null"),
        ("# tiling hex\n*21\n12*", None, "says 2, but touches 1"),
        ("3x1@hex-torus:u8", None, "even height"),
        ("300x300@hex:u" + "0" * 22_500, None, "65,536"),
        ("3x2t4:0,6,u04", None, "t4"),
        ("3x2t1:0,7,u04", None, "7 cells"),
        ("# tiling hex\n# start 1,0\n*..\n\n# start 1,0\n..*", None, "board 1: name its tiling"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals(text, tiling, words):
    with pytest.raises(FormatError, match=words):
        list(formats.read_boards(text, tiling=tiling))


def test_a_file_may_mix_tilings_with_the_line_above_or_below_the_start():
    for text, names in [
        ("# start 1,0\n# tiling hex\n*..\n\n# start 1,0\n..*", ["hex", "square"]),
        ("# tiling hex\n# start 1,0\n*..\n\n# tiling cross\n# start 1,0\n..*", ["hex", "cross"]),
    ]:
        assert [board.layout.spec.tiling.name for board in formats.read_boards(text)] == names


def test_numbers_above_8_are_letters_or_themselves():
    view = View.from_text("HHHHH/H9ABH/HHHHH", 11, tiling=TRIANGLE)
    for rows in str(view), str(view).lower(), "H H H H H\nH 9 10 11 H\nH H H H H":
        assert kind_of(text := f"# tiling triangle\n{rows}") == "position"
        assert formats.read_position(text, 11) == view
    assert kind_of(text := "# tiling triangle\n.....\n..9..\n.....") == "puzzle"
    assert formats.read_puzzle(text).clues == {(2, 1): 9}
    assert formats.read_board("# tiling triangle\n*****\n**C**\n*****").layout.spec.mines == 14


def test_a_row_that_counts_up_is_never_dropped_as_labels_in_silence():
    with pytest.raises(FormatError, match="--size 6x2 or --size 6x1"):
        formats.read_position("# tiling torus\n1 2 3 4 5 6\nH H H H H H", 3)


@pytest.mark.parametrize("number", [1, 2, 3])
def test_tathams_tilings_have_his_neighbours(number):
    """His odd columns lie half a cell lower."""
    width, height, rng = 6, 5, Random(number)
    bits = [rng.random() < 0.3 and place != 13 for place in range(32)][:30] + [False] * 2
    digits = f"{int(''.join(str(int(bit)) for bit in bits), 2):08x}"
    board = formats.read_board(f"{width}x{height}t{number}n9:13,30,u{digits}")
    ours = (lambda x, y: (x, y)) if number == 1 else (lambda x, y: (y, x))
    assert board.start == ours(1, 2)
    for y in range(height):
        for x in range(width):
            near = [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
            if number > 1:
                near = [(i, j) for i, j in near if i == x or j != y + (-1 if x % 2 else 1)]
            if number != 2:
                near = [(i % width, j % height) for i, j in near]
            mines = sum(bits[j * width + i] for i, j in near if 0 <= i < width and 0 <= j < height)
            assert board.layout.adjacent(*ours(x, y)) == mines


def test_a_format_that_cannot_hold_a_tiling_refuses_it():
    writers = [
        lambda f=f: formats.write_board(BOARD, f) for f in ("mbf", "mbf-hex", "link", "discord")
    ]
    writers.append(lambda: formats.write_puzzle(Puzzle(2, 1, {}, tiling=HEX), "link"))
    writers.append(lambda: formats.write_replay(formats.Replay(BOARD, [])))
    for write in writers:
        with pytest.raises(FormatError, match="only squares, not the tiling hex"):
            write()


def test_a_save_names_a_built_in_and_holds_any_other_whole():
    records = [
        json.loads(formats.dump_game(new_game(3, 2, 1, tiling=t)))
        for t in ("square", HEX, Tangle(1, 2))
    ]
    assert [record["version"] for record in records] == [1, 3, 3]
    assert ("tiling" in records[0], records[1]["tiling"]) == (False, "hex")
    assert len(records[2]["tiling"]["neighbours"]) == 6


def test_the_samples_of_version_3_open():
    hexagons = formats.load_game((SAMPLES / "v3-hex.json").read_bytes())
    assert (hexagons.spec.tiling, str(hexagons.view()).split()) == (HEX, ["F1H", "HHH"])
    ring = formats.load_game((SAMPLES / "v3-whole.json").read_bytes())
    assert (ring.spec.tiling.name, str(ring.view())) == ("ring.py", "H101")
    assert ring.spec.outline(3, 0) == ((0, 0), (0, -1.5), (1, 0))


@pytest.mark.parametrize(
    "change",
    [
        {"name": 5},
        {"name": "square"},
        {"neighbours": ["1", "0 2", "1 3", "2 0"]},
        {"neighbours": ["1", "0"]},
        {"neighbours": ["1 9", "0", "3", "2 -1"]},
        {"neighbours": [1, 0, 3, 2]},
        {"outlines": ["0 0 1 1"] * 4},
        {"outlines": ["0 0 1 1 nan 0"] * 4},
        {"outlines": []},
        "basket",
        None,
    ],
    ids=str,
)
def test_an_edited_tiling_is_refused(change):
    record = json.loads((SAMPLES / "v3-whole.json").read_bytes())
    record["tiling"] = record["tiling"] | change if isinstance(change, dict) else change
    with pytest.raises(FormatError, match="edited"):
        formats.load_game(json.dumps(record))


ROOK = """
from minesweeper_core import hookimpl
@hookimpl
def find_neighbours(x, y):
    return [cell for d in (-2, -1, 1, 2) for cell in ((x + d, y), (x, y + d))]
"""


@pytest.fixture
def rook(tmp_path):
    (file := tmp_path / "rook.py").write_text(ROOK)
    return file


def test_the_commands_take_a_name_or_a_file(run, rook):
    for tiling, name in ("triangle", "triangle"), (rook, "rook.py"):
        flags = "--tiling", tiling
        board = run("generate", *flags, "--policy", "no-guess", "--format", "tatham").out.strip()
        assert board.startswith(f"9x9@{name}:4,4,m")
        printed = run("inspect", board, *flags).out
        assert re.search(f"9x9@{name}/10.*\n.*(easy|medium)", printed)
        again = json.loads(run("inspect", "-", *flags, "--json", stdin=printed).out)
        assert again["rows"] == json.loads(run("inspect", board, *flags, "--json").out)["rows"]
        assert run("analyze", board, *flags).out.startswith(f"# tiling {name}\n")
        puzzle = run("puzzles", *flags, "--width", 5, "--height", 5).out
        assert "One solution" in run("solve", "-", *flags, stdin=puzzle).out
        for command in ("survey", "--count", 3), ("arena", "--games", 3):
            assert json.loads(run(*command, *flags, "--json").out)["tiling"] == name
            assert run(*command, *flags).out.startswith(f"9x9@{name}/10")


def test_a_tilings_file_goes_to_workers(run, rook):
    command = "generate", "--tiling", rook, "--seed", 1, "--count", 4, "--json", "--figures"
    assert run(*command, "--jobs", 2).out == run(*command).out != ""


def test_check_and_list(run, rook):
    assert run("check", "--tiling", rook).status == 0
    checked = json.loads(run("check", "spread", "--tiling", rook, "--mines", 9, "--json").out)
    assert [(one.get("policy"), one["ok"]) for one in checked] == [(None, True), ("spread", True)]
    rook.write_text(rook.read_text().replace("-2, ", ""))
    result = run("check", "--tiling", rook)
    assert (result.status, "not the other way round" in result.out) == (1, True)
    assert "penrose" in [record["name"] for record in json.loads(run("tilings", "--json").out)]
    assert "Penrose's" in run("tilings").out


def test_analyze_reads_a_save(run, tmp_path):
    game = fixed_game(BOARD, opened=[(0, 1)])
    (file := tmp_path / "game.json").write_text(formats.dump_game(game))
    assert json.loads(run("analyze", file, "--json").out)["probabilities"][0] == [
        1 / 3,
        1 / 3,
        1 / 2,
    ]


def test_the_example_in_the_docs(run, tmp_path, monkeypatch):
    page = (Path(__file__).parents[2] / "docs" / "tilings.md").read_text("utf-8")
    monkeypatch.chdir(tmp_path)
    Path("rook.py").write_text(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1])
    sessions = re.findall(r"\$ minesweeper (.*)\n(.*\n)", page)
    assert len(sessions) == 2
    for command, shown in sessions:
        assert run(*command.split()).out == shown


def test_line_mode_draws_the_rows_as_they_lie_and_lists_neighbours(run):
    hexagons = run("play", "--board", "*../..*", "--tiling", "hex", stdin="r 1 0\nnear 0 1").out
    assert "0 | # 1 #\n1 |  # # #\n" in hexagons
    assert "The neighbours of (0,1): (0,0) (1,0) (1,1)" in hexagons
    triangles = run("play", "--board", "*../..*", "--tiling", "triangle", stdin="r 1 0").out
    assert "0 |/#\\2/#\\\n1 |\\#/#\\#/\n" in triangles


def test_the_command_at_the_end_deals_the_game_again(run, rook):
    for tiling in "hex", rook:
        moves = "".join(f"r {x} {y}\n" for x in range(4) for y in range(4))
        size = "--width", 4, "--height", 4, "--mines", 9
        first = run("play", *size, "--tiling", tiling, stdin=moves).out
        words = shlex.split(re.search("Deal it again: minesweeper (.*)", first)[1])
        codes = [
            re.search("Share code: (.*)", out)[1] for out in (first, run(*words, stdin=moves).out)
        ]
        assert codes[0] == codes[1]
        assert "Link:" not in first
    assert json.loads(run("review", 1, "--json").out)["tiling"] == "hex"


def test_the_terminal_sends_other_shapes_to_the_page_and_keeps_nothing(run, home):
    result = run("play", "--tiling", "penrose", "--name", "mine")
    assert (result.status, bool(re.search("penrose.*minesweeper web", result.err))) == (2, True)
    assert "mine" not in run("saves").out.split()


def test_the_analysers_address_holds_a_tiling():
    view = View.from_text("HHHHH/HHAHH/HHHHH", 11, tiling=TRIANGLE)
    assert formats.read_position("#analyze=5x3x11@triangle/HHHHH/HHAHH/HHHHH") == view
    for size in "5x3x11@triangle", "5x3@triangle/11":
        assert formats.read_position(f"{size}\nHHHHH\nHHAHH\nHHHHH") == view
