"""Combined boards, held to oracles that share no code with the judges."""

from collections import Counter
from contextlib import suppress
from itertools import combinations
from random import Random
from types import SimpleNamespace

import pytest

from minesweeper_core import (
    Layout,
    PlacementRequest,
    Position,
    Spec,
    Status,
    UnsupportedBoardError,
    hookimpl,
    new_game,
)
from minesweeper_core.placement import search
from minesweeper_core.solver import analyze
from minesweeper_plugins import seeded_random, spread, symmetric
from tests.oracles import all_cells, around, cascade, looks_uniform, undecided_by_a_player
from tests.players import deal


def numbers(layout):
    size = layout.width, layout.height
    safe = set(all_cells(*size)) - layout.mines
    return {cell: len(around(cell, *size) & layout.mines) for cell in safe}


def clicks(layout):
    left, count = numbers(layout), 0
    for cell in sorted(left, key=left.get):
        if cell in left:
            count += 1
            for opened in cascade(cell, layout.mines, (), layout.width, layout.height):
                left.pop(opened, None)
    return count


def fullest_window(layout):
    size = layout.width, layout.height
    return max(len((around(cell, *size) | {cell}) & layout.mines) for cell in all_cells(*size))


def turns_into_itself(layout):
    return layout.mines == {(layout.width - 1 - x, layout.height - 1 - y) for x, y in layout.mines}


def level_of(layout, click):
    """By players who see only the view."""
    if not undecided_by_a_player(layout, click, pairs=False):
        return "easy"
    if not undecided_by_a_player(layout, click, pairs=True):
        return "medium"
    game = new_game(*size_of(layout), policy="fixed", options={"layout": layout})
    game.reveal(*click)
    while game.status is Status.IN_PROGRESS and (safe := analyze(game.view()).safe):
        for cell in safe:
            game.reveal(*cell)
    return "hard" if game.status is Status.WON else "guess"


def size_of(layout):
    return layout.width, layout.height, len(layout.mines)


@hookimpl
def no_high_numbers(layout):
    return sum(number > 3 for number in numbers(layout).values())


LOW_NUMBERS = SimpleNamespace(judge_layout=no_high_numbers)
MANY_CLICKS = SimpleNamespace(judge_layout=hookimpl(lambda layout: max(4 - clicks(layout), 0)))
COMBINATIONS = [
    "symmetric+no-guess",
    "spread+no-guess",
    "symmetric+spread+no-guess",
    "no-guess+3bv",
    "symmetric+no-guess+3bv",
]


@pytest.mark.parametrize("level", [None, "easy", "medium", "hard"])
@pytest.mark.parametrize("policy", [*COMBINATIONS, "rim+no-guess"])
def test_every_board_passes_every_member(policy, level):
    for seed, click in enumerate([(0, 0), (4, 4), (9, 3), (5, 7)]):
        options = {"level": level} | ({"min": 12, "max": 19} if "3bv" in policy else {})
        with_a_stranger = seed == 1 and "rim" not in policy
        members = [policy, LOW_NUMBERS] if with_a_stranger else policy
        layout = deal(10, 8, 12, click, policy=members, seed=seed, options=options)
        assert numbers(layout)[click] == 0
        assert level_of(layout, click) in ([level] if level else ["easy", "medium"])
        assert "symmetric" not in policy or turns_into_itself(layout)
        assert "spread" not in policy or fullest_window(layout) <= 3
        assert "3bv" not in policy or 12 <= clicks(layout) <= 19
        assert not with_a_stranger or max(numbers(layout).values()) <= 3


def test_asks_that_drawing_cannot_meet():
    dense = deal(30, 16, 170, (3, 3), policy="symmetric+no-guess", seed=1)
    assert turns_into_itself(dense)
    assert not undecided_by_a_player(dense, (3, 3), pairs=True)
    assert clicks(deal(30, 16, 99, policy="no-guess+3bv", seed=1, options={"max": 100})) <= 100
    assert fullest_window(deal(30, 16, 99, policy="random+spread", seed=1)) <= 3


@pytest.mark.parametrize("level", [None, "easy", "medium", "hard"])
def test_a_fixed_layout_is_dealt_whole_or_refused(level):
    rng, dealt = Random(level), 0
    for _ in range(150):
        width, height = rng.randint(2, 6), rng.randint(2, 5)
        cells = all_cells(width, height)
        layout = Layout(width, height, rng.sample(cells, rng.randint(1, len(cells) // 4)))
        click, got = rng.choice(cells), None
        options = {"layout": layout, "level": level}
        with suppress(UnsupportedBoardError):
            got = deal(*size_of(layout), click, policy="fixed+no-guess", options=options)
        wanted = [level] if level else ["easy", "medium"]
        fits = click not in layout.mines and level_of(layout, click) in wanted
        assert got == (layout if fits else None)
        dealt += fits
    assert dealt


@pytest.mark.parametrize("policy", ["random+no-guess", *COMBINATIONS])
@pytest.mark.parametrize("spec", [(5, 5, 10), (4, 4, 10), (4, 4, 6), (3, 3, 0), (5, 5, 16)])
def test_a_crowded_board_is_dealt_or_refused(policy, spec, monkeypatch):
    budget = search._budget
    monkeypatch.setattr(search, "_budget", lambda request: min(budget(request), 600))
    for click in ((0, 0), (2, 2)):
        with suppress(UnsupportedBoardError):
            assert level_of(deal(*spec, click, policy=policy, seed=1), click) in ("easy", "medium")


def test_a_crowded_board_is_found_where_there_is_one():
    for spec, click in [((5, 5, 10), (0, 0)), ((5, 5, 10), (2, 2)), ((4, 4, 7), (0, 0))]:
        layout = deal(*spec, click, policy="random+no-guess", seed=1)
        assert level_of(layout, click) in ("easy", "medium")


@pytest.mark.parametrize(
    ("policy", "options", "words"),
    [
        (
            "no-guess+3bv",
            {"min": 12},
            r"that policy '3bv' [^:]* accepts: try another min, or another max",
        ),
        (
            "symmetric+no-guess",
            {"level": "hard"},
            r"policy 'no-guess' .*try level=easy, or another seed",
        ),
        (["3bv", MANY_CLICKS], {"max": 3}, "accepts as well as the other judges"),
    ],
)
def test_an_impossible_ask_names_its_judge(policy, options, words):
    with pytest.raises(UnsupportedBoardError, match=words):
        deal(7, 2, 2, (0, 0), policy=policy, seed=1, options=options)


def fair_layouts(width, height, mines):
    far = [(x, y) for x, y in all_cells(width, height) if x > 1 or y > 1]
    layouts = (Layout(width, height, chosen) for chosen in combinations(far, mines))
    return [layout for layout in layouts if not undecided_by_a_player(layout, (0, 0), pairs=True)]


def test_drawing_is_uniform():
    fair = fair_layouts(4, 4, 2)
    boards = [
        deal(4, 4, 2, (0, 0), policy="random+no-guess", seed=s) for s in range(30 * len(fair))
    ]
    assert looks_uniform(boards, fair)
    assert not looks_uniform(boards + fair[:3] * 40, fair)


def test_a_walk_is_uniform(monkeypatch):
    """Every search starts on one bad board, so only the walk can spread the results."""

    def judge(layout):
        return sum(y != 1 for x, y in layout.mines)

    placer = SimpleNamespace(
        place_mines=hookimpl(lambda: [(1, 0), (2, 0)]), vary_layout=seeded_random.vary_layout
    )
    members = [placer, SimpleNamespace(__name__="low", judge_layout=hookimpl(judge))]
    monkeypatch.setattr(search.Search, "_should_keep_drawing", lambda self: False)
    low = [Layout(4, 2, pair) for pair in combinations(all_cells(4, 2)[4:], 2)]
    assert looks_uniform([deal(4, 2, 2, (0, 0), policy=members, seed=s) for s in range(120)], low)


@pytest.mark.parametrize(
    ("module", "options", "text"),
    [
        (seeded_random, None, ".*./..*"),
        (spread, spread.Options(), ".*./..*"),
        (symmetric, symmetric.Options("rotate"), ".*../..../..*."),
        (symmetric, symmetric.Options("left-right"), "..*../.*.*./....."),
    ],
)
def test_a_change_is_as_likely_as_its_reverse(module, options, text):
    layout, origin = Layout.from_text(text), Position(0, 0)
    request = PlacementRequest(layout.spec, origin, frozenset([origin]), options, Random(1))
    moves = Counter()
    for _ in range(6000):
        before, layout = layout, module.vary_layout(request, layout)
        moves[before, layout] += 1
    assert len(moves) > 10
    assert all(abs(n - moves[b, a]) < 5 * (n + moves[b, a]) ** 0.5 for (a, b), n in moves.items())
    assert not any(origin in layout.mines for layout, _ in moves)


def test_spread_counts_the_mines_over_its_cap():
    rng = Random(1)
    for _ in range(200):
        width, height, cap = rng.randint(1, 6), rng.randint(2, 6), rng.randint(1, 5)
        cells = all_cells(width, height)
        layout = Layout(width, height, rng.sample(cells, rng.randrange(len(cells))))
        request = PlacementRequest(Spec(*size_of(layout)), None, None, spread.Options(cap), None)
        assert (spread.judge_layout(request, layout) > 0) == (fullest_window(layout) > cap)
