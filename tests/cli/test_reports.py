import json
import subprocess
import sys

import pytest

from minesweeper_core import FormatError
from minesweeper_core.formats import read_board
from tests.players import deal

FORMATS = ["text", "tatham", "mbf", "mbf-hex", "json"]


@pytest.mark.parametrize("format", FORMATS)
def test_one_generated_board_reads_back_and_several_do_not_merge(run, tmp_path, format):
    file = tmp_path / "board"
    arguments = "generate", "--seed", 3, "--click", "0,2", "--format", format, "--output", file
    assert run(*arguments).status == 0
    assert read_board(file.read_bytes()).layout == deal(9, 9, 10, (0, 2), seed=3)
    for command in (["inspect", file], ["analyze", file], ["play", "--board", file]):
        assert run(*command, "--click", "0,2").status == 0
    for count in (2, 60):
        run(*arguments, "--count", count)
        with pytest.raises(FormatError, match="second board"):
            read_board(file.read_bytes())


def test_each_json_board_has_the_seed_that_deals_it(run):
    boards = [json.loads(line) for line in run("generate", "--json", "--count", 5).out.splitlines()]
    assert len({board["seed"] for board in boards}) == 5
    for board in boards:
        assert str(deal(9, 9, 10, board["start"], seed=board["seed"])).split() == board["rows"]


def command(*arguments):
    return [sys.executable, "-m", "minesweeper_core", *map(str, arguments)]


@pytest.mark.parametrize(
    ("flags", "status"),
    [
        ("--policy no-guess", 0),
        ("--policy spread -o cap=1 --width 4 --height 4 --mines 4 --click 0,0", 2),
    ],
)
def test_jobs_change_no_output(run, flags, status):
    arguments = ["generate", "--seed", 1, "--count", 300, *flags.split()]
    parallel = subprocess.run(command(*arguments, "--jobs", 2), capture_output=True, text=True)
    alone = run(*arguments)
    assert (parallel.returncode, parallel.stdout, parallel.stderr) == (status, alone.out, alone.err)


@pytest.mark.parametrize("jobs", [1, 2])
def test_generate_streams_and_ends_quietly_on_a_closed_pipe(jobs):
    endless = command("generate", "--count", 10**12, "--jobs", jobs)
    with subprocess.Popen(endless, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"# start 4,4\n"
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_progress_shows_only_on_a_terminal(run, monkeypatch):
    assert run("generate", "--count", 3).err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert run("generate", "--count", 3).err.endswith("3 of 3 boards\n")


def test_a_refusal_leaves_the_output_file_alone(run, tmp_path):
    file = tmp_path / "kept"
    file.write_text("precious")
    assert run("generate", "--width", 300, "--format", "mbf", "--output", file).status == 2
    assert file.read_text() == "precious"
    assert run("generate", "--output", tmp_path / "no" / "folder").status == 1


def test_inspect(run):
    out = run("inspect", "-", stdin="# start 1,2\n*.*\n...\n...").out
    assert (
        "0 | * 2 *\n1 | 1 2 1\n2 | . . .\nBoard 3x3/2, 3BV 2, openings 1\nGrade from (1,2): medium"
        in out
    )
    assert (
        json.loads(run("inspect", "...*/....", "--click", "0,0", "--json").out)["grade"] == "guess"
    )
    assert "--click" in run("inspect", "*..").out


def test_analyze(run):
    out = run("analyze", "-", stdin="3x2x2\n1HH\nHHH").out
    assert "0 |    1  33%  50%\n1 |  33%  33%  50%" in out
    assert "guess is forced" in out
    report = json.loads(run("analyze", "-", "--json", stdin="4x1x1\n01HF").out)
    assert (report["safe"], report["mines"], report["wrong_flags"]) == (
        [[3, 0]],
        [[2, 0]],
        [[3, 0]],
    )
    assert (report["probabilities"], report["hint"]["action"]) == ([[0, 0, 1, 0]], "unflag")


@pytest.mark.parametrize(
    ("arguments", "stdin", "message"),
    [
        ("inspect missing.txt", "", "No such file"),
        ("inspect .", "", "cannot read"),
        ("inspect -", "3x1x1\n1HH", "a position"),
        ("analyze -", "3x1x1\nH2H", "no layout fits"),
        ("analyze -", "*..", "--click"),
        ("analyze - --click 0,0", "*..", "is a mine"),
        ("check nonesuch", "", "no policy called"),
    ],
)
def test_bad_input(run, arguments, stdin, message):
    result = run(*arguments.split(), stdin=stdin)
    assert (result.status, result.out) == (2, "")
    assert message in result.err


def test_policies_and_check(run):
    policies = {policy["name"]: policy for policy in json.loads(run("policies", "--json").out)}
    assert policies["no-guess"]["no_guess"]
    assert [option["name"] for option in policies["no-guess"]["options"]] == ["method", "level"]
    assert run("check", "random").out.startswith("random: ok")
    assert json.loads(run("check", "fixed", "--json").out)[0]["ok"]
