from functools import cache
from random import Random

import pytest

from minesweeper_core import Layout, Position, Reveal, Unflag, View, fixed_game
from minesweeper_core.solver import Guess, analyze, best_guess, hint
from minesweeper_core.solver.guessing import best_guess as guessing
from minesweeper_core.solver.guessing import endgame
from minesweeper_core.solver.proving.wording import _percent as percent
from tests.oracles import all_cells, around, clues_of, fitting_layouts
from tests.players import safe_cells, view_of


def wins_by_cell(fitting, hidden, size):
    """How many layouts each first move wins, trying every order of every cell."""

    def after(cell, layouts, left):
        by_number = {}
        for mines in layouts:
            if cell not in mines:
                by_number.setdefault(len(around(cell, *size) & mines), []).append(mines)
        return sum(wins(frozenset(part), left - {cell}) for part in by_number.values())

    @cache
    def wins(layouts, left):
        return 1 if len(layouts) == 1 else max(after(cell, layouts, left) for cell in left)

    return {cell: after(cell, list(map(frozenset, fitting)), frozenset(hidden)) for cell in hidden}


def small_positions(count, seed):
    """Views with few hidden cells, each with its fitting layouts and the wins of each move."""
    rng = Random(seed)
    while count:
        size = rng.choice([(4, 3), (6, 2), (4, 4), (5, 3), (9, 1), (2, 6)])
        layout = Layout(*size, rng.sample(all_cells(*size), rng.randint(2, 5)))
        safe = safe_cells(layout)
        rng.shuffle(safe)
        safe.sort(key=lambda cell: max(cell[0], cell[1]) + 3 * rng.random())
        opened = safe[: max(1, size[0] * size[1] - rng.randint(7, 9))]
        if len(opened) < len(safe):
            clues = clues_of(layout.mines, opened, *size)
            view = view_of(size, layout.spec.mines, clues)
            if count % 8 == 0 or not analyze(view).safe:
                fitting = fitting_layouts(clues, layout.spec.mines, *size)
                yield view, fitting, wins_by_cell(fitting, set(all_cells(*size)) - set(clues), size)
                count -= 1


@pytest.fixture(scope="module")
def positions():
    return list(small_positions(200, seed=0))


def test_the_endgame_agrees_with_a_naive_search(positions):
    riskier = 0
    for view, fitting, wins in positions:
        guess = best_guess(view)
        assert guess.win_chance == max(wins.values()) / len(fitting)
        assert wins[guess.position] == max(wins.values())
        assert guess.risk == sum(guess.position in mines for mines in fitting) / len(fitting)
        assert guess.searched
        advice, plain = hint(view, lookahead=True), hint(view)
        if plain.risk:
            assert (advice.position, advice.risk) == (guess.position, guess.risk)
            assert ("best chance to win" in advice.text) == (guess.risk > plain.risk)
            riskier += guess.risk > plain.risk
        else:
            assert (advice, guess.risk) == (plain, 0)
    assert riskier


@pytest.mark.parametrize("method", ["sealed regions", "50/50s"])
def test_a_guess_taken_at_once_gives_nothing_away(positions, method):
    def only_sealed(count, budget):
        for region in endgame.sealed_regions(count, budget):
            return endgame.solve(count, region, budget)[0]
        return None

    def only_fifty_fifties(count, budget):
        return guessing.FiftyFifties(count, budget).unavoidable()

    taken = 0
    for view, _, wins in positions:
        count = guessing.count_layouts(guessing.ClueGrid(view), guessing.Budget())
        find = only_sealed if method == "sealed regions" else only_fifty_fifties
        if not count.safe and (cell := find(count, guessing.Budget())) is not None:
            assert wins[count.grid.position(cell)] == max(wins.values())
            taken += 1
    assert taken > 5


def true_wins(view):
    size = view.spec.width, view.spec.height
    shown = dict(zip(all_cells(*size), bytes(view), strict=True))
    clues = {cell: code for cell, code in shown.items() if code < 9}
    fitting = fitting_layouts(clues, view.spec.mines, *size)
    return wins_by_cell(fitting, shown.keys() - clues.keys(), size)


@pytest.fixture
def no_endgame(monkeypatch):
    monkeypatch.setattr(endgame, "_MOST_LAYOUTS", 0)


def test_two_moves_ahead_win_half_of_what_least_risk_throws_away(positions, no_endgame):
    ahead = plain = 0
    for view, fitting, wins in positions:
        best = max(wins.values())
        ahead += (best - wins[best_guess(view).position]) / len(fitting)
        plain += (best - wins[hint(view).position]) / len(fitting)
    assert ahead < plain / 2


@pytest.mark.parametrize(("rows", "mines"), [("2HHH/2HHH/13HH", 5), ("12HH/H4HH/HHHH", 5)])
def test_a_guess_that_averts_a_fifty_fifty_is_preferred(no_endgame, rows, mines):
    view = View.from_text(rows, mines)
    wins = true_wins(view)
    assert wins[best_guess(view).position] == max(wins.values())


def on_a_large_board(rows, mines):
    """These rows at the top left of an otherwise hidden Expert board."""
    rows = rows.split("/")
    return View.from_text("/".join(r.ljust(30, "H") for r in rows + [""] * (16 - len(rows))), mines)


@pytest.mark.parametrize(
    ("rows", "cell", "why"),
    [
        ("HH/14/25", (0, 0), "no other move can help this area"),
        ("13/HHH8", (0, 1), "in a 50/50 that no other move can settle"),
    ],
)
def test_a_fifty_fifty_walled_in_by_mines_is_taken_before_a_safer_cell(rows, cell, why):
    view = on_a_large_board(rows, 99)
    assert best_guess(view) == Guess(Position(*cell), 0.5)
    assert why in hint(view, lookahead=True).text


@pytest.mark.parametrize(
    ("rows", "cell"),
    [
        pytest.param("000000/122211/1HH4H3/24HHHH/HHHH32", (2, 3), id="square"),
        pytest.param("00001H/01122H/24H3H2/HHH32H/3H311H", (5, 0), id="chain"),
    ],
)
def test_a_fifty_fifty_of_four_cells_is_known_as_one(no_endgame, rows, cell):
    view = View.from_text(rows, 8)
    assert best_guess(view) == Guess(Position(*cell), 0.5)
    count = guessing.count_layouts(guessing.ClueGrid(view), guessing.Budget())
    assert guessing.choose(count).reason is guessing.Reason.FIFTY_FIFTY


def test_a_fifty_fifty_that_another_cell_may_settle_is_left():
    assert best_guess(on_a_large_board("13", 99)).risk < 0.5


def test_the_hint_says_why_it_passes_over_the_least_risky_cell():
    rows = "1HHHHHHH1/" + "HHHHHHHHH/" * 5 + "HH2HHHHHH/12HHHHHHH/01HHHHHHH"
    assert hint(View.from_text(rows, 16), lookahead=True).text == (
        "no cell is provably safe, so a guess is forced: (0,5) has a risk of 18.8%, "
        "against 17.8% at (1,5), but it is likelier to lead to safe moves"
    )


def test_a_safe_cell_comes_first():
    assert best_guess(on_a_large_board("0", 99)) == Guess(Position(1, 0), 0.0, None, True)


def test_a_flag_is_no_obstacle():
    advice = hint(View.from_text("F1F", 1), lookahead=True)
    assert advice.action == Unflag(0, 0)
    assert hint(View.from_text("H1H", 1), lookahead=True).action == Reveal(0, 0)


@pytest.mark.parametrize(
    "view",
    [
        View.from_text("HHH/HHH", 2),
        View.from_text("H0H/HHH/HHH", 1),
        View.from_text("H1/1H", 1),
        on_a_large_board("0", 99),
        on_a_large_board("HH/14/25", 99),
        on_a_large_board("13/HHH8", 99),
        on_a_large_board("1", 99),
    ],
    ids=["untouched", "safe in an endgame", "endgame", "safe", "sealed", "50/50", "scored"],
)
def test_of_equal_cells_the_unflagged_is_taken(view):
    first = best_guess(view)
    rows = [list(row) for row in str(view).split()]
    rows[first.position.y][first.position.x] = "F"
    second = best_guess(View.from_text("/".join(map("".join, rows)), view.spec.mines))
    assert second.position != first.position
    assert (second.risk, second.win_chance) == (first.risk, first.win_chance)


def test_before_the_first_click_and_after_the_end():
    game = fixed_game("*.*.")
    assert best_guess(game.view()) == Guess(Position(0, 0), 0.0)
    game.reveal(1, 0)
    game.reveal(0, 0)
    assert best_guess(game.view()) is None
    game.undo()
    game.reveal(3, 0)
    assert best_guess(game.view()) is None


def test_past_its_budget_it_gives_the_least_risky_cell(monkeypatch):
    view = on_a_large_board("1", 99)
    assert best_guess(view).searched
    monkeypatch.setattr(guessing, "_SCORING_STEPS", 10)
    plain = hint(view)
    assert best_guess(view) == Guess(plain.position, plain.risk, None, searched=False)
    assert hint(view, lookahead=True) == plain


def test_an_unproved_chance_never_reads_as_certain():
    assert "is 0.025%" in hint(View.from_text("1" + "H" * 4000, 2)).text
    assert (percent(0.0), percent(1e-7)) == ("under 0.0001%", "under 0.0001%")
    assert "over 99.9%" in hint(View.from_text("1" + "H" * 4000, 3999)).text


@pytest.mark.parametrize("length", [190, 700])
def test_a_long_endgame_does_not_pass_the_recursion_limit(length):
    guess = best_guess(View.from_text("1" + "H" * length, 2))
    assert guess.risk == 1 / (length - 1)
    assert (guess.win_chance is None) == (length > 200)
