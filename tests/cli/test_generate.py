import json
import re
import sys
from xml.etree import ElementTree

import pytest

from minesweeper_core import FormatError, InvalidOptionError, UnsupportedBoardError, new_game
from minesweeper_core.formats import read_board, write_board
from minesweeper_core.pictures import png, svg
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


def test_figures_are_those_of_inspect_and_come_only_when_asked(run):
    flags = "generate", "--seed", 1, "--count", 4, "--format", "json"
    plain, rich = (run(*flags, *more).out.splitlines() for more in ([], ["--figures"]))
    assert len(rich) == 4
    for without, line in zip(plain, rich, strict=True):
        report = json.loads(run("inspect", "-", "--json", stdin=without).out)
        added = {key: report[key] for key in ("three_bv", "openings", "grade")}
        assert json.loads(line) == json.loads(without) | added
        assert "three_bv" not in without


@pytest.mark.parametrize(("name", "draw"), [("b.svg", svg), ("b.PNG", png)])
def test_a_picture_shows_the_board_that_the_seed_deals(run, tmp_path, name, draw):
    assert run("generate", "--seed", 3, "--output", tmp_path / name).status == 0
    expected = draw(deal(9, 9, 10, (4, 4), seed=3), start=(4, 4))
    assert (tmp_path / name).read_bytes() == (expected.encode() if draw is svg else expected)


def test_several_boards_make_one_sheet_labelled_with_their_seeds(run, tmp_path):
    file = tmp_path / "sheet.svg"
    run("generate", "--seed", "<b>", "--count", 3, "--figures", "--output", file)
    titles = [title.text for title in ElementTree.parse(file).iterfind(".//{*}title")]
    assert [title.split()[1:3] for title in titles] == [
        [seed, "3BV"] for seed in ("<b>", "<b>/1", "<b>/2")
    ]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--count 1000000000 --output b.png", "65,536 cells"),
        ("--format tatham --output b.svg", "not tatham"),
        ("--json --output b.svg", "not json"),
        ("--figures --output b.txt", "needs --format json"),
        ("--jobs 2 --scheduler= --output b.txt", "not both"),
    ],
)
def test_flags_that_do_not_go_together(run, tmp_path, monkeypatch, flags, message):
    monkeypatch.chdir(tmp_path)
    result = run("generate", *flags.split())
    assert (result.status, result.out, list(tmp_path.glob("b.*"))) == (2, "", [])
    assert message in result.err


@pytest.mark.parametrize(("format", "gap"), [("link", "\n"), ("discord", "\n\n")])
def test_formats_for_people_without_this_program(run, format, gap):
    boards = [write_board(deal(9, 9, 10, (4, 4), seed=s), format, (4, 4)) for s in ("3", "3/1")]
    assert run("generate", "--seed", 3, "--count", 2, "--format", format).out == (
        gap.join(boards) + "\n"
    )


@pytest.mark.parametrize("name", ["b.pdf", "b.html", "b.JPG", "b.txt.gz", "b.avf"])
def test_an_output_of_another_kind_is_refused(run, tmp_path, name):
    result = run("generate", "--output", tmp_path / name)
    assert (result.status, (tmp_path / name).exists()) == (2, False)
    assert ".svg or .png" in result.err


@pytest.mark.parametrize("name", ["boards.txt", "boards.json", "boards", "pdf", "run.2", "b.out"])
def test_any_other_name_gets_the_text(run, tmp_path, name):
    run("generate", "--seed", 1, "--output", tmp_path / name)
    assert (tmp_path / name).read_text() == run("generate", "--seed", 1).out


FUSSY = """
    @hookimpl
    def place_mines(request):
        print("dealing")
        x = int(request.rng.random() * 9)
        if x < request.spec.height - 4:
            raise UnsupportedBoardError("too far left")
        return [(x, 0)]
"""


@pytest.fixture
def fussy(install):
    """The flags for eight seeds, and the text of each board, or None if it is refused."""
    install("fussy", FUSSY)
    boards = {}
    for seed in ["s", *(f"s/{number}" for number in range(1, 8))]:
        try:
            boards[seed] = write_board(
                deal(9, 9, 1, (4, 4), policy="fussy", seed=seed), "text", (4, 4)
            )
        except UnsupportedBoardError:
            boards[seed] = None
    assert 1 < list(boards.values()).count(None) < 7
    return ("generate", "--policy", "fussy", "--mines", 1, "--seed", "s", "--count", 8), boards


def test_a_refusal_ends_the_run_and_names_its_seed(run, fussy):
    flags, boards = fussy
    first = next(seed for seed, board in boards.items() if not board)
    result = run(*flags)
    assert result.status == 2
    assert result.err.endswith(f"error: seed {first}: too far left\n")


def test_keep_going_passes_over_refusals_and_names_their_seeds(run, fussy, capsys, tmp_path):
    flags, boards = fussy
    capsys.readouterr()
    result = run(*flags, "--keep-going")
    assert (result.status, result.out) == (0, "\n\n".join(filter(None, boards.values())) + "\n")
    refused = [seed for seed, board in boards.items() if not board]
    assert re.findall(r"seed (\S+): too far left", result.err) == refused
    assert f"refused {len(refused)} of 8 seeds" in result.err
    assert run(*flags, "--keep-going", "--output", tmp_path / "b.svg").status == 0
    assert (tmp_path / "b.svg").read_text().count("<title>") == 8 - len(refused)


def test_keep_going_fails_with_no_board_and_at_a_broken_policy(run, fussy):
    flags = *fussy[0], "--keep-going"
    nothing, broken = run(*flags, "--height", 13), run(*flags, "--mines", 2)
    assert (nothing.status, broken.status) == (2, 1)
    assert "refused every seed" in nothing.err
    assert re.search(r"error: seed s\S*: policy 'fussy' .* is broken", broken.err)


@pytest.mark.parametrize(
    "content",
    [b"*-\n-*", b"\xef\xbb\xbf*-\r\n-*\r\n", "*-\r\n-*\r\n".encode("utf-16"), b"*-\r-*\r\r"],
)
def test_an_option_from_a_file(run, tmp_path, content):
    (file := tmp_path / "my rows.txt").write_bytes(content)
    flags = "generate", "--policy", "picture", "--seed", 1, "--json", "-o"
    record = json.loads(run(*flags, f"rows=@{file}").out)
    assert record == json.loads(run(*flags, "rows=*-\n-*").out)
    assert (record["options"], record["start"]) == ({"rows": "*-\n-*"}, [4, 3])


def test_only_a_commands_own_arguments_read_a_file(run, tmp_path):
    (file := tmp_path / "rows").write_text("*")
    (tmp_path / "latin").write_bytes(b"*\xe9*")
    for value, words in [
        (f"@{tmp_path}/none", "No such file"),
        (f"@{tmp_path}/latin", "not UTF-8"),
        (f"@@{file}", "has '@'"),
    ]:
        result = run("generate", "--policy", "picture", "-o", f"rows={value}")
        assert (result.status, words in result.err) == (2, True)
    with pytest.raises(InvalidOptionError, match="has '@'"):
        new_game(9, 9, 10, policy="picture", options={"rows": f"@{file}"})


def test_a_refusal_draws_the_closest_board(run, install):
    install("acme", "@hookimpl\ndef judge_layout(layout): return [(0, 0), *layout.mines]")
    result = run("generate", "--policy", "acme", "--width", 2, "--height", 1, "--mines", 0)
    assert (result.status, result.err.splitlines()[-1]) == (2, "o .")
    result = run("generate", "--policy", "acme", "--width", 2, "--height", 1, "--mines", 1)
    assert result.err.splitlines()[-1] == "X ."
