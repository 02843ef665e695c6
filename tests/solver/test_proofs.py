import json
import pickle
from collections import Counter
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise
from random import Random

import pytest

from minesweeper_core import (
    ContradictionError,
    InvalidArgumentError,
    InvalidBoardError,
    Layout,
    OutOfBoundsError,
    Reveal,
    TooComplexError,
    View,
)
from minesweeper_core.formats import as_json
from minesweeper_core.solver import analyze, best_guess, grade, hint, review, walkthrough, why
from minesweeper_core.solver.counting.budget import Budget
from minesweeper_core.solver.counting.clues import ClueGrid
from minesweeper_core.solver.proving import proofs
from minesweeper_core.solver.proving.contradictions import refute
from minesweeper_core.solver.proving.prover import Prover
from minesweeper_core.solver.proving.wording import explain_step
from tests.oracles import all_cells, around, clues_of, fitting_layouts
from tests.players import deal, safe_cells, view_of


def can_be_met(needs):
    """Whether some choice of mines gives each set of cells its count, by plain backtracking."""
    if any(not 0 <= need <= len(cells) for cells, need in needs):
        return False
    if not (needs := [(cells, need) for cells, need in needs if cells]):
        return True
    cell = min(min(needs, key=lambda need: len(need[0]))[0])
    return any(
        can_be_met([(cells - {cell}, need - (mine and cell in cells)) for cells, need in needs])
        for mine in (False, True)
    )


class Student:
    """Knows the open numbers and the steps so far, and believes no step that does not follow."""

    def __init__(self, layout, opened, graph=None):
        self.layout, self.size = layout, (layout.width, layout.height, graph)
        self.opened, self.mines = set(opened), set()
        self.unknown = set(all_cells(*self.size)) - self.opened

    def need(self, clue):
        near = around(clue, *self.size)
        return near & self.unknown, len(near & (self.layout.mines - self.mines))

    def follows(self, cell, is_mine, clues, with_total=False):
        needs = [*map(self.need, clues), ({cell}, int(not is_mine))]
        if with_total:
            needs.append((self.unknown, self.layout.spec.mines - len(self.mines)))
        return not can_be_met(needs)

    def check(self, step):
        assert self.opened >= set(step.clues)
        assert self.unknown >= {*step.safe, *step.mines} > set()
        for cell in (*step.safe, *step.mines):
            assert self.follows(cell, cell in step.mines, step.clues, step.rule == "count")
        if step.pattern:
            assert step.rule == "two_clues"
            assert step.pattern in step.text
            assert step.pattern in self.readings(step.clues)
        elif step.rule in ("one_clue", "two_clues"):
            assert len(step.clues) == (1 if step.rule == "one_clue" else 2)
        if step.rule == "group":
            assert "But then" in step.text or (self.size[2] and "tried in turn" in step.text)
        self.mines |= set(step.mines)
        self.unknown -= {*step.safe, *step.mines}

    def readings(self, clues):
        """The numbers both ways round, if the clues stand in a line along a straight wall."""
        gaps = {(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(clues)}
        cells = set().union(*(self.need(clue)[0] for clue in clues))
        axis = 1 if gaps == {(1, 0)} else 0
        wall = {cell[axis] for cell in cells}
        if gaps not in ({(1, 0)}, {(0, 1)}) or len(wall) > 1 or clues[0][axis] in wall:
            return []
        text = "-".join(str(self.need(clue)[1]) for clue in clues)
        return [text, text[::-1]]

    def simplest_rule(self):
        """Found without the rules: by asking what each clue, pair or all of them would prove."""
        live = [clue for clue in self.opened if self.need(clue)[0]]

        def proves(clues):
            cells = set().union(*(self.need(clue)[0] for clue in clues))
            return any(self.follows(c, mine, clues) for c in cells for mine in (False, True))

        if any(proves([clue]) for clue in live):
            return "one_clue"
        if len(self.mines) == self.layout.spec.mines:
            return "count"
        if any(proves([a, b]) for a in live for b in live if a < b):
            return "two_clues"
        return "group" if proves(live) else "count"


def scattered(seed, width=5, height=4):
    rng = Random(seed)
    layout = Layout(width, height, rng.sample(all_cells(width, height), rng.randint(2, 6)))
    numbers = [cell for cell in safe_cells(layout) if layout.adjacent(*cell)]
    return layout, rng.sample(numbers, min(len(numbers), rng.randint(4, 9)))


def test_the_student_believes_no_broken_step():
    layout, opened = Layout.from_text("*.*/.../..."), [(0, 1), (1, 1), (2, 1), *all_cells(3, 3)[6:]]
    (step,) = walkthrough(layout, opened)
    Student(layout, opened).check(step)
    for broken in (
        replace(step, safe=((0, 0),), mines=()),
        replace(step, clues=step.clues[:2], pattern=None),
        replace(step, pattern="1-2"),
    ):
        with pytest.raises(AssertionError):
            Student(layout, opened).check(broken)


def test_why_against_brute_force():
    seen = Counter()
    for seed in range(11, 132):
        layout, opened = scattered(seed)
        clues = clues_of(layout.mines, opened, 5, 4)
        fitting = fitting_layouts(clues, layout.spec.mines, 5, 4)
        view = view_of((5, 4), layout.spec.mines, clues, flags=[(seed % 5, 0)])
        for cell in set(all_cells(5, 4)) - set(opened):
            proof, risk = why(view, *cell), sum(cell in mines for mines in fitting) / len(fitting)
            assert (proof.verdict, proof.risk) == (
                {0: "safe", 1: "mine"}.get(risk, "unknown"),
                risk,
            )
            assert "({},{})".format(*cell) in proof.text
            assert bool(proof.steps) == (risk in (0, 1))
            student = Student(layout, opened)
            for step in proof.steps:
                student.check(step)
            if proof.steps:
                assert (step.mines if risk else step.safe) == (cell,)
                seen[step.rule, proof.verdict] += 1
    assert len(seen) == 8  # Each rule proves both verdicts.


def test_the_steps_of_a_hint_prove_it_and_its_reasoning_keeps_the_cell_back():
    seen = set()
    for seed in range(500):
        layout, opened = scattered(seed)
        advice = hint(view_of((5, 4), layout.spec.mines, clues_of(layout.mines, opened, 5, 4)))
        student, name = Student(layout, opened), "({},{})".format(*advice.position)
        for step in advice.steps:
            student.check(step)
            seen.add(step.rule)
        assert advice.reasoning
        assert name in advice.text
        assert name not in advice.reasoning
        assert set(advice.clues) == {clue for step in advice.steps for clue in step.clues}
        assert set(advice.mines) == student.mines
        assert not advice.steps if advice.risk else advice.steps[-1].safe == (advice.position,)
    assert len(seen) == 4


def hardest(steps, cleared):
    rules = {step.rule for step in steps if step.clues}  # "All mines are found" is easy.
    if not cleared:
        return "guess"
    return "hard" if rules & {"group", "count"} else "medium" if "two_clues" in rules else "easy"


def test_a_walkthrough_always_takes_the_simplest_step():
    seen = Counter()
    for seed in range(150):
        layout, opened = scattered(seed)
        opened = opened[: 2 + seed % 4]
        student, steps = Student(layout, opened), walkthrough(layout, opened)
        for step in steps:
            assert step.rule == student.simplest_rule()
            student.check(step)
            student.opened |= set(step.safe)
            seen[step.rule] += 1
        assert not any(student.follows(c, False, student.opened, True) for c in student.unknown)
        cleared = student.unknown <= layout.mines
        assert hardest(steps, cleared) == grade(layout, opened=opened)
    assert len(seen) == 4


def test_walkthroughs_of_dealt_boards_agree_with_their_grades_and_name_every_pattern():
    grades, patterns = set(), set()
    for seed in range(150):
        layout = deal(9, 9, 14, seed=seed, first_click="opening")
        student, steps = Student(layout, [(4, 4)]), walkthrough(layout, [(4, 4)])
        for step in steps:
            if step.rule == "count":  # Backtracking over a whole board would take too long.
                assert not layout.mines & set(step.safe)
                student.unknown -= set(step.safe)
            else:
                student.check(step)
            student.opened |= set(step.safe)
            patterns.add(step.pattern)
        grades.add(found := hardest(steps, student.unknown <= layout.mines))
        assert found == grade(layout, (4, 4))
    assert (len(grades), patterns) == (4, {"1-1", "1-2", "1-2-1", "1-2-2-1", None})


@pytest.mark.parametrize(
    ("rows", "mines", "pattern"),
    [
        ("HHHHH/11211/00000", 2, "1-2-1"),
        ("HHH/121/000", 2, "1-2-1"),
        ("H10/H10/H20/H10/H10", 2, "1-2-1"),
        ("0000/1221/HHHH", 2, "1-2-2-1"),
        ("HHH/232/1F1/111", 3, "1-2-1"),
    ],
)
def test_a_hint_names_the_pattern(rows, mines, pattern):
    advice = hint(View.from_text(rows, mines))
    assert pattern in [step.pattern for step in advice.steps]
    assert f"a {pattern} pattern" in advice.text
    assert f"a {pattern} pattern" in advice.reasoning


def test_cells_that_need_no_proof():
    lost = View.from_text("1*1H", 1)
    assert [why(lost, x, 0).verdict for x in range(4)] == ["safe", "mine", "safe", "safe"]
    assert [len(why(lost, x, 0).steps) for x in range(4)] == [0, 0, 0, 1]
    untouched = why(View.from_text("HHHH", 1), 0, 0)
    assert (untouched.verdict, untouched.risk) == ("unknown", 0.25)
    assert "first reveal" in untouched.text


def test_a_position_too_complex_to_count_still_has_its_local_proofs(monkeypatch):
    rng = Random(1)
    layout = Layout(40, 40, rng.sample(all_cells(40, 40), 500))
    opened = [(x, y) for x, y in safe_cells(layout) if x % 2 and y % 2]
    view = view_of((40, 40), 500, clues_of(layout.mines, opened, 40, 40))
    monkeypatch.setattr(proofs, "Budget", lambda steps=0: Budget(20_000))
    zero = next(cell for cell in opened if not layout.adjacent(*cell))
    assert why(view, zero[0] - 1, zero[1]).verdict == "safe"
    assert proofs.quick_count(ClueGrid(view)) is None
    with pytest.raises(TooComplexError):
        [why(view, x, 20) for x in range(40)]


def test_json_forms():
    view = View.from_text("1H1H", 1)
    proof = why(view, 3, 0)
    form = json.loads(json.dumps(as_json(proof)))
    assert (form["verdict"], form["risk"], form["text"]) == ("safe", 0, proof.text)
    assert form["steps"][1] == as_json(proof.steps[1]) == as_json(hint(view))["steps"][1]
    assert form["steps"][1] == {
        "rule": "one_clue",
        "pattern": None,
        "clues": [[2, 0]],
        "safe": [[3, 0]],
        "mines": [],
        "text": proof.steps[1].text,
    }
    assert pickle.loads(pickle.dumps(proof)) == proof
    assert as_json(best_guess(View.from_text("H1H", 1))) == {
        "position": [0, 0],
        "risk": 0.5,
        "win_chance": 0.5,
        "searched": True,
    }
    (move,) = review(Layout.from_text("*.."), [Reveal(2, 0)], opened=[(1, 0)])
    assert as_json(move) == as_json(Reveal(2, 0)) | {
        "index": 0,
        "number": 1,
        "verdict": "forced_guess",
        "risk": 0.5,
        "least_risk": 0.5,
        "safest": [2, 0],
    }


VIEW, LAYOUT = View.from_text("1HH", 1), Layout.from_text(".*.")


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda: why("1HH", 0, 0), InvalidArgumentError),
        (lambda: why(VIEW, 3, 0), OutOfBoundsError),
        (lambda: why(VIEW, Decimal("NaN"), 0), InvalidArgumentError),
        (lambda: analyze(VIEW).probability(Decimal("NaN"), 0), InvalidArgumentError),
        (lambda: why(View.from_text("2HH", 1), 2, 0), ContradictionError),
        (lambda: walkthrough(".*.", [(0, 0)]), InvalidArgumentError),
        (lambda: walkthrough(LAYOUT, (0, 0)), InvalidArgumentError),
        (lambda: walkthrough(LAYOUT, [(1, 0)]), InvalidBoardError),
        (lambda: walkthrough(LAYOUT, [(3, 0)]), OutOfBoundsError),
        (lambda: grade(LAYOUT), InvalidArgumentError),
        (lambda: grade(LAYOUT, opened=[(0, 1)]), OutOfBoundsError),
    ],
)
def test_bad_arguments(call, error):
    with pytest.raises(error):
        call()


def check_case(case, needs):
    """Each link follows from its own clues, and each branch ends in clues that cannot be met."""

    def decided(needs, safe, mines):
        return {
            at: (cells - {*safe, *mines}, need - len(cells & {*mines}))
            for at, (cells, need) in needs.items()
        }

    needs = decided(needs, *(([], [case.cell]) if case.is_mine else ([case.cell], [])))
    for step in case.steps:
        for cell in step.cells:
            opposite = {cell}, int(cell in step.safe)
            assert not can_be_met([*(needs[clue.at] for clue in step.clues), opposite])
        needs = decided(needs, step.safe, step.mines)
    if not case.fork:
        assert not can_be_met([needs[clue.at] for clue in case.broken])
        return 0
    first, second = case.fork
    assert (first.cell, first.is_mine) == (second.cell, not second.is_mine)
    return 1 + check_case(first, needs) + check_case(second, needs)


def test_the_argument_of_a_group_reaches_a_contradiction_in_every_branch():
    forks = Counter()
    for seed in range(25):
        rng = Random(seed)
        layout = Layout(9, 9, rng.sample(all_cells(9, 9), 24))
        clues = clues_of(layout.mines, rng.sample(safe_cells(layout), 26), 9, 9)
        prover = Prover(ClueGrid(view_of((9, 9), 24, clues)))
        prover.prove_locally(lambda step: [])
        for step in prover.by_group(Budget()) + prover.by_group(Budget(), mine=True):
            case = refute(step)
            assert (case.cell, case.is_mine) == (*step.cells, bool(step.safe))
            count = check_case(case, {at: (set(cells), need) for at, need, cells in step.clues})
            assert explain_step(prover.grid, step).count("But then") == count + 1
            forks[min(count, 1)] += 1
    assert forks[0] > 20
    assert forks[1] > 2


@pytest.mark.parametrize(
    ("rows", "mines", "clue"), [("H3H", 1, (1, 0)), ("HHH/15H", 3, (1, 1)), ("1HH", 0, None)]
)
def test_a_contradiction_says_which_clue_is_at_fault(rows, mines, clue):
    with pytest.raises(ContradictionError) as caught:
        why(View.from_text(rows, mines), 2, 0)
    assert pickle.loads(pickle.dumps(caught.value)).clue == clue
