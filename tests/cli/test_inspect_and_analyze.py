import json
import re

import pytest

from tests.players import deal


@pytest.fixture
def five(run, tmp_path):
    run("generate", "--count", 5, "--seed", "s", "--output", tmp_path / "five")
    return tmp_path / "five"


def test_a_set_is_a_table_of_what_each_board_gives_alone(run, five):
    alone = [json.loads(run("inspect", five, "--index", i, "--json").out) for i in range(5)]
    assert alone[3]["rows"] == str(deal(9, 9, 10, (4, 4), seed="s/3")).split()
    lines = run("inspect", five, "--json").out.splitlines()
    assert list(map(json.loads, lines)) == [{"index": i} | one for i, one in enumerate(alone)]
    rows = [line.split() for line in run("inspect", five).out.splitlines()]
    figures = [[str(one[key]) for key in ("three_bv", "openings", "grade")] for one in alone]
    assert [row[3:] for row in rows[1:6]] == figures
    assert rows[6][:2] == ["total", str(sum(one["three_bv"] for one in alone))]


def test_one_of_a_set_must_be_picked(run, five):
    assert "--index N" in run("analyze", five).err
    assert "the last is 4" in run("analyze", five, "--index", 5).err
    second = five.read_text().split("\n\n")[1]
    assert run("analyze", five, "--index", 1).out == run("analyze", second).out != ""


@pytest.mark.parametrize(
    "command", [["inspect"], ["inspect", "--index=1"], ["analyze", "--index=1"]]
)
@pytest.mark.parametrize(("name", "start"), [("a.svg", b"<svg"), ("a.PNG", b"\x89PNG")])
def test_pictures(run, five, tmp_path, command, name, start):
    assert run(*command, five, "--output", tmp_path / name).out == run(*command, five).out
    assert (tmp_path / name).read_bytes().startswith(start)
    assert ".svg or .png" in run(*command, five, "--output", tmp_path / "a.gif").err


def test_analyze_takes_a_save_by_name_or_file_and_the_grid_that_play_printed(run, home):
    played = run("play", "--seed", 1, "--name", "g", stdin="r 0 0\nf 8 8\nf 8 7\n").out
    grid = played[played.rindex("  | 0") :]
    assert "--mines" in run("analyze", grid).err
    expected = run("analyze", grid, "--mines", 10, "--json").out
    assert json.loads(expected)["hint"]
    assert run("analyze", "g", "--json").out == expected
    assert run("analyze", home / "g.json", "--json").out == expected
    piped = run("analyze", "-", stdin=(home / "g.json").read_bytes())
    assert (piped.status, "Hint" in piped.out) == (0, True)
    assert "has 10 mines, not 9" in run("analyze", "g", "--mines", 9).err


def test_analyze_reads_its_own_output_and_a_position_as_an_argument(run):
    out = run("analyze", "1HH/HHH", "--mines", 2).out
    assert "1  33%  50%" in out
    assert run("analyze", out, "--mines", 2).out == out


def test_a_position_with_every_mine_flagged_is_a_board_when_clicked(run):
    assert "Safe: (2,0)" in run("analyze", "3x1x1\n1FH").out
    assert "Mines: (1,0)" in run("analyze", "3x1x1\n1FH", "--click", "2,0").out
    assert "this is a position" in run("analyze", "3x1x1\n1HH", "--click", "2,0").err


@pytest.mark.parametrize("mines", [1, 235])
def test_odds_are_never_certain_without_a_proof(run, mines):
    out = run("analyze", f"59x4x{mines}\n" + ("H" * 59 + "\n") * 4).out
    assert set(re.findall(r"\S+%", out)) == {"<1%" if mines == 1 else ">99%"}


@pytest.mark.parametrize("symbol", [".", "X", "-2", ""])
def test_a_puzzle_is_analysed_as_the_position_that_it_is(run, symbol):
    grid = "2,H,H,H/H,H,2,H/H,2,H,H/H,H,H,1"
    expected = run("analyze", grid, "--mines", 4, "--json").out
    assert run("analyze", grid.replace("H", symbol), "--mines", 4, "--json").out == expected != ""
    played = run("play", "--position", grid.replace("H", symbol), "--mines", 4, stdin="")
    assert "0 | 2 # # #" in played.out


def test_a_known_mine_does_not_end_the_game(run):
    position = ["..1xx/..1*x/112xx/xxxxx", "--mines", 4]
    assert "--hidden x" in run("analyze", *position).err
    found = json.loads(run("analyze", *position, "--hidden", "x", "--json").out)
    assert found["safe"] == [[3, 0], [3, 2], [2, 3]]
    assert found["hint"]["position"] in found["safe"]
    assert "1 | . . 1 F #" in run("play", "--position", *position, "--hidden", "x", stdin="").out


def test_known_mines_count_towards_the_total(run):
    assert json.loads(run("analyze", "*1H", "--mines", 1, "--json").out)["hint"]["x"] == 2
    assert "The game is over" in run("analyze", "*2H", "--mines", 2).out


def test_every_command_takes_a_size_and_symbols(run):
    position = ["analyze", "1,H,H/2,H,H/3,H,H", "--mines", 2, "--json"]
    assert "--size 3x3 or --size 2x3" in run(*position).err
    assert len(json.loads(run(*position, "--size", "2x3").out)["probabilities"][0]) == 2
    assert "as in 30x16" in run(*position, "--size", "2").err
    board = run("inspect", "0 1 x/0 1 1", "--symbol", "x=mine", "--json")
    assert json.loads(board.out)["rows"] == ["..*", "..."]
    assert "as in x=mine" in run("inspect", "0 1 x/0 1 1", "--symbol", "x").err
    flagged = ["[[0,1,10],[0,1,11]]", "--mines", 1, "--hidden", 10, "--symbol", "11=flag"]
    assert run("analyze", *flagged).out == run("analyze", "01H/01F", "--mines", 1).out != ""
    assert "One solution" in run("solve", "0,1,,1,", "--size", "5x1").out


def test_a_grid_that_is_no_board_may_be_a_position(run):
    assert "--hidden" in run("analyze", "1 -1/-1 -1", "--mines", 1).err
    assert run("analyze", "1UU/UUU", "--mines", 1, "--hidden", "U").status == 0


@pytest.mark.parametrize("top", ["HHJH", "Position: HHHH"])
def test_a_damaged_position_as_an_argument_is_not_taken_for_a_path(run, top):
    assert "line 1: " in run("analyze", f"{top}/HHHH/12HH/01HH", "--mines", 3).err
    assert "No such file" in run("analyze", "../old/h1.txt").err


@pytest.mark.parametrize(
    ("position", "cell", "verdict", "words"),
    [
        ("5x3x2/HHHHH/11211/00000", "2,0", "safe", "Why (2,0) is safe: "),
        ("5x3x2/HHHHH/11211/00000", "1,0", "mine", "Why (1,0) is a mine: "),
        ("2x2x1/HH/11", "0,0", "unknown", "Why (0,0) cannot be told: "),
    ],
)
def test_why(run, position, cell, verdict, words):
    proof = json.loads(run("analyze", position, "--why", cell, "--json").out)["why"]
    assert proof["verdict"] == verdict
    assert words + proof["text"] in run("analyze", position, "--why", cell).out
    assert "off the" in run("analyze", position, "--why", "9,9").err
    assert "--why takes a column and a row" in run("analyze", position, "--why", "x").err
