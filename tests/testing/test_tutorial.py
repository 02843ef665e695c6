"""The programs and commands in the authors' pages run as they are printed."""

import re
import runpy
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from minesweeper_core.formats import load_game
from minesweeper_core.testing.contract.checks import CHECKS

DOCS = Path(__file__).parents[2] / "docs"
TUTORIAL = (DOCS / "writing-a-policy.md").read_text("utf-8")


def files_in(page):
    return dict(re.findall(r"^`(\S+)`:\n\n```\w+\n(.*?)```", page, re.DOTALL | re.MULTILINE))


FILES = files_in(TUTORIAL)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    for name in ("slope.py", "low_numbers.py"):
        Path(name).write_text(FILES[name])
    return tmp_path


def test_the_commands(folder, install, run):
    project = tomllib.loads(FILES["pyproject.toml"])["project"]
    [(name, module)] = project["entry-points"]["minesweeper.placement"].items()
    install(name, FILES[f"{module}.py"], project["name"], header="")
    for command in re.findall(r"^minesweeper (.*)", TUTORIAL, re.MULTILINE):
        result = run(*shlex.split(command), stdin="r 0 0")
        assert (result.status, "warning" in result.out) == (0, False), command
    assert Path("survey.png").stat().st_size


def test_the_test_file(install):
    site = install("slope", FILES["slope.py"], "slope", header="").parent
    (site / "test_it.py").write_text(FILES["test_slope.py"])
    command = [sys.executable, "-m", "pytest", "-q", "-k", "serves_a_board"]
    done = subprocess.run(command, cwd=site, capture_output=True, text=True)
    assert f"1 passed, {len(CHECKS) + 2} deselected" in done.stdout


def test_the_picture_plays_and_resumes_from_another_folder(folder, run, monkeypatch):
    page = (DOCS / "policies.md").read_text("utf-8")
    Path("heart.txt").write_text(heart := files_in(page)["heart.txt"])
    command = re.search(r"^minesweeper (.*@heart.txt)", page, re.MULTILINE)[1]
    assert run(*shlex.split(command), "--name", "heart", stdin="f 0 0").status == 0
    Path("heart.txt").unlink()
    monkeypatch.chdir(folder.parent)
    assert run("resume", "heart", stdin="r 2 8").status == 0
    mines = load_game((folder / "saves" / "heart.json").read_text()).layout.mines
    rows = enumerate(heart.split(), 5)
    assert mines >= {(x, y) for y, row in rows for x, cell in enumerate(row, 11) if cell == "*"}


def test_a_deal_in_the_background_meets_its_deadline(tmp_path, capsys):
    program = tmp_path / "background.py"
    program.write_text(files_in((DOCS / "embedding.md").read_text("utf-8"))[program.name])
    runpy.run_path(str(program))
    assert re.fullmatch(
        r"(\d+% of the budget\n)*no board yet not_started\n", capsys.readouterr().out
    )
