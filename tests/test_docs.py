"""The code in the docs runs, and the docs name all that is public."""

import doctest
import importlib
import re
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from minesweeper_core.testing.checks import CHECKS
from tests.compatibility.surface import MODULES as PUBLIC_MODULES

ROOT = Path(__file__).parent.parent
PAGES = {
    page: page.read_text("utf-8") for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}
TUTORIAL = PAGES[ROOT / "docs" / "writing-a-policy.md"]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if ">>>" in PAGES[page]], ids=lambda page: page.name
)
def test_sessions(page):
    failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 0) == (0, True)


def test_the_tutorial(install, run):
    files = dict(re.findall(r"^`(\S+)`:\n\n```\w+\n(.*?)```", TUTORIAL, re.DOTALL | re.MULTILINE))
    project = tomllib.loads(files["pyproject.toml"])["project"]
    [(name, module)] = project["entry-points"]["minesweeper.placement"].items()
    vary = re.search(r"@hookimpl\ndef vary_layout.*?(?=```)", TUTORIAL, re.DOTALL)[0]
    site = install(name, files[f"{module}.py"] + vary, project["name"], header="").parent
    install("low-numbers", files["low_numbers.py"], "low-numbers", header="")
    for command in re.findall(r"^minesweeper (.*)", TUTORIAL, re.MULTILINE):
        assert run(*shlex.split(command), stdin="r 0 0").status == 0
    (site / "test_it.py").write_text(files["test_chequered.py"])
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q"], cwd=site, capture_output=True, text=True
    )
    assert f"{len(CHECKS) + 1} passed" in done.stdout
    assert done.returncode == 0


@pytest.mark.parametrize("module", PUBLIC_MODULES)
def test_every_public_name_is_documented(module):
    text = "".join(PAGES.values())
    names = importlib.import_module("minesweeper_core" + module).__all__
    assert [name for name in names if not re.search(rf"`@?{name}\b", text)] == []


def test_every_check_is_documented():
    assert [check.name for check in CHECKS if f"`{check.name}`" not in TUTORIAL] == []


def test_links_lead_somewhere():
    for page, text in PAGES.items():
        for target in re.findall(r"\]\(([^)#:]+)[)#]", text):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
