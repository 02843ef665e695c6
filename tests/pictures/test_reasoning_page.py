"""What the page on reasoning says is what its pictures show, and what the solver proves."""

import re
import runpy
from pathlib import Path

import pytest

from minesweeper_core.solver import analyze, why

from ..puzzles.oracle import proved
from .test_pictures import drawn

DOCS = Path(__file__).parents[2] / "docs"
LESSONS = runpy.run_path(str(DOCS / "draw_pictures.py"))["LESSONS"]
PAGE = (DOCS / "reasoning.md").read_text("utf-8")
CLAIMS = dict(re.findall(r"reasoning-(\S+)\.svg\).*?\*\*(.*?)\*\*", PAGE, re.DOTALL))


def claimed(name):
    """1 for each cell that the page calls a mine, and 0 for each that it calls safe."""
    cells = LESSONS[name].named()
    return {
        cells[letter]: int("mine" in sentence)
        for sentence in CLAIMS[name].split(".")
        for letter in re.findall(r"\b[A-G]\b", sentence)
    }


def test_every_lesson_is_on_the_page():
    assert list(CLAIMS) == list(LESSONS)


@pytest.mark.parametrize("name", LESSONS)
def test_the_claim_is_what_the_solver_proves_and_the_picture_shows(name):
    cells, analysis = LESSONS[name].named().values(), analyze(LESSONS[name].view())
    certain = {c: int(c in analysis.mines) for c in cells if c in analysis.mines | analysis.safe}
    assert claimed(name) == certain
    tiles = drawn((DOCS / "pictures" / f"reasoning-{name}.svg").read_text())
    shown = {"chance-0": 0, "chance-100": 1}
    assert {cell: shown[t] for cell, ts in tiles.items() for t in ts if t in shown} == certain


@pytest.mark.parametrize("name", LESSONS)
def test_the_marked_numbers_are_enough_and_need_the_rule_that_is_named(name):
    lesson = LESSONS[name]
    view = lesson.view()
    cells = [(x, y) for x in range(view.spec.width) for y in range(view.spec.height)]
    hidden = {cell for cell in cells if view.cell(*cell).adjacent is None}
    rules = [(hidden & {*view.spec.neighbours(*c)}, view.cell(*c).adjacent) for c in lesson.clues]
    assert proved(rules + [(hidden, lesson.total)] * (name == "count"), {}) == claimed(name)
    steps = [step for cell in claimed(name) for step in why(view, *cell).steps]
    named = {step.pattern or step.rule.replace("_", "-") for step in steps}
    assert name in (named or {"forced-guess"})
