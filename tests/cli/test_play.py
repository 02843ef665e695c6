import io
import json
import re
import shlex
import sys

import pytest

from minesweeper_core.cli import main
from tests.players import deal, safe_cells


def test_a_won_game(run):
    result = run("play", "--board", "*../...", stdin="r 2 1\nR 0,1\nr 0 0\n")
    assert (result.status, result.err) == (0, "")
    assert (
        "  | 0 1 2\n--+------\n0 | # 1 .\n1 | # 1 .\nMines left 1, moves 1, time 0:00" in result.out
    )
    assert re.search(r"You won in [\d.]+ s: 3BV 2,.* without hints or undo", result.out)


def test_a_lost_game_shows_the_mines_and_can_be_taken_back(run):
    result = run("play", "--board", "*.*.*.*", stdin="r 1 0\nf 0 0\nf 3 0\nr 4 0\nhint\nundo\n")
    assert "0 | F 2 * X @ # *" in result.out
    assert re.search(r"You lost. The losing move was a forced guess at \(4,0\)", result.out)
    assert "The game is over." in result.out
    assert "Saved." in result.out


def test_a_loss_names_the_safe_move(run):
    assert re.search(
        r"provably a mine; \(3,0\) was safe",
        run("play", "--board", "..*.", stdin="r 0 0\nr 2 0").out,
    )


@pytest.mark.parametrize(
    "flags",
    [
        ["--policy", "no-guess", "-o", "level=medium", "--seed", "it's -x"],
        ["--width", 7, "--mines", 20, "--first-click", "opening"],
        ["--seed", "\x1b[31m"],
        ["--policy", "no-guess+symmetric", "-o", "symmetry=left-right", "-o", "level=easy"],
        ["--policy", "fixed+3bv", "-o", "layout=*../.../..*", "-o", "max=9"],
        ["--daily", "--preset", "beginner"],
        ["--policy", "fixed", "-o", "layout=*../.../..*"],
    ],
)
def test_the_printed_command_deals_the_same_board(run, flags):
    moves = "r 1 1\n" + "".join(f"r {x} {y}\n" for y in range(9) for x in range(9))
    first = run("play", *flags, stdin=moves).out
    command = shlex.split(re.search(r"Deal it again: minesweeper (.*)", first)[1])
    code = re.search(r"Share code: (.*)", first)[1]
    assert f"Share code: {code}" in run(*command, stdin=moves).out
    assert f"Share code: {code}" in run("play", "--board", code, stdin=moves).out
    assert "\x1b" not in first


def test_generate_gives_the_board_that_play_does(run):
    code = run("generate", "--preset", "expert", "--seed", 7, "--format", "tatham").out
    moves = "".join(f"r {x} {y}\n" for x, y in safe_cells(deal(30, 16, 99, seed=7)))
    assert (
        f"Share code: {code}"
        in run("play", "--preset", "expert", "--seed", 7, "--click", "15,8", stdin=moves).out
    )


@pytest.mark.parametrize(
    "line", [b"bogus", b"r 1", b"r a b", b"r 9 9", b"r -1 0", b"\xff\x1b[2J", b"r 1 " + b"9" * 5000]
)
def test_a_mistyped_line_gets_one_line_and_play_goes_on(run, line):
    result = run("play", "--board", "*.", stdin=line + b"\n\nr 1 0\n")
    assert (result.status, result.err.count("\n")) == (0, 1)
    assert "\x1b" not in result.err
    assert "You won" in result.out


def test_hint_help_and_quit(run):
    out = run("play", "--board", "..*.", stdin="hint\nhelp\nr 0 0\nc 0 0\nhint\nquit\nr 3 0").out
    assert all(
        part in out
        for part in (
            "first reveal never loses",
            "A number counts",
            "Nothing is left",
            "(3,0) is safe",
        )
    )
    assert "with hints." in run("resume", stdin="r 3 0").out


def test_ctrl_c_leaves_cleanly(monkeypatch, capsys):
    class Interrupted(io.StringIO):
        def readline(self):
            raise KeyboardInterrupt

    monkeypatch.setattr(sys, "stdin", Interrupted())
    assert main(["play", "--click", "0,0", "--mines", "40"]) == 0
    assert "minesweeper resume custom-1" in capsys.readouterr().out


def test_the_player_is_told_when_a_given_mine_moves(run):
    assert "had to move a mine" in run("play", "--board", "*...", stdin="r 0 0").err
    assert run("play", "--board", "*...", stdin="r 1 0").err == ""


def test_colour_only_on_a_terminal(run, monkeypatch):
    arguments = "play", "--plain", "--board", "*.*.", "--click", "1,0"
    assert "\x1b" not in run(*arguments).out
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    assert "\x1b[" in run(*arguments).out
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in run(*arguments).out


@pytest.mark.parametrize("command", ["play", "generate"])
@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--width 0", "width"),
        ("--mines 81", "0 to 80 mines"),
        ("--width 99999 --height 99999", "too large"),
        ("--width many", "--width"),
        ("--preset hard", "expert"),
        ("--policy randm", "Did you mean 'random'"),
        ("--policy spread -o cap=lots", "a whole number"),
        ("--policy spread -o cup=1", "Did you mean 'cap'"),
        ("--policy spread -o cap=3 -o cap=4", "twice"),
        ("-o cap", "key=value"),
        ("--policy symmetric --preset expert", "98 or 100"),
        ("--policy no-guess --mines 0 -o level=hard --click 1,1", "no hard 9x9/0 board"),
        ("--click 9,0", "off the 9x9 board"),
        ("--click 4", "column and a row"),
        ("--\x1b[2J", "No such option"),
    ],
)
def test_bad_input(run, command, flags, message):
    result = run(command, *flags.split())
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert message in result.err
    assert "\x1b" not in result.err


def test_a_board_comes_alone(run):
    assert "leave out" in run("play", "--board", "*.", "--mines", 0).err


def test_version_and_no_command(run):
    assert re.fullmatch(r"minesweeper \d+\.\d+\.\d+\n", run("--version").out)
    assert run().out.startswith("9x9/10, policy random")


def test_a_won_board_is_flagged(run):
    assert (
        "0 | F 1 .\n1 | 1 1 .\nMines left 0"
        in run("play", "--board", "*../...", stdin="r 2 1\nr 0 1").out
    )


def test_line_mode_reads_on_after_a_refusal(run):
    flags = "--policy spread -o cap=1 --width 4 --height 1 --mines 2"
    result = run("play", *flags.split(), stdin="r 0 0\nr 1 0")
    assert (result.status, result.err.count("\n")) == (0, 1)
    assert "moves 1" in result.out


INTERRUPTED_IN_THE_CORNER = """
import signal
@hookimpl
def place_mines(request):
    if request.click == (0, 0):
        signal.raise_signal(signal.SIGINT)
    return [(0, 0)]
"""


def test_ctrl_c_cancels_a_search_and_spares_the_game(run, install, monkeypatch):
    install("slow", INTERRUPTED_IN_THE_CORNER)
    flags = "play", "--policy", "slow", "--mines", 1
    assert run(*flags, "--click", "0,0").status == 130
    assert "You won" not in run(*flags, stdin="r 0 0\nr 8 8").out
    assert "no saved games" in run("saves").out
    monkeypatch.setattr("minesweeper_core.cli.playing.line_mode._is_typed", lambda: True)
    typed = run(*flags, stdin="r 0 0\nr 8 8")
    assert ("cancelled" in typed.err, "You won" in typed.out) == (True, True)


def test_index_picks_a_board_of_a_set(run, tmp_path):
    codes = run("generate", "--count", 3, "--format", "tatham", "--mines", 30).out
    (tmp_path / "set").write_text(codes)
    moves = "".join(f"r {x} {y}\n" for y in range(9) for x in range(9))
    played = run("play", "--board", tmp_path / "set", "--index", 2, stdin=moves)
    assert f"Share code: {codes.split()[2]}" in played.out
    assert "--index" in run("play", "--board", tmp_path / "set").err
    assert "--board" in run("play", "--index", 0).err
    assert run("play", "--board", "-", "--index", 0, stdin=codes * 500).err == ""


def test_the_daily_board_is_shared_and_only_its_first_try_counts(run):
    first, second = (run("play", "--daily", "--name", name).out for name in "ab")
    assert re.match(r"16x16/40, policy no-guess, seed daily-\d{4}-\d\d-\d\d\n", first)
    assert first.partition("Mines left")[0] == second.partition("Mines left")[0]
    for name in "ab":
        run("saves", "--delete", name)
    games = json.loads(run("stats", "--list", "--json").out)
    assert [(game["daily"], game["helps"]) for game in games] == [(True, []), (False, ["seed"])]
    assert run("play", "--daily", "--click", "0,0").status == 2


POSITION = "5x3x2/HMHMH/11211/00000"


def test_a_position_is_played_as_it_stands_and_a_board_says_that_it_is_covered(run):
    played = run("play", "--position", POSITION, stdin="why 1 0\nr 0 0\nr 2 0\nr 4 0").out
    assert "1 | 1 1 2 1 1" in played.split("moves 0")[0]
    assert "(1,0) is a mine" in played
    assert "3BV 3," in played
    assert f"Deal it again: minesweeper play --position {POSITION}" in played
    assert "--position keeps its open cells" in run("play", "--board", POSITION).err
    assert run("play", "--position", POSITION, "--preset", "expert").status == 2


@pytest.mark.parametrize(
    "given",
    [
        ["1../.2."],
        ["https://puzz.link/p?mines/3/2/1i2g"],
        ["1XX/X2X", "--hidden", "X", "--mines", 2],
    ],
)
def test_a_puzzle_is_played_on_a_layout_that_fits(run, given):
    assert "0 | 1 # #\n1 | # 2 #\nMines left 2" in run("play", "--position", *given).out


def test_a_drawn_seed_is_shown_only_after_the_game(run):
    before, _, after = run("play", "--mines", 80, stdin="r 0 0").out.partition("You won")
    assert ("seed" in before, "--seed" in after, "Link: https://" in after) == (False, True, True)


@pytest.mark.parametrize("guess", [0, 1])
def test_a_forgiven_guess_never_loses(run, guess):
    flags = "--board", "*./../..", "--guesses", "forgiven"
    played = run("play", *flags, stdin=f"r 0 2\nr {guess} 0").out
    assert ("You won" in played, "moved the mines once" in played) == (True, guess == 0)


def test_the_flags_of_a_position_are_no_clicks_in_the_result_or_the_review(run):
    flags = "--position", "HFHFH/11211/00000", "--mines", "2"
    played = run("play", *flags, stdin="r 0 0\nr 2 0\nr 4 0").out
    reviewed = run("review").out
    assert "3 clicks, efficiency 100%" in played
    assert "efficiency 100%" in reviewed
    assert "3 left, 0 right" in reviewed


def test_a_position_with_nothing_left_to_play_is_no_win(run):
    refused = run("play", "--position", "F1/11", "--mines", "1", stdin="quit")
    assert (refused.status, "nothing is left to play" in refused.err) == (2, True)
    assert "won" not in run("stats", "--list").out


def test_a_review_says_why_a_guess_beside_a_safe_cell_was_forced(run):
    run("play", "--board", "*.*..../..*..../......./.....*.", stdin="r 0 3\nr 1 0\nr 0 0")
    assert "was safe, but no later move could have settled this guess" in run("review").out


def test_a_review_lists_a_blunder_that_was_undone(run):
    run("play", "--board", "..*.", stdin="r 0 0\nr 2 0\nundo\nr 3 0")
    reviewed = run("review").out
    assert "a blunder at (2,0), provably a mine; (3,0) was safe; undone" in reviewed
    assert "nothing was left to chance" not in reviewed
