from collections import Counter
from random import Random

import pytest

from minesweeper_core import (
    CellState,
    Chord,
    Flag,
    InvalidArgumentError,
    Layout,
    OutOfBoundsError,
    Reveal,
    Status,
    TooComplexError,
    fixed_game,
    new_game,
)
from minesweeper_core.solver import analyze, forgive, review
from minesweeper_core.solver.guessing import forgiving
from tests.oracles import all_cells, clues_of, fitting_layouts, looks_uniform
from tests.players import cells, safe_cells


def shown(game):
    return {
        cell: code
        for cell, code in zip(cells(game.spec), bytes(game.view()), strict=True)
        if code < 9
    }


@pytest.mark.parametrize("policy", ["random", "symmetric", "spread"])
def test_a_player_who_never_guesses_needlessly_always_wins(policy):
    moved = 0
    for seed in range(12):
        game, rng = new_game(10, 8, 18, policy=policy, seed=seed), Random(seed)
        forgive(game, Reveal(0, 0), rng)
        while not game.is_over:
            analysis, before, layout = analyze(game.view()), shown(game), game.layout
            guesses = set(cells(game.spec)) - before.keys() - analysis.mines
            for cell in analysis.safe or [rng.choice(sorted(guesses))]:
                forgive(game, Reveal(*cell), rng, strict=bool(seed % 2))
            assert before.items() <= shown(game).items()
            assert before == clues_of(game.layout.mines, before, 10, 8)
            moved += game.layout != layout
        assert game.status is Status.WON
    assert moved > 5


@pytest.mark.parametrize(
    ("rows", "cell", "strict"), [(".*../..*.", (1, 0), False), ("..../..*./*...", (3, 2), True)]
)
def test_the_new_layout_is_drawn_evenly(rows, cell, strict):
    layout, rng, drawn = Layout.from_text(rows), Random(1), []
    size = layout.width, layout.height
    fitting = fitting_layouts(clues_of(layout.mines, [(0, 0)], *size), 2, *size)
    for _ in range(600):
        game = fixed_game(layout, opened=[(0, 0)])
        forgive(game, Reveal(*cell), rng, strict=strict)
        drawn.append(game.layout.mines)
    assert looks_uniform(drawn, [frozenset(m) for m in fitting if (cell in m) == strict])


def waiting_could_help(cell, fitting, size):
    """Whether, in some layout, opening only proved cells could change the cell's chance."""
    everything = set(all_cells(*size))
    safe = sorted(everything - set().union(*fitting))
    parts = {}
    for mines in fitting:
        parts.setdefault(tuple(clues_of(mines, safe, *size).values()), []).append(mines)
    if len(parts) == 1:
        return False
    share = sum(cell in mines for mines in fitting)
    return any(
        sum(cell in mines for mines in part) * len(fitting) != share * len(part)
        or waiting_could_help(cell, part, size)
        for part in parts.values()
    )


def test_forgive_and_review_agree_and_no_forced_guess_could_have_waited():
    seen = Counter()
    for seed in range(250):
        rng = Random(seed)
        layout = Layout(7, 3, rng.sample(all_cells(7, 3), rng.randint(4, 7)))
        opened = rng.sample(safe_cells(layout), 21 - layout.spec.mines - rng.randint(2, 5))
        fitting = fitting_layouts(clues_of(layout.mines, opened, 7, 3), layout.spec.mines, 7, 3)
        any_safe = len(opened) + len(set().union(*fitting)) < 21
        for cell in set(all_cells(7, 3)) - set(opened):
            (move,) = review(layout, [Reveal(*cell)], opened=opened)
            for strict in False, True:
                game = fixed_game(layout, opened=opened)
                forgive(game, Reveal(*cell), rng, strict=strict)
                needless = strict or cell in layout.mines
                loses = {"blunder": True, "needless_guess": needless}.get(move.verdict, False)
                assert (game.status is Status.LOST) == loses
            if move.verdict == "forced_guess":
                assert not waiting_could_help(cell, fitting, (7, 3))
            seen[move.verdict, any_safe] += 1
    assert min(seen["forced_guess", True], seen["needless_guess", True]) > 20
    assert not seen["needless_guess", False]


def test_a_pair_that_no_later_move_could_settle_is_forced():
    layout = Layout.from_text("*.*..../..*..../......./.....*.")
    move = review(layout, [Reveal(0, 3), Reveal(1, 0)])[-1]
    assert (move.verdict, move.risk, move.least_risk) == ("forced_guess", 0.5, 0)


@pytest.mark.parametrize(
    ("rows", "mine_cell"),
    [
        pytest.param("*HH*oH/o*H*oo/******", (0, 0), id="a sealed region at 1 in 2"),
        pytest.param("*H*oH/oH*oo/***oo", (0, 0), id="a sealed region at 1 in 3"),
    ],
)
def test_a_sealed_region_is_forced_though_a_cell_elsewhere_is_safe(rows, mine_cell):
    layout = Layout.from_text(rows.replace("H", ".").replace("o", "."))
    symbols = zip(cells(layout.spec), rows.replace("/", ""), strict=True)
    opened = [cell for cell, symbol in symbols if symbol == "o"]
    (move,) = review(layout, [Reveal(*mine_cell)], opened=opened)
    assert (move.verdict, move.least_risk) == ("forced_guess", 0)


def test_a_group_with_two_totals_is_tied_through_the_interior_to_a_safe_cell():
    layout, opened = Layout.from_text("*...*..*.."), [(2, 0), (3, 0), (6, 0), (8, 0)]
    fitting = fitting_layouts(clues_of(layout.mines, opened, 10, 1), 3, 10, 1)
    assert waiting_could_help((9, 0), fitting, (10, 1))
    assert review(layout, [Reveal(9, 0)], opened=opened)[0].verdict == "needless_guess"


def test_a_chord_is_forgiven_if_its_guesses_are_forced_and_a_layout_spares_it():
    for rows in "*..", "*../...":
        game = fixed_game(rows, opened=[(1, 0)])
        forgive(game, Flag(2, 0), Random(0))
        assert forgive(game, Chord(1, 0), Random(0)).status is not Status.LOST
        assert game.layout.is_mine(2, 0)


def test_a_chord_onto_a_provable_mine_moves_none():
    game = fixed_game("..*.*/.....", opened=[(0, 0), (1, 0), (0, 1), (1, 1), (2, 1), (3, 1)])
    layout = game.layout
    game.flag(3, 0)
    assert forgive(game, Chord(2, 1), Random(0)).status is Status.LOST
    assert game.layout == layout


def test_a_wasted_click_moves_no_mine():
    game = fixed_game("*..", opened=[(1, 0)])
    assert forgive(game, Chord(1, 0), Random(0)).ignored
    game.flag(0, 0)
    assert forgive(game, Reveal(0, 0), Random(0)).ignored
    assert (game.layout, game.cell(0, 0).state) == (Layout.from_text("*.."), CellState.FLAGGED)


def test_a_position_too_complex_to_count_is_played_as_it_lies(monkeypatch):
    def give_up(grid, budget):
        raise TooComplexError

    monkeypatch.setattr(forgiving, "count_layouts", give_up)
    game = fixed_game("*..", opened=[(1, 0)])
    assert forgive(game, Reveal(0, 0), Random(0)).status is Status.LOST


@pytest.mark.parametrize(
    ("action", "rng", "error"),
    [
        ((0, 0), Random(0), InvalidArgumentError),
        (Reveal(0, 0), 0, InvalidArgumentError),
        (Reveal(3, 0), Random(0), OutOfBoundsError),
    ],
)
def test_bad_arguments(action, rng, error):
    with pytest.raises(error):
        forgive(fixed_game("*..", opened=[(1, 0)]), action, rng)
