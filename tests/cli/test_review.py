import json

import pytest

from minesweeper_core import Layout, fixed_game
from minesweeper_core.formats import dump_game, read_replay
from tests.formats.replays.files import avf, evf, played, rawvf, script


@pytest.fixture
def file(tmp_path):
    def file(name, data):
        (path := tmp_path / name).parent.mkdir(exist_ok=True)
        path.write_bytes(data)
        return path

    return file


def record(result):
    assert (result.status, result.err) == (0, "")
    return json.loads(result.out)


def test_the_figures_and_the_moves_that_matter(run, file):
    path = file("game.avf", avf(script("..*..*..", "lc lr 0,0; lc lr 4,0; lc lr 7,0; lc lr 2,0")))
    assert run("review", path).out.splitlines() == [
        f"{path}: 8x1/2, played by Ann",
        "Lost after 0.300 s: 3BV 3 of 4, 10.00 3BV/s, efficiency 75%",
        "Clicks: 4 left, 0 right, 0 chords",
        "Board: 2 openings, 1 island, ZiNi 4",
        "",
        "move 2, at 0.1 s: a forced guess at (4,0), 20% risk; no cell was safer",
        "move 4, at 0.3 s: a blunder at (2,0), provably a mine; (3,0) was safe",
        "",
        "The chance of surviving the one guess was 80%.",
    ]


def test_a_needless_guess_names_a_safe_cell_and_counts_against_survival(run):
    game = script("..*..*..", "lc lr 0,0; lc lr 4,0; lc lr 3,0")
    out = run("review", "-", stdin=evf(game, 4)).out
    assert "move 3, at 0.2 s: a needless guess at (3,0), 50% risk; (6,0) was safe\n" in out
    assert out.endswith("The chance of surviving both guesses was 40%.\n")


def test_json(run, file):
    game = script("..*..*..", "lc lr 0,0; lc lr 0,0; rc rr 2,0; lc lr 4,0")
    found = record(run("review", "--json", file("a", rawvf(game))))
    expected = {"width": 8, "height": 1, "mines": 2, "result": "unfinished", "milliseconds": 300}
    expected |= {"three_bv": 4, "solved_three_bv": 2, "left": 3, "right": 1, "chords": 0}
    expected |= {"openings": 2, "islands": 1, "zini": 4, "efficiency": 0.5, "survival": 0.8}
    assert expected.items() <= found.items()
    assert found["moves"][1:] == [
        {"number": 3, "milliseconds": 300, "action": "reveal", "x": 4, "y": 0}
        | {"verdict": "forced_guess", "risk": 0.2, "least_risk": 0.2, "safest": [4, 0]}
    ]


def test_a_name_stays_text(run, file):
    path = file("a.avf", avf(script("..*", "lc lr 0,0", player=b"[b]A\x1b[2J")))
    assert "played by [b]A [2J\n" in run("review", path).out


def test_a_folder_gives_a_table_and_a_bad_file_stops_nothing(run, file):
    file("games/a.avf", avf(played(1))[:200])
    file("games/.hidden", b"")
    folder = file("games/b.evf", evf(played(1, slips=0), 3)).parent
    result = run("review", folder)
    heading, bad, good = result.out.splitlines()
    assert heading.split()[:3] == ["Game", "Board", "Result"]
    assert "a.avf" in bad
    assert "cut off" in bad
    assert good.split()[1:3] == ["8x8/10", "won"]
    assert (result.status, result.err) == (2, "error: 1 of the 2 could not be read\n")
    lines = run("review", "--json", folder / "a.avf", folder / "b.evf").out.splitlines()
    bad, good = map(json.loads, lines)
    assert ("cut off" in bad["error"], good["result"]) == (True, "won")


MOVES = "f 2 0\nr 0 0\nr 0 0\nr 3 0\nundo\nr 4 0\nf 5 0\nundo\nredo\nc 4 0\nr 7 0\n"


def test_a_game_of_ours_exports_and_reads_back_with_the_same_figures(run, tmp_path):
    run("play", "--board", "..*..*..", stdin=MOVES)
    ours = record(run("review", "--json", "--output", tmp_path / "out.rawvf"))
    assert (ours["result"], ours["chords"]) == ("won", 1)
    assert record(run("review", "--json", tmp_path / "out.rawvf")) == ours | {"undone": []}
    assert read_replay((tmp_path / "out.rawvf").read_bytes()).layout == Layout.from_text("..*..*..")


def test_a_game_by_its_id_and_a_save_by_its_name(run):
    run("play", "--board", "..*", stdin="r 0 0\n")
    run("play", "--board", "..*.", stdin="r 0 0\nr 2 0\n")
    run("play", "--board", "..*..", "--name", "later", stdin="r 0 0\n")
    widths = [record(run("review", "--json", *game))["width"] for game in ([1], [], ["later"])]
    assert widths == [3, 4, 5]


def test_a_save_without_click_times_shows_none(run, file):
    game = fixed_game(Layout.from_text("..*..*.."))
    game.reveal(0, 0)
    game.reveal(4, 0)
    out = run("review", file("save.json", dump_game(game).encode())).out
    assert "move 2: a forced guess" in out
    assert "3BV/s" not in out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["review"], "no games yet"),
        (["review", "7"], "7"),
        (["review", "missing.avf"], "cannot read 'missing.avf'"),
        (["review", "board.txt"], "no replay"),
        (["review", "a.rawvf", "--output", "a.avf"], "ends in .rawvf"),
        (["review", "a.rawvf", "--output", "./a.rawvf"], "overwrite"),
        (["review", "a.rawvf", "a.rawvf", "--output", "b.rawvf"], "one game"),
        (["replay", "a.rawvf"], "needs a terminal"),
    ],
)
def test_bad_input(run, file, monkeypatch, arguments, cause):
    file("board.txt", b"..*\n...\n")
    monkeypatch.chdir(file("a.rawvf", rawvf(played(1))).parent)
    result = run(*arguments)
    assert (result.status, result.out) == (2, "")
    assert cause in result.err


@pytest.mark.parametrize(
    "command", [["inspect"], ["analyze", "--click", "0,0"], ["play", "--board"]]
)
def test_other_commands_take_the_board_of_a_replay(run, file, command):
    path = file("a.avf", avf(script("..*..*..", "lc lr 0,0")))
    given, typed = (run(*command, board) for board in (path, "..*..*.."))
    assert given.status == 0
    assert given.out.splitlines()[1:] == typed.out.splitlines()[1:]  # `play` begins with a seed.
