"""No name, parameter, hook, flag or JSON key of a release ever goes away."""

import ast
import inspect
from pathlib import Path

import minesweeper_core
from minesweeper_core import Game, solver
from tests.compatibility.surface import library, surface

PROMISED = set(Path(__file__).with_name("surface.txt").read_text().splitlines())


def required(line):
    function, _, names = line.partition("(): requires ")
    return function, set(ast.literal_eval(names or "[]"))


def lost(promised, present):
    """The promises that no longer hold. A parameter may have become optional."""
    needs = dict(required(line) for line in present if "(): requires " in line)

    def asks_for_less(line):
        function, names = required(line)
        return function in needs and needs[function] <= names

    return {line for line in promised - set(present) if not asks_for_less(line)}


def test_all_that_was_released_is_still_there():
    assert len(PROMISED) > 500
    assert sorted(lost(PROMISED, surface())) == []


def test_a_loss_is_noticed(monkeypatch):
    before = set(library()) & PROMISED
    monkeypatch.setattr(minesweeper_core, "__all__", set(minesweeper_core.__all__) - {"flood"})
    monkeypatch.setattr(solver, "grade", lambda layout, click: None)
    monkeypatch.setattr(solver, "analyze", lambda view, budget: None)
    monkeypatch.delattr(next(cls for cls in inspect.getmro(Game) if "undo" in vars(cls)), "undo")
    assert lost(before, list(library())) >= {
        "minesweeper_core.flood",
        "minesweeper_core.solver.grade(): start by keyword",
        "minesweeper_core.solver.analyze(): requires ['view']",
        "minesweeper_core.Game.undo",
    }
