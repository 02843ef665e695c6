import copy
import pickle
import random
from collections import Counter

import pytest

from minesweeper_core import (
    Chord,
    Flag,
    InvalidArgumentError,
    Layout,
    OutOfBoundsError,
    Reveal,
    TooComplexError,
    Unflag,
)
from minesweeper_core.solver import review, reviewing
from minesweeper_core.solver.proving.prover import Prover
from tests.oracles import all_cells, around, cascade, clues_of, fitting_layouts
from tests.players import deal, safe_cells


def verdicts(rows, *actions):
    return [move.verdict for move in review(Layout.from_text(rows), actions)]


def judged_by_brute_force(layout, opened, cells):
    size = layout.width, layout.height
    fitting = fitting_layouts(clues_of(layout.mines, opened, *size), layout.spec.mines, *size)

    def risk(cells):
        return sum(bool(mines & cells) for mines in fitting) / len(fitting)

    risks = {cell: risk({cell}) for cell in set(all_cells(*size)) - opened}
    least = min(risks.values())
    guess = "forced_guess" if least else "needless_guess"
    verdict = {0: "proved", 1: "blunder"}.get(risk(cells), guess)
    return verdict, risk(cells), least, {cell for cell in risks if risks[cell] == least}


def careless_game(layout, rng):
    """Some actions, and what brute force says of those that open something."""
    size, mines = (layout.width, layout.height), layout.mines
    cells, opened, flags, actions, expected = all_cells(*size), set(), set(), [], {}
    while len(opened) + len(mines) < len(cells) and len(actions) < 80:
        cell = rng.choice(cells)
        if cell in opened:
            near = around(cell, *size)
            fits = len(near & flags) == len(near & mines)
            action, targets = Chord(*cell), near - opened - flags if fits else set()
        elif rng.random() < (0.85 if cell in mines else 0.3):
            action, targets = (Unflag if cell in flags else Flag)(*cell), set()
            flags ^= {cell}
        else:
            action, targets = Reveal(*cell), {cell} - flags
        if targets:
            first = ("first", 0, 0, None)
            judged = judged_by_brute_force(layout, opened, targets) if opened else first
            expected[len(actions)] = judged
        actions.append(action)
        if targets & mines:
            break
        for target in targets:
            opened |= cascade(target, mines, flags | opened, *size)
    return actions, expected


def test_verdicts_and_risks_against_brute_force():
    seen = Counter()
    for seed in range(300):
        rng = random.Random(seed)
        layout = Layout(4, 4, rng.sample(all_cells(4, 4), rng.randint(2, 3)))
        actions, expected = careless_game(layout, rng)
        moves = review(layout, actions)
        assert [move.index for move in moves] == list(expected)
        for move, (verdict, risk, least, safest) in zip(moves, expected.values(), strict=True):
            assert (move.action, move.verdict) == (actions[move.index], verdict)
            assert (move.risk, move.least_risk) == pytest.approx((risk, least))
            assert move.safest is None if verdict in ("first", "proved") else move.safest in safest
            seen[type(move.action), verdict] += 1
    assert len(seen) == 9  # Each verdict for a reveal, and all but `first` for a chord.


def test_a_chord_is_a_blunder_if_one_of_its_cells_must_be_a_mine_though_none_is_sure():
    # The 1 at (0,0) has the only mine, in one of two cells, so the flag at (2,0) is wrong.
    layout = Layout.from_text("...../.*...")
    moves = review(layout, [Reveal(0, 0), Reveal(1, 0), Flag(2, 0), Chord(1, 0)])
    assert (moves[-1].verdict, moves[-1].risk, moves[-1].safest) == ("blunder", 1, (2, 0))


def test_a_mine_under_the_first_reveal_stays_and_ends_the_game():
    assert verdicts("*..", Reveal(0, 0), Reveal(2, 0)) == ["first"]
    assert verdicts("*..*", Flag(0, 0), Reveal(0, 0), Reveal(1, 0), Reveal(2, 0)) == [
        "first",
        "forced_guess",
    ]


def test_flags_are_numbered_as_moves_and_wasted_clicks_are_not():
    actions = [Reveal(0, 0), Reveal(0, 0), Flag(2, 0), Reveal(3, 0), Reveal(4, 0)]
    moves = review(Layout.from_text("..*.*."), iter(actions))
    assert [(move.index, move.number) for move in moves] == [(0, 1), (3, 3), (4, 4)]
    assert pickle.loads(pickle.dumps(moves)) == copy.deepcopy(moves) == moves


def test_a_position_too_complex_to_count_is_unknown(monkeypatch):
    def give_up(prover, budget):
        raise TooComplexError

    monkeypatch.setattr(Prover, "count", give_up)
    last = review(Layout.from_text("*..*"), [Reveal(1, 0), Reveal(2, 0)])[-1]
    assert (last.verdict, last.risk, last.least_risk) == ("unknown", None, None)


@pytest.mark.parametrize(
    ("layout", "actions", "error"),
    [
        ("..*", [], InvalidArgumentError),
        (Layout.from_text("..*"), 5, InvalidArgumentError),
        (Layout.from_text("..*"), [(0, 0)], InvalidArgumentError),
        (Layout.from_text("..*"), [Reveal(3, 0)], OutOfBoundsError),
    ],
)
def test_bad_arguments(layout, actions, error):
    with pytest.raises(error):
        review(layout, actions)


def test_a_review_that_starts_from_a_position_has_no_first_move():
    layout = Layout.from_text("..*.")
    moves = review(layout, [Reveal(3, 0)], opened=[(0, 0), (1, 0)])
    assert [(move.verdict, move.number) for move in moves] == [("proved", 1)]
    assert review(layout, [Reveal(2, 0)], opened=[(0, 0), (1, 0)])[0].verdict == "blunder"
    assert review(layout, [Reveal(2, 0)], opened=[(0, 0), (1, 0), (3, 0)]) == []


def test_past_the_budget_only_moves_that_need_a_count_are_unknown(monkeypatch):
    layout = deal(16, 16, 40, seed=1)
    actions = [Reveal(8, 8), *(Reveal(*cell) for cell in safe_cells(layout))]
    whole = review(layout, actions)
    monkeypatch.setattr(reviewing, "_STEPS_AT_FIRST", 500)
    monkeypatch.setattr(reviewing, "_STEPS_A_MOVE", 0)
    cut = review(layout, actions)
    changed = {(a.verdict, b.verdict) for a, b in zip(whole, cut, strict=True) if a != b}
    assert ("needless_guess", "unknown") in changed
    assert {verdict for _, verdict in changed} == {"unknown"}
    assert cut[-1].verdict == "proved"


def test_each_action_is_judged_before_the_next_is_taken(monkeypatch):
    events = []

    def actions():
        for x in 1, 2:
            events.append("taken")
            yield Reveal(x, 0)

    def judge(reviewer, action, targets):
        events.append("judged")
        return reviewing._UNKNOWN

    monkeypatch.setattr(reviewing._Reviewer, "judge", judge)
    review(Layout.from_text("...*.*"), actions(), opened=[(4, 0)])
    assert events[:3] == ["taken", "judged", "taken"]
