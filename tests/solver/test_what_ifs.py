"""Counts, what-ifs and samples, against a list of every layout."""

import copy
import pickle
from collections import Counter
from itertools import islice
from math import comb
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper_core import InvalidArgumentError, OutOfBoundsError, View
from minesweeper_core.solver import analyze, best_guess, hint, plainly_safe
from tests.oracles import all_cells, around, clues_of, fitting_layouts, layouts, looks_uniform
from tests.players import cells, played_positions, safe_cells, view_of


def check(analysis, fitting, opened, size):
    assert analysis.layout_count == len(fitting)
    assert Counter(layout.mines for layout in analysis.layouts()) == Counter(
        map(frozenset, fitting)
    )
    assert analysis.sample(Random(0)).mines in fitting
    assert analysis.probabilities() == [
        [sum((x, y) in mines for mines in fitting) / len(fitting) for x in range(size[0])]
        for y in range(size[1])
    ]
    assert analysis.safe == set(all_cells(*size)) - set(opened) - set().union(*fitting)
    assert analysis.mines == set.intersection(*fitting)
    for cell in all_cells(*size):
        near = around(cell, *size)
        shown = Counter(len(near & mines) for mines in fitting if cell not in mines)
        assert analysis.numbers(*cell) == {n: times / len(fitting) for n, times in shown.items()}


@settings(max_examples=250)
@given(layouts(max_width=7, max_height=2, max_density=0.4), st.randoms(use_true_random=True))
def test_flat_boards(layout, rng):
    check_a_chain_of_what_ifs(layout, rng)


@settings(max_examples=150)
@given(layouts(max_width=4, max_height=4, max_density=0.3), st.randoms(use_true_random=True))
def test_square_boards(layout, rng):
    check_a_chain_of_what_ifs(layout, rng)


def check_a_chain_of_what_ifs(layout, rng):
    size, safe = (layout.width, layout.height), safe_cells(layout)
    clues = clues_of(layout.mines, rng.sample(safe, rng.randint(0, len(safe) // 2)), *size)
    fitting = fitting_layouts(clues, layout.spec.mines, *size)
    view = view_of(size, layout.spec.mines, clues)
    analysis = analyze(view)
    check(analysis, fitting, clues, size)
    assert set(plainly_safe(view)) <= analysis.safe
    for _ in range(5):
        cell, number = rng.choice(all_cells(*size)), rng.choice([None, -1, 0, 1, 1, 2, 2, 3, 9])
        near = around(cell, *size)
        left = [m for m in fitting if cell not in m and number in (None, len(near & m))]
        supposed = analysis.given(*cell, number)
        assert (supposed is None) == (not left)
        if left:
            analysis, fitting = supposed, left
            clues |= {} if number is None else {cell: number}
            check(analysis, fitting, clues, size)


@pytest.mark.parametrize(("rows", "mines"), [("1HHHH/HH2HH", 3), ("H1H1HHH1H1HHH", 5)])
def test_samples_are_uniform(rows, mines):
    """In both, the frontier holds more mines or fewer, and the totals are not equally likely."""
    view, rng = View.from_text(rows, mines), Random(1)
    size = view.spec.width, view.spec.height
    clues = {c: n for c, n in zip(cells(view.spec), bytes(view), strict=True) if n < 9}
    fitting = [frozenset(found) for found in fitting_layouts(clues, mines, *size)]
    analysis = analyze(view)
    samples = [analysis.sample(rng).mines for _ in range(3000)]
    assert looks_uniform(samples, fitting)
    assert not looks_uniform([*samples[300:], *[fitting[0]] * 300], fitting)


def test_played_positions_agree_with_a_fresh_analysis():
    rng = Random(2)
    for view in list(played_positions(3))[::3]:
        analysis, rows = analyze(view), str(view)
        layout = analysis.sample(rng)
        opened = [c for c, n in zip(cells(view.spec), bytes(view), strict=True) if n < 9]
        assert all(layout.adjacent(*c) == view.cell(*c).adjacent for c in opened)
        assert len(set(islice(analysis.layouts(), 20))) == min(20, analysis.layout_count)
        for x, y in rng.sample(sorted(set(safe_cells(layout)) - set(opened)), 1):
            for number, chance in analysis.numbers(x, y).items():
                at = y * 31 + x
                fresh = analyze(View.from_text(f"{rows[:at]}{number}{rows[at + 1 :]}", 99))
                assert analysis.given(x, y, number).probabilities() == fresh.probabilities()
                assert chance == fresh.layout_count / analysis.layout_count


def test_counts_are_exact_however_long():
    view = view_of((30, 16), 99, {(0, 0): 1})
    assert analyze(view).layout_count == 3 * comb(476, 98)


def test_a_chain_longer_than_the_recursion_limit():
    analysis = analyze(View.from_text("H1" * 3000 + "HH", 1501))
    assert len(list(analysis.layouts())) == analysis.layout_count == 2


def test_a_detonated_mine_is_in_every_layout():
    analysis = analyze(View.from_text("*1HH", 2))
    assert [str(layout) for layout in analysis.layouts()] == ["*..*"]
    assert (analysis.numbers(0, 0), analysis.given(0, 0)) == ({}, None)


class Index:
    def __init__(self, value):
        self.value = value

    def __index__(self):
        return self.value


def test_arguments():
    analysis = analyze(View.from_text("1HH/HHH", 2))
    assert analysis.probability(Index(2), Index(0)) == 0.5
    assert analysis.numbers(Index(2), Index(0)) == analysis.numbers(2, 0)
    assert analysis.given(Index(2), Index(0), Index(1)).layout_count == 1
    for method in (analysis.probability, analysis.numbers, analysis.given):
        for cell in [(1.0, 0), (0, "0"), (None, 0)]:
            with pytest.raises(InvalidArgumentError, match="whole number"):
                method(*cell)
        for cell in [(3, 0), (0, -1), (-1, 0), (0, 2)]:
            with pytest.raises(OutOfBoundsError):
                method(*cell)
    with pytest.raises(InvalidArgumentError, match="number"):
        analysis.given(2, 0, "1")
    with pytest.raises(InvalidArgumentError, match="rng"):
        analysis.sample(7)
    for solve in (analyze, hint, best_guess, plainly_safe):
        with pytest.raises(InvalidArgumentError, match="View"):
            solve("1HH/HHH")


@pytest.mark.parametrize(
    "twin", [copy.copy, copy.deepcopy, lambda v: pickle.loads(pickle.dumps(v))]
)
def test_results_can_be_copied(twin):
    view = View.from_text("H1H1HHH1H1HHH", 5)
    analysis = analyze(view)
    before = twin(analysis)
    expected = analysis.probabilities(), analysis.numbers(5, 0), set(analysis.layouts())
    for other in (before, twin(analysis)):
        assert (other.probabilities(), other.numbers(5, 0), set(other.layouts())) == expected
    for value in (hint(view), best_guess(view)):
        assert twin(value) == value
