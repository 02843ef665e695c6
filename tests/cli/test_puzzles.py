import json
import sys
from decimal import Decimal

import pytest

from minesweeper_core import pictures
from minesweeper_core.formats import read_puzzle
from minesweeper_core.puzzles import make_puzzle

from ..puzzles import oracle

SMALL = "--width", 5, "--height", 4, "--seed", "s"


def made(count, **how):
    return [make_puzzle(5, 4, 5, seed=seed, **how) for seed in ("s", "s/1", "s/2")[:count]]


def test_json_is_a_line_for_each_puzzle_with_its_answer(run):
    lines = run("puzzles", *SMALL, "--count", 3, "--level", "medium", "--json").out.splitlines()
    assert list(map(read_puzzle, lines)) == made(3, level="medium")
    for line in lines:
        record, (mines,) = json.loads(line), oracle.layouts(read_puzzle(line))
        rows = ["".join(".*"[(x, y) in mines] for x in range(5)) for y in range(4)]
        assert (record["answer"], record["level"]) == (rows, "medium")
    assert json.loads(lines[2])["seed"] == "s/2"


@pytest.mark.parametrize(
    ("flags", "total", "gap"),
    [([], True, "\n\n"), (["--no-total"], False, "\n\n"), (["--format", "link"], False, "\n")],
)
def test_what_is_written_reads_back(run, flags, total, gap):
    written = run("puzzles", *SMALL, "--count", 2, *flags).out.strip().split(gap)
    assert list(map(read_puzzle, written)) == made(2, total=total)


def test_the_size_is_8x8_a_preset_or_a_given_layout(run):
    def size(*flags):
        puzzle = read_puzzle(run("puzzles", "--level", "easy", *flags).out)
        return puzzle.width, puzzle.height, puzzle.mines

    assert size() == (8, 8, 16)
    assert size("--preset", "beginner") == (9, 9, 10)
    assert size("--policy", "fixed", "-o", "layout=*../..*") == (3, 2, 2)


def test_a_sheet_and_a_book(run, tmp_path):
    result = run("puzzles", *SMALL, "--count", 3, "--output", tmp_path / "a.svg")
    assert (result.out, "--seed s" in result.err) == ("", True)
    assert (tmp_path / "a.svg").read_text() == pictures.svg(made(3))
    run("puzzles", *SMALL, "--paper", "Letter", "--output", tmp_path / "a.PDF")
    assert b"/MediaBox [0 0 612 792]" in (tmp_path / "a.PDF").read_bytes()


@pytest.mark.parametrize(
    ("name", "flags", "words"),
    [
        ("a.html", [], ".pdf for a book"),
        ("a.pdf", ["--json"], "choose one"),
        ("a.pdf", [], "minesweeper-core[pdf]"),
        ("a.txt", ["--format", "link", "--total"], "cannot hold a total"),
        ("a.txt", ["--format", "link", "--json"], "not both"),
        ("a.txt", ["--width", 2, "--height", 1, "--level", "hard"], "no hard puzzle"),
        ("a.svg", ["--width", 0], "the width"),
    ],
)
def test_a_refusal_leaves_the_file_as_it_was(run, tmp_path, monkeypatch, name, flags, words):
    monkeypatch.setitem(sys.modules, "fpdf", None)
    (tmp_path / name).write_text("mine")
    result = run("puzzles", *flags, "--output", tmp_path / name)
    assert (result.status, words in result.err) == (2, True)
    assert (tmp_path / name).read_text() == "mine"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([".../121"], ["0 | * - *", "One solution. Level: medium. Mines: 2."]),
        (["1.1../....."], ["0 | 1 ? 1 ? ?", "solutions. If you know the total"]),
        (["0..1./.....", "--mines", 1], ["1 | - - ? ? ?", "5 solutions.\n"]),
        ([".../121", "--mines", 1], ["No solution", "not with a total of 1"]),
        (["0./.3"], ["No solution", "contradict"]),
        (["/".join(["." * 7] * 7)], ["More than a trillion solutions"]),
    ],
)
def test_solve_tells_none_one_and_many_apart(run, arguments, words):
    result = run("solve", *arguments)
    assert (result.status, [text for text in words if text not in result.out]) == (0, [])


def test_solve_as_json_and_as_a_picture(run, tmp_path):
    result = run("solve", "-", "--json", "--output", tmp_path / "a.svg", stdin="XXX\n121\n")
    answer = {"count": 1, "mines": [[0, 0], [2, 0]], "safe": [[1, 0]], "level": "medium"}
    assert json.loads(result.out) == answer
    assert (tmp_path / "a.svg").read_text() == pictures.svg(read_puzzle(".../121"), answer=True)


def test_a_count_of_any_length_is_exact_in_json(run):
    out = run("solve", "-", "--json", stdin=("." * 130 + "\n") * 130).out
    assert json.loads(out, parse_int=Decimal)["count"] == 2 ** (130 * 130)
