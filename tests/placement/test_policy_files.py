"""`--policy ./mine.py`: only a command's own arguments ever load a file."""

import json
import pickle
import sys
from pathlib import Path

import pytest

from minesweeper_core import FormatError, UnknownPolicyError, formats, list_policies, new_game
from minesweeper_core.placement import registry

SOURCE = """
from __future__ import annotations
from dataclasses import dataclass
from pathlib import Path
from minesweeper_core import PolicyInfo, hookimpl

Path("loaded").touch()

@dataclass(frozen=True)
class Options:
    column: int = 0

@hookimpl
def describe_policy():
    return PolicyInfo("Not in one column", Options)

@hookimpl
def place_mines(request):
    cells = [cell for cell in request.allowed_cells if cell.x != request.options.column]
    return request.rng.sample(cells, request.spec.mines)
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(registry, "_loaded", {})
    monkeypatch.setattr(sys, "path", sys.path.copy())
    Path("mine.py").write_text(SOURCE)


def generated(run, *flags):
    result = run("generate", "--json", "--seed", 1, *flags)
    assert result.status == 0, result.err
    return [json.loads(line) for line in result.out.splitlines()]


@pytest.mark.parametrize("path", ["./mine.py", "mine.py", "c++/a+b.py", "x y/random.py"])
@pytest.mark.parametrize("form", ["{}+no-guess", "no-guess+{}"])
def test_a_file_combines_under_its_own_name(run, path, form):
    file = Path(path)
    file.parent.mkdir(exist_ok=True)
    file.write_text(SOURCE)
    [board] = generated(run, "--policy", form.format(path), "-o", f"{file.stem}.column=2")
    assert board["policy"] == f"{file.name}+no-guess"
    assert {row[2] for row in board["rows"]} == {"."}
    [listed] = [policy for policy in list_policies() if not policy.package]
    assert (listed.name, listed.fields[0].name) == (file.name, "column")


def test_workers_deal_the_same_boards(run):
    flags = "--policy", "./mine.py+no-guess", "--count", 4
    assert generated(run, *flags, "--jobs", 2) == generated(run, *flags)


def test_a_pickled_game_takes_the_file_along_and_registers_nothing(run):
    [board] = generated(run, "--policy", "./mine.py+no-guess")
    pickled = pickle.dumps(new_game(9, 9, 10, policy="mine.py+no-guess", seed=1))
    registry._loaded.clear()
    Path("mine.py").unlink()
    game = pickle.loads(pickled)
    game.reveal(4, 4)
    assert str(game.layout).split() == board["rows"]
    assert all(policy.package for policy in list_policies())


def test_a_game_is_saved_and_resumed_without_its_file(run):
    assert run("play", "--policy", "./mine.py", "--seed", 1, stdin="r 4 4\n").status == 0
    unstarted = formats.dump_game(new_game(9, 9, 10, policy="mine.py"))
    registry._loaded.clear()
    Path("loaded").unlink()
    assert run("resume", stdin="f 0 0\n").status == 0
    run("play", stdin="r 4 4\n")
    for attempt in (
        lambda: formats.load_game(unstarted).reveal(4, 4),
        lambda: new_game(9, 9, 10, policy="./mine.py"),
    ):
        with pytest.raises((UnknownPolicyError, FormatError), match=r"mine\.py"):
            attempt()
    assert not Path("loaded").exists()


@pytest.mark.parametrize(
    ("source", "words"),
    [("def (", "SyntaxError"), ("raise SystemExit(0)", "SystemExit"), ("", "no place_mines")],
)
def test_a_broken_file_is_named(run, source, words):
    Path("mine.py").write_text(source)
    dealt, checked = run("generate", "--policy", "./mine.py"), run("check", "./mine.py")
    assert (dealt.status, checked.status) == (1, 1)
    for text in (dealt.err, checked.out):
        assert "policy 'mine.py' is broken" in text
        assert words in text


def test_a_missing_file_is_bad_input(run):
    result = run("generate", "--policy", "no-guess+./mien.py")
    assert (result.status, "no policy file 'mien.py'" in result.err) == (2, True)


def test_a_file_may_import_its_neighbour_and_is_checked_in_another_process(run):
    Path("beside_mine.py").write_text(SOURCE)
    Path("mine.py").write_text("from beside_mine import describe_policy, place_mines")
    result = run("check", "./mine.py", "--preset", "beginner")
    assert result.out == "mine.py on 9x9/10: ok (10 boards served, 0 refused)\n"


@pytest.mark.parametrize(
    "command", [("check", "./loud.py"), ("survey", "--policy", "./loud.py", "--count", 2)]
)
def test_what_a_policy_prints_stays_out_of_a_report(run, command):
    loud = SOURCE.replace("    cells = [", "    print('placing')\n    cells = [")
    Path("loud.py").write_text(f"{loud}print('loading')")
    result = run(*command, "--preset", "beginner", "--json")
    assert json.loads(result.out)
    assert {"loading", "placing"} <= set(result.err.split())
