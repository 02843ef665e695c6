"""The programs and commands in the authors' pages run as they are printed."""

import re
import runpy
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from minesweeper_core import Spec
from minesweeper_core.testing import check_policy
from minesweeper_core.testing.contract.checks import CHECKS

DOCS = Path(__file__).parents[2] / "docs"
TUTORIAL = (DOCS / "writing-a-policy.md").read_text("utf-8")
VARY = re.search(r"@hookimpl\ndef vary_layout.*?(?=```)", TUTORIAL, re.DOTALL)[0]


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
    install(name, FILES[f"{module}.py"] + VARY, project["name"], header="")
    for command in re.findall(r"^minesweeper (.*)", TUTORIAL, re.MULTILINE):
        result = run(*shlex.split(command), stdin="r 0 0")
        assert (result.status, "warning" in result.out) == (0, False), command
    assert Path("survey.png").stat().st_size


def test_the_test_file(install):
    site = install("slope", FILES["slope.py"] + VARY, "slope", header="").parent
    (site / "test_it.py").write_text(FILES["test_slope.py"])
    command = [sys.executable, "-m", "pytest", "-q", "-k", "serves_a_board"]
    done = subprocess.run(command, cwd=site, capture_output=True, text=True)
    assert f"1 passed, {len(CHECKS) + 2} deselected" in done.stdout


@pytest.mark.parametrize(
    ("new_cell", "warnings"),
    [("*draw(request, free, 1)", []), ("request.rng.choice(free)", ["vary_keeps_the_bias"])],
)
def test_only_a_weighted_change_keeps_the_slope(install, new_cell, warnings):
    vary = VARY.replace("*draw(request, free, 1)", new_cell)
    install("slope", FILES["slope.py"] + vary, "slope", header="")
    report = check_policy("slope", boards=[Spec(5, 8, 6)])
    assert (report.ok, [warning.check for warning in report.warnings]) == (True, warnings)


def test_a_deal_in_the_background_meets_its_deadline(tmp_path, capsys):
    program = tmp_path / "background.py"
    program.write_text(files_in((DOCS / "embedding.md").read_text("utf-8"))[program.name])
    runpy.run_path(str(program))
    assert re.fullmatch(
        r"(\d+% of the budget\n)*no board yet not_started\n", capsys.readouterr().out
    )
