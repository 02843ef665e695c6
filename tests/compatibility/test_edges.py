"""Each file of pins is the output of its release. Add to them; never change one."""

import json
from pathlib import Path

import pytest

from tests.compatibility.edges import BOARDS, SEARCHES, boards

FILES = sorted(Path(__file__).parent.glob("edges-*.json"), reverse=True)
PINS = {name: pin for file in FILES for name, pin in json.loads(file.read_text()).items()}


@pytest.mark.parametrize("name", BOARDS)
def test_boards(name):
    assert boards(*BOARDS[name]) == PINS[name]


@pytest.mark.parametrize("name", SEARCHES)
def test_searches(name):
    assert boards(*SEARCHES[name]) == PINS[name]
