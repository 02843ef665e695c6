"""Each file of pins is the output of its release. Add to them; never change one."""

import importlib
import json
import shutil
from pathlib import Path

import pytest

import minesweeper_plugins
from minesweeper_core import PlacementRequest, Position, Spec
from minesweeper_core.placement import search
from tests.compatibility.edges import BOARDS, BUDGETS, SEARCHES, STEPS, after_refusal, boards

FILES = sorted(Path(__file__).parent.glob("edges-*.json"), reverse=True)
PINS = {name: pin for file in FILES for name, pin in json.loads(file.read_text()).items()}


@pytest.mark.parametrize("name", BOARDS)
def test_boards(name):
    assert boards(*BOARDS[name]) == PINS[name]


@pytest.mark.parametrize("name", SEARCHES)
def test_searches(name):
    assert boards(*SEARCHES[name]) == PINS[name]


@pytest.mark.parametrize("spec", STEPS)
def test_steps(spec):
    click = Position(0, 0)
    assert search._budget(PlacementRequest(Spec(*spec), click, {click}, None, None)) == STEPS[spec]


@pytest.mark.parametrize("name", BUDGETS)
def test_budgets(name):
    assert after_refusal(*BUDGETS[name]) == PINS[name]


@pytest.mark.parametrize(
    ("name", "file", "old", "new"),
    [
        ("auto repairs easy past rarity 1", "no_guess/__init__.py", "limit = 1", "limit = 2"),
        ("auto repairs on 10,001 cells", "no_guess/__init__.py", "10_000", "20_000"),
        ("200 draws a cell", "no_guess/search.py", "200 * cells", "100 * cells"),
        (
            "symmetric draws again",
            "symmetric/__init__.py",
            "bytearray(len(cells))",
            "bytearray(len(cells)); request.rng.random()",
        ),
    ],
)
def test_a_small_change_breaks_its_pin(name, file, old, new, tmp_path, monkeypatch):
    copy = shutil.copytree(Path(minesweeper_plugins.__file__).parent, tmp_path / tmp_path.name)
    source = (copy / file).read_text()
    assert source.count(old) == 1
    (copy / file).write_text(source.replace(old, new))
    monkeypatch.syspath_prepend(tmp_path)
    changed = importlib.import_module(f"{copy.name}.{Path(file).parts[0].removesuffix('.py')}")
    measure, (_, *case) = (
        (boards, BOARDS[name]) if name in BOARDS else (after_refusal, BUDGETS[name])
    )
    assert measure(changed, *case) != PINS[name]
