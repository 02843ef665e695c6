"""The solver, the puzzles and the figures on every kind of tiling, against the same oracles."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper_core import (
    ContradictionError,
    Game,
    InvalidBoardError,
    Layout,
    Reveal,
    Spec,
    Status,
    View,
    bots,
    load_tiling,
    solver,
)
from minesweeper_core.engine import graph as graphs
from minesweeper_core.puzzles import Puzzle, as_view, solve
from minesweeper_core.solver.counting import exact_count
from minesweeper_core.solver.guessing import best_guess as guessing
from minesweeper_core.solver.guessing import endgame
from minesweeper_plugins.tilings import square
from tests import oracles
from tests.oracles import around, clues_of, fitting_layouts
from tests.players import deal, played_positions, safe_cells, view_of
from tests.puzzles import oracle as puzzle_oracle
from tests.solver.test_click_counts import connected, naive_units, naive_zini
from tests.solver.test_forgive import waiting_could_help
from tests.solver.test_guessing import wins_by_cell
from tests.solver.test_proofs import Student
from tests.tilings.boards import BUILT_IN, Tangle, each_kind, graph_of, scattered, tilings

RANDOM = st.randoms(use_true_random=True)


class Position:
    """A layout with all but a few cells open, and every layout that fits what shows."""

    def __init__(self, board, rng, hidden, density=0.5):
        width, height, tiling = board
        hidden = min(hidden, width * height)
        mines = min(round(rng.triangular(0, density * 2) * hidden), hidden - 1)
        self.layout = layout = scattered(*board, max(mines, 0), rng)
        self.graph = graph_of(layout.spec)
        self.size = width, height, self.graph
        self.opened = rng.sample(safe_cells(layout), width * height - hidden)
        self.hidden = set(layout.spec.cells) - set(self.opened)
        self.clues = clues_of(layout.mines, self.opened, *self.size)
        self.view = view_of(self.size, len(layout.mines), self.clues, tiling=tiling)
        self.fitting = fitting_layouts(self.clues, len(layout.mines), *self.size)

    def risk(self, cell):
        return sum(cell in mines for mines in self.fitting) / len(self.fitting)

    def game(self):
        return Game(self.layout.spec, lambda click, keep_clear: self.layout, opened=self.opened)


def check_analysis(position, rng):
    analysis, fitting = solver.analyze(position.view), position.fitting
    assert analysis.layout_count == len(fitting)
    assert {c: analysis.probability(*c) for c in position.hidden} == {
        c: position.risk(c) for c in position.hidden
    }
    assert analysis.safe == {c for c in position.hidden if position.risk(c) == 0}
    assert analysis.mines == {c for c in position.hidden if position.risk(c) == 1}
    assert set(solver.plainly_safe(position.view)) <= analysis.safe
    assert {layout.mines for layout in analysis.layouts()} == set(map(frozenset, fitting))
    assert analysis.sample(rng).spec == position.layout.spec
    cell = rng.choice(sorted(position.hidden))
    shows = Counter(len(around(cell, *position.size) & m) for m in fitting if cell not in m)
    assert analysis.numbers(*cell) == {n: count / len(fitting) for n, count in shows.items()}
    for number, count in shows.items():
        assert analysis.given(*cell, number).layout_count == count


@settings(max_examples=250)
@given(tilings(5, 4), RANDOM)
def test_analysis_against_brute_force(board, rng):
    check_analysis(Position(board, rng, rng.randint(1, 11)), rng)


@pytest.mark.parametrize("number", range(9, 15))
def test_numbers_up_to_14_are_counted(number):
    tiling = load_tiling(Tangle(0, 14))
    size = 4, 4, graph_of(Spec(4, 4, 0, tiling=tiling))
    cell = next(cell for cell, near in size[2].items() if len(near) == 14)
    view, fitting = (
        view_of(size, 14, {}, tiling=tiling),
        fitting_layouts({cell: number}, number, *size),
    )
    assert set(solver.analyze(view).numbers(*cell)) == {13, 14}
    analysis = solver.analyze(view_of(size, number, {cell: number}, tiling=tiling))
    assert {layout.mines for layout in analysis.layouts()} == set(map(frozenset, fitting))
    layout = analysis.sample(Random(number))
    game = Game(layout.spec, lambda click, keep_clear: layout)
    game.reveal(*cell)
    assert game.view() == view_of(size, number, {cell: number}, tiling=tiling)


def test_a_count_after_the_pair_rule_is_the_same(monkeypatch):
    monkeypatch.setattr(exact_count, "_TRIAL_STEPS", 0)
    monkeypatch.setattr(exact_count, "_TRIAL_STEPS_A_CLUE", 0)
    for board, rng in each_kind(5, 4, 6):
        check_analysis(Position(board, rng, 11), rng)


@settings(max_examples=150)
@given(tilings(4, 4), RANDOM)
def test_a_wrong_number_is_a_contradiction_just_if_no_layout_fits(board, rng):
    position = Position(board, rng, rng.randint(1, 8))
    clues = position.clues | {rng.choice(position.layout.spec.cells): rng.choice([0, 1, 2, 3, 14])}
    mines = len(position.layout.mines)
    view = view_of(position.size, mines, clues, tiling=board[2])
    if fitting := fitting_layouts(clues, mines, *position.size):
        assert solver.analyze(view).layout_count == len(fitting)
    else:
        with pytest.raises(ContradictionError):
            solver.analyze(view)


def test_every_proof_and_hint_follows_from_its_clues():
    rules = set()
    for board, rng in each_kind(5, 4, 6):
        position = Position(board, rng, 11, 0.3)
        for cell in position.hidden:
            proof, risk = solver.why(position.view, *cell), position.risk(cell)
            assert (proof.risk, bool(proof.steps)) == (risk, risk in (0, 1))
            student = Student(position.layout, position.opened, position.graph)
            for step in proof.steps:
                student.check(step)
                rules.add((step.rule, step.pattern))
        advice = solver.hint(position.view)
        assert advice.risk == position.risk(advice.position)
        assert advice.risk == min(map(position.risk, position.hidden))
        student = Student(position.layout, position.opened, position.graph)
        for step in advice.steps:
            student.check(step)
    assert rules == {(rule, None) for rule in ("one_clue", "two_clues", "group", "count")}


def test_grades_and_walkthroughs_against_players():
    grades = Counter()
    for board, rng in each_kind(4, 4, 10):
        layout = scattered(*board, rng.randint(2, 4), rng)
        graph = graph_of(layout.spec)
        start = min(safe_cells(layout), key=lambda cell: len(graph[cell] & layout.mines))
        if not oracles.undecided_by_a_player(layout, start, False, graph):
            expected = "easy"
        elif not oracles.undecided_by_a_player(layout, start, True, graph):
            expected = "medium"
        else:
            expected = "hard" if oracles.solvable_by_brute_force(layout, start, graph) else "guess"
        assert solver.grade(layout, start) == expected
        grades[expected] += 1
        student = Student(layout, [start], graph)
        for step in solver.walkthrough(layout, [start]):
            student.check(step)
            student.opened.update(step.safe)
        assert (student.opened == set(safe_cells(layout))) == (expected != "guess")
    assert len(grades) == 4


def check_the_checker(board, rng, density):
    width, height, tiling = board
    layout = scattered(*board, int(width * height * density), rng)
    checker, graph = solver.Checker(width, height, tiling=tiling), graph_of(layout.spec)
    start = min(safe_cells(layout), key=lambda cell: len(graph[cell] & layout.mines))
    assert checker.layout(checker.bits(layout)) == layout
    beside = layout.mines.union(*map(graph.get, layout.mines))
    assert checker.around(checker.bits(layout)) == checker.bits(beside)
    for pairs in False, True:
        hidden = checker.board ^ checker.bits([start])
        left = checker.undecided(checker.bits(layout), hidden, pairs=pairs)
        assert left == checker.bits(oracles.undecided_by_a_player(layout, start, pairs, graph))


@settings(max_examples=200)
@given(tilings(8, 7), RANDOM)
def test_the_checker_gets_as_far_as_a_player_and_no_further(board, rng):
    check_the_checker(board, rng, rng.uniform(0.05, 0.35))


@pytest.mark.parametrize("shifts", [0, 3])
def test_steps_that_no_shift_takes(shifts, monkeypatch):
    monkeypatch.setattr(graphs, "_MOST_SHIFTS", shifts)
    for seed in range(15):
        rng, tiling = Random(seed), load_tiling(Tangle(1000 * (shifts + 1) + seed, 5))
        check_the_checker((6, 5, tiling), rng, 0.2)
        check_analysis(Position((5, 4, tiling), rng, 9), rng)


@settings(max_examples=80)
@given(tilings(9, 7), RANDOM)
def test_figures_against_a_naive_count(board, rng):
    layout = scattered(*board, int(board[0] * board[1] * rng.uniform(0, 0.3)), rng)
    graph = graph_of(layout.spec)
    areas, lone = naive_units(layout, graph)
    assert (solver.openings(layout), solver.three_bv(layout)) == (
        len(areas),
        len(areas) + len(lone),
    )
    assert solver.islands(layout) == len(connected(lone, (*board[:2], graph)))
    assert solver.zini(layout) == naive_zini(layout, graph)


def test_guesses_against_a_search_of_every_order(monkeypatch):
    at_once = 0
    for board, rng in each_kind(4, 2, 12):
        position = Position(board, rng, rng.randint(5, 7), 0.45)
        wins = wins_by_cell(position.fitting, position.hidden, position.size)
        guess = solver.best_guess(position.view)
        assert guess.win_chance == wins[guess.position] / len(position.fitting)
        assert wins[guess.position] == max(wins.values())
        count = guessing.count_layouts(guessing.ClueGrid(position.view), guessing.Budget())
        cell = guessing.FiftyFifties(count, guessing.Budget()).unavoidable()
        if cell is not None and not count.safe:
            assert wins[count.grid.position(cell)] == max(wins.values())
            at_once += 1
        with monkeypatch.context() as patched:
            patched.setattr(endgame, "_MOST_LAYOUTS", 0)
            guess = solver.best_guess(position.view)
            assert guess.risk == position.risk(guess.position) < 1
    assert at_once > 10


def test_forgive_and_review_agree_and_no_forced_guess_could_have_waited():
    seen = Counter()
    for board, rng in each_kind(5, 2, 25):
        position = Position(board, rng, rng.randint(6, 8))
        least = min(map(position.risk, position.hidden))
        for cell in sorted(position.hidden):
            (move,) = solver.review(position.layout, [Reveal(*cell)], opened=position.opened)
            assert (move.risk, move.least_risk) == (position.risk(cell), least)
            game = position.game()
            solver.forgive(game, Reveal(*cell), rng, strict=True)
            assert (game.status is Status.LOST) == (move.verdict in ("blunder", "needless_guess"))
            if move.verdict == "forced_guess":
                assert not waiting_could_help(cell, position.fitting, position.size)
            seen[move.verdict, least == 0] += 1
    assert min(seen["forced_guess", True], seen["needless_guess", True]) > 10


def test_puzzles_against_backtracking():
    levels = set()
    for board, rng in each_kind(4, 4, 8):
        position = Position(board, rng, 9, 0.4)
        total = rng.choice([None, len(position.layout.mines)])
        puzzle = Puzzle(*board[:2], position.clues, total, tiling=board[2])
        layouts, solution = list(puzzle_oracle.layouts(puzzle)), solve(puzzle)
        assert (solution.count, solution.mines) == (len(layouts), frozenset.intersection(*layouts))
        assert solution.safe == position.hidden.difference(*layouts)
        assert solution.level == (puzzle_oracle.level(puzzle) if len(layouts) == 1 else None)
        assert solver.analyze(as_view(puzzle)).sample(rng).mines in layouts
        levels.add(solution.level)
    assert len(levels) == 4


@pytest.mark.parametrize("name", BUILT_IN)
@pytest.mark.parametrize("bot", [bots.least_risk, bots.lookahead])
def test_a_bot_starts_in_a_corner_and_guesses_only_when_it_must(bot, name):
    layout = scattered(10, 8, load_tiling(name), 16, Random(1))
    graph, blank = graph_of(layout.spec), Game(layout.spec, print).view()
    (first,) = bot(blank)
    assert len(graph[first.x, first.y]) == min(map(len, graph.values()))
    game = Game(layout.spec, lambda click, keep_clear: layout, opened=safe_cells(layout)[:5])
    while not game.is_over:
        safe, actions = solver.analyze(game.view()).safe, bot(game.view())
        assert {(a.x, a.y) for a in actions} <= safe if safe else len(actions) == 1
        if layout.is_mine(actions[0].x, actions[0].y):
            game.reveal(*next(c for c in safe_cells(layout) if game.cell(*c).state == "hidden"))
        else:
            assert not game.apply(actions[0]).ignored


def test_the_shortcuts_for_squares_agree_with_the_general_way():
    general = load_tiling(square)
    for seed, size in enumerate(
        [(30, 16, 99), (9, 9, 10), (110, 40, 700), (60, 1, 9), (2, 40, 12)]
    ):
        start = size[0] // 2, size[1] // 2
        layout = deal(*size, seed=seed, first_click="opening")
        twin = Layout(*size[:2], layout.mines, tiling=general)
        for figure in solver.three_bv, solver.openings, solver.islands, solver.zini:
            assert figure(twin) == figure(layout)
        assert solver.grade(twin, start) == solver.grade(layout, start)
        games = [Game(one.spec, lambda click, clear, one=one: one) for one in (layout, twin)]
        assert games[0].reveal(*start).cells == games[1].reveal(*start).cells
        checkers = solver.Checker(*size[:2]), solver.Checker(*size[:2], tiling=general)
        mines, hidden = checkers[0].bits(layout), checkers[0].board ^ checkers[0].bits([start])
        assert checkers[0].undecided(mines, hidden) == checkers[1].undecided(mines, hidden)
    for view in played_positions(1):
        analysis = solver.analyze(View.from_bytes(30, 16, 99, bytes(view), tiling=general))
        assert analysis.probabilities() == solver.analyze(view).probabilities()
        assert set(solver.plainly_safe(view)) <= analysis.safe


def test_a_layout_of_another_tiling_is_refused():
    squares = Layout.from_text("*../...")
    hexagons = Layout.from_text("*../...", tiling=load_tiling("hex"))
    for layout, other in (squares, hexagons), (hexagons, squares):
        with pytest.raises(InvalidBoardError, match="hex"):
            solver.Checker(3, 2, tiling=other.spec.tiling).bits(layout)
        game = Game(other.spec, lambda click, keep_clear, other=other: other, opened=[(1, 0)])
        with pytest.raises(InvalidBoardError, match="3x2@hex/1"):
            game.rearrange(layout)
    assert Spec(3, 2, 1) == squares.spec != hexagons.spec
