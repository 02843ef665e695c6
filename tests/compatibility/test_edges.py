"""Each file of pins is the output of its release. Add to them; never change one."""

import json
from pathlib import Path

import pytest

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
