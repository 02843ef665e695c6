"""No name, parameter, hook, flag or JSON key of a release ever goes away."""

import inspect
from pathlib import Path

import minesweeper_core
from minesweeper_core import Game, solver
from tests.compatibility.surface import library, surface

RELEASES = sorted(Path(__file__).parent.glob("surface-*.txt"))
PROMISED = {line for release in RELEASES for line in release.read_text().splitlines()}


def test_all_that_was_released_is_still_there():
    assert len(PROMISED) > 500
    assert sorted(PROMISED - set(surface())) == []


def test_a_loss_is_noticed(monkeypatch):
    before = set(library()) & PROMISED
    monkeypatch.setattr(minesweeper_core, "__all__", set(minesweeper_core.__all__) - {"flood"})
    monkeypatch.setattr(solver, "grade", lambda layout, click: None)
    monkeypatch.setattr(solver, "analyze", lambda view, budget: None)
    monkeypatch.delattr(next(cls for cls in inspect.getmro(Game) if "undo" in vars(cls)), "undo")
    assert before - set(library()) >= {
        "minesweeper_core.flood",
        "minesweeper_core.solver.grade(): start by keyword",
        "minesweeper_core.solver.analyze(): requires ['view']",
        "minesweeper_core.Game.undo",
    }
