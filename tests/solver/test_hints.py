from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper_core import ContradictionError, Reveal, Status, Unflag, View, fixed_game, new_game
from minesweeper_core.solver import hint
from tests.oracles import all_cells, around, clues_of, fitting_layouts, layouts
from tests.players import follow_hints, safe_cells, view_of


def hint_after(rows, click):
    game = fixed_game(rows)
    game.reveal(*click)
    return hint(game.view())


def test_the_mine_count_is_named_as_the_reason():
    advice = hint_after("..*.", (0, 0))
    assert (advice.action, advice.risk) == (Reveal(3, 0), 0)
    assert "all mines are found" in advice.text


def test_the_one_two_one():
    advice = hint_after("*.*/.../...", (1, 2))
    assert (advice.position, advice.clues) == ((1, 0), ((0, 1), (1, 1), (2, 1)))
    assert advice.mines in (((0, 0),), ((2, 0),))
    assert all(clue in advice.text for clue in ("1 at (0,1)", "2 at (1,1)", "1 at (2,1)"))


def test_a_flagged_mine_needs_no_explaining():
    advice = hint(View.from_text("1F1HHH", 2))
    assert advice.text == "the 1 at (2,0) already touches its mine, so (3,0) is safe"
    assert hint(View.from_text("1H1HHH", 2)).text.endswith(f"(1,0) is a mine; {advice.text}")


def test_a_wrong_flag_is_pointed_out():
    advice = hint(View.from_text("01HF", 1))
    assert advice.action == Unflag(3, 0)
    assert "flag is wrong" in advice.text
    elsewhere = hint(View.from_text("0HH1HF", 1))
    assert elsewhere.action == Reveal(1, 0)
    assert "flag at (5,0) is wrong" in elsewhere.text


def test_a_forced_guess():
    advice = hint(View.from_text("1HH/HHH", 2))
    assert advice.risk == 1 / 3
    assert "guess is forced" in advice.text


def test_before_the_first_click_and_after_the_end():
    game = fixed_game("*.*.")
    assert (hint(game.view()).action, hint(game.view()).risk) == (Reveal(2, 0), 0)
    game.reveal(1, 0)
    game.reveal(0, 0)
    assert hint(game.view()) is None
    game.undo()
    game.reveal(3, 0)
    assert hint(game.view()) is None


def proved_by(cell, clues, hidden, size):
    """Whether these clues alone, whatever the count of mines, keep the cell clear."""
    seen = sorted(hidden & set().union(*(around(clue, *size) for clue in clues)))
    for choice in product([False, True], repeat=len(seen)):
        mines = {c for c, mine in zip(seen, choice, strict=True) if mine}
        if cell in mines and all(len(around(c, *size) & mines) == n for c, n in clues.items()):
            return False
    return cell in seen


@settings(max_examples=1200)
@given(layouts(max_width=5, max_height=4, max_density=0.45), st.randoms(use_true_random=True))
def test_hints_against_brute_force(layout, rng):
    size, count = (layout.width, layout.height), layout.spec.mines
    numbers = [cell for cell in safe_cells(layout) if layout.adjacent(*cell)]
    if len(numbers) < 2:
        return
    clues = clues_of(
        layout.mines,
        rng.sample(numbers, rng.randint(len(numbers) // 3 + 1, len(numbers)) - 1 or 1),
        *size,
    )
    hidden = set(all_cells(*size)) - set(clues)
    flags = {cell for cell in sorted(hidden) if rng.random() < 0.2}
    advice = hint(view_of(size, count, clues, flags))
    fitting = fitting_layouts(clues, count, *size)
    risks = {cell: sum(cell in mines for mines in fitting) / len(fitting) for cell in hidden}
    assert advice.risk == risks[advice.position] == min(risks.values())
    assert advice.action == (Unflag if advice.position in flags else Reveal)(*advice.position)
    assert all(risks[cell] == 1 for cell in advice.mines)
    if advice.risk == 0 and "mine count" not in advice.text:
        assert proved_by(advice.position, {c: clues[c] for c in advice.clues}, hidden, size)


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
@pytest.mark.parametrize(("spec", "games"), [((9, 9, 10), 25), ((30, 16, 99), 2)], ids=str)
def test_hints_alone_win_a_no_guess_game_despite_wrong_flags(spec, games, level):
    texts = []
    for seed in range(games):
        game = new_game(*spec, policy="no-guess", seed=seed, options={"level": level})
        for x in range(spec[0]):
            game.flag(x, x % spec[1])
        hints = follow_hints(game)
        assert game.status is Status.WON
        assert not any(advice.risk for advice in hints)
        texts += [advice.text for advice in hints]
    beyond_pairs = any("uppose that" in t or "mine count leaves" in t for t in texts)
    assert beyond_pairs == (level == "hard")


def test_an_easy_move_on_a_large_board_needs_no_count(monkeypatch):
    def strip(start):
        return View.from_text(start.ljust(150_000, "H"), 9)

    with monkeypatch.context() as patched:
        patched.setattr("minesweeper_core.solver.proving.hints.quick_count", None)
        assert hint(strip("1H1")).position == (3, 0)
        with pytest.raises(ContradictionError, match=r"the 2 at \(0,0\)"):
            hint(strip("2H1"))
    view = View.from_text("0HH1HF".ljust(150_000, "H"), 1)
    assert "flag at (5,0) is wrong" in hint(view).text
