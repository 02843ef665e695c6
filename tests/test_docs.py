"""The code in the docs runs, and the docs name all that is public."""

import doctest
import importlib
import re
from pathlib import Path

import pytest

from tests.compatibility.surface import MODULES as PUBLIC_MODULES

ROOT = Path(__file__).parent.parent
PAGES = {
    page: page.read_text("utf-8") for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}


@pytest.mark.parametrize(
    "page", [page for page in PAGES if ">>>" in PAGES[page]], ids=lambda page: page.name
)
def test_sessions(page):
    failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.parametrize("module", PUBLIC_MODULES)
def test_every_public_name_is_documented(module):
    text = "".join(PAGES.values())
    names = importlib.import_module("minesweeper_core" + module).__all__
    assert [name for name in names if not re.search(rf"`@?{name}\b", text)] == []


def test_links_lead_somewhere():
    for page, text in PAGES.items():
        for target in re.findall(r"\]\(([^)#:]+)[)#]", text):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
