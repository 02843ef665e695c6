from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper_core import (
    ContradictionError,
    OutOfBoundsError,
    TooComplexError,
    View,
    fixed_game,
    puzzles,
)
from minesweeper_core.solver import analyze, hint
from tests.oracles import all_cells, clues_of, fitting_layouts, layouts
from tests.players import cells, deal, played_positions, safe_cells, view_of


def check_against_brute_force(size, count, clues, flags=()):
    view, fitting = view_of(size, count, clues, flags), fitting_layouts(clues, count, *size)
    if not fitting:
        with pytest.raises(ContradictionError):
            analyze(view)
        return
    analysis = analyze(view)
    odds = {
        c: Fraction(sum(c in mines for mines in fitting), len(fitting)) for c in all_cells(*size)
    }
    assert {c: analysis.probability(*c) for c in odds} == {c: float(p) for c, p in odds.items()}
    assert analysis.safe == {c for c, p in odds.items() if p == 0 and c not in clues}
    assert analysis.mines == {c for c, p in odds.items() if p == 1}
    assert analysis.wrong_flags == analysis.safe & set(flags)


@settings(max_examples=600)
@given(layouts(max_width=6, max_height=3, max_density=0.5), st.randoms(use_true_random=True))
def test_possible_positions(layout, rng):
    size, safe = (layout.width, layout.height), safe_cells(layout)
    clues = clues_of(layout.mines, rng.sample(safe, rng.randint(0, len(safe))), *size)
    flags = [cell for cell in all_cells(*size) if cell not in clues and rng.random() < 0.3]
    check_against_brute_force(size, layout.spec.mines, clues, flags)


@settings(max_examples=600)
@given(layouts(max_width=5, max_height=3, max_density=0.5), st.randoms(use_true_random=True))
def test_positions_with_a_number_or_the_count_changed(layout, rng):
    size, safe = (layout.width, layout.height), safe_cells(layout)
    clues = clues_of(layout.mines, rng.sample(safe, rng.randint(1, len(safe))), *size)
    count = layout.spec.mines
    if rng.random() < 0.5:
        clues[rng.choice(sorted(clues))] = rng.randint(0, 3)
    else:
        count = rng.randrange(size[0] * size[1])
    check_against_brute_force(size, count, clues)


def test_interior_odds():
    analysis = analyze(View.from_text("1HH/HHH", 2))
    assert [analysis.probability(*c) for c in all_cells(3, 2)] == [
        0,
        1 / 3,
        1 / 2,
        1 / 3,
        1 / 3,
        1 / 2,
    ]
    with pytest.raises(OutOfBoundsError):
        analysis.probability(3, 0)


def test_a_wrong_flag_does_not_pass():
    game = fixed_game("..*.")
    game.reveal(0, 0)
    game.flag(3, 0)
    assert analyze(game.view()).wrong_flags == {(3, 0)}


def test_a_detonated_mine_counts():
    analysis = analyze(View.from_text("*1HH", 2))
    assert (analysis.safe, analysis.mines, analysis.probability(0, 0)) == ({(2, 0)}, {(3, 0)}, 1)


@pytest.mark.parametrize(
    ("rows", "mines", "message"),
    [
        ("H3H", 2, r"the 3 at \(1,0\)"),
        ("0H1", 1, r"the . at \(.,0\)"),
        ("12/HH/HH", 2, r"the . at \(.,0\)"),
        ("H2HH", 1, "at least 2"),
        ("1H0/HHH", 4, "at most 1"),
    ],
)
def test_a_contradiction_names_its_cause(rows, mines, message):
    for solve in (analyze, hint):
        with pytest.raises(ContradictionError, match=message):
            solve(View.from_text(rows, mines))


@pytest.mark.parametrize(("size", "games"), [((30, 16, 99), 12), ((100, 100, 2000), 1)])
def test_played_positions_are_consistent_with_their_layout(size, games):
    for seed in range(games):
        layout = deal(*size, seed=seed, first_click="opening")
        for view in list(played_positions(seed, size))[:: 1 + size[0] // 10]:
            analysis = analyze(view)
            assert sum(analysis.probability(*c) for c in cells(view.spec)) == pytest.approx(size[2])
            assert analysis.mines <= layout.mines
            assert not analysis.safe & layout.mines


def test_a_tangle_is_too_complex_but_still_gets_its_easy_move():
    lattice = {(x, y): 3 for x in range(1, 60, 2) for y in range(1, 60, 2)}
    view = view_of((64, 61), 900, lattice | {(63, 0): 0})
    with pytest.raises(TooComplexError, match="steps"):
        analyze(view)
    assert hint(view).clues == ((63, 0),)


def test_pairs_are_settled_before_a_count_is_given_up():
    puzzle = puzzles.make_puzzle(25, 25, 156, seed=4)
    analysis = analyze(puzzles.as_view(puzzle))
    assert (analysis.layout_count, analysis.mines) == (1, puzzles.solve(puzzle).mines)
