"""The code in the docs runs, their links hold, and they name all that is public."""

import doctest
import importlib
import re
import shlex
from pathlib import Path

import pytest
import typer

from minesweeper_core.cli.commands import COMMANDS, app_for
from minesweeper_core.testing.contract.checks import CHECKS
from minesweeper_core.testing.contract.suspicions import SUSPICIONS
from tests.compatibility.surface import MODULES as PUBLIC_MODULES

ROOT = Path(__file__).parent.parent
README, REFERENCE = ROOT / "README.md", ROOT / "docs" / "reference"
PAGES = {page: page.read_text("utf-8") for page in [README, *sorted(ROOT.glob("docs/**/*.md"))]}


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def unnamed(names, text):
    return [name for name in names if not re.search(rf"`@?{name}(?![\w-])", text)]


def links_in(page):
    """The file and the anchor of each link or picture that stays inside the project."""
    for target, anchor in re.findall(r'(?:\]\(|src=")([^)"#:]*)(?:#([^)]*))?[)"]', PAGES[page]):
        yield (page.parent / target).resolve() if target else page, anchor


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", PAGES[page], re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [page for page in PAGES if ">>>" in PAGES[page]], ids=name_of)
def test_sessions(page):
    failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 0) == (0, True)


def test_the_policy_in_the_readme_deals_the_board_that_is_shown(tmp_path, monkeypatch, run):
    name, source, command, shown = re.search(
        r"`(\S+)`:\n\n```python\n(.*?)```\n\n```console\n\$ minesweeper (.*?)\n(.*?)```",
        PAGES[README],
        re.DOTALL,
    ).groups()
    monkeypatch.chdir(tmp_path)
    Path(name).write_text(source)
    assert len([line for line in source.splitlines() if line]) == 5
    assert run(*shlex.split(command)).out.strip() == shown.strip()


@pytest.mark.parametrize("module", PUBLIC_MODULES)
def test_every_public_name_is_documented(module):
    names = importlib.import_module("minesweeper_core" + module).__all__
    assert unnamed(names, "".join(PAGES.values())) == []


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_and_flag_is_documented(name):
    command = typer.main.get_command(app_for([name])).commands[name]
    flags = [flag for each in command.params for flag in each.opts if flag.startswith("-")]
    assert unnamed([name, *flags], PAGES[REFERENCE / "commands.md"]) == []


def test_every_check_and_warning_is_documented():
    names = [check.name for check in (*CHECKS, *SUSPICIONS)]
    assert unnamed(names, PAGES[REFERENCE / "hooks.md"]) == []


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    broken = [
        (target.name, anchor)
        for target, anchor in links_in(page)
        if not target.exists() or (anchor and anchor not in anchors_in(target))
    ]
    assert broken == []


def test_the_readme_leads_to_every_page():
    assert PAGES.keys() - {target for target, _ in links_in(README)} == {README}
