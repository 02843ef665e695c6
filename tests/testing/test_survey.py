import json
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from math import sqrt
from random import Random
from xml.etree import ElementTree

import pytest

from minesweeper_core import (
    InvalidOptionError,
    Layout,
    OutOfBoundsError,
    PlacementError,
    Spec,
    UnsupportedBoardError,
)
from minesweeper_core.testing import survey
from minesweeper_core.testing.bias import BiasTest
from tests.players import cells
from tests.testing.plugins import gradient, judge, policy, sound


def within_chance(found, expected, count):
    return abs(found - expected) <= 4 * sqrt(expected * (1 - expected) / count)


def test_the_rates_agree_with_a_list_of_every_board():
    def on_the_left(layout):
        return sum(x == 0 for x, _ in layout.mines)

    def off_the_top(layout):
        return sum(y == 0 for _, y in layout.mines)

    count, allowed = 1000, [cell for cell in cells(Spec(4, 3, 3)) if cell != (2, 1)]
    every = [Layout(4, 3, mines) for mines in combinations(allowed, 3)]
    accepted = [layout for layout in every if not on_the_left(layout) + off_the_top(layout)]
    judges = [judge(on_the_left), judge(off_the_top)]
    judges[0].__name__, judges[1].__name__ = "left", "top"
    found = survey(judges, 4, 3, 3, count=count)

    assert (found.served, found.refused, found.distinct) == (count, 0, len(accepted))
    for x, y in cells(found.spec):
        exact = sum(layout.is_mine(x, y) for layout in accepted) / len(accepted)
        assert within_chance(found.mine_rates[y][x], exact, count)
    for name, rule in (("left", on_the_left), ("top", off_the_top)):
        exact = sum(not rule(layout) for layout in every) / len(every)
        assert within_chance(found.judges[name], exact, count)


def test_the_figures_are_those_of_the_boards_that_generate_writes(run):
    flags = "--policy", "symmetric", "--count", 30, "--seed", "s", "--click", "0,1", "--json"
    boards = list(map(json.loads, run("generate", *flags, "--figures").out.splitlines()))
    record = json.loads(run("survey", *flags).out)
    for key, figure in (("three_bv", "three_bv"), ("openings", "openings"), ("grades", "grade")):
        assert record[key] == Counter(str(board[figure]) for board in boards)
    assert record["mine_rates"] == [
        [sum(board["rows"][y][x] == "*" for board in boards) / 30 for x in range(9)]
        for y in range(9)
    ]
    assert 0 < record["milliseconds"]["median"] <= record["milliseconds"]["worst"]
    assert (record["random"]["policy"], record["random"]["served"]) == ("random", 30)


def test_random_is_even_and_a_gradient_is_not():
    assert survey("random", 9, 9, 10).even is True
    assert survey("random", 9, 9, 10, first_click="opening").even is True
    assert survey(policy(gradient), 9, 9, 10).even is False
    assert survey("fixed", 3, 1, 1, options={"layout": "*.."}, count=20).even is False
    assert survey("random", 2, 1, 1, count=20).even is True
    assert survey(policy(gradient), 9, 9, 10, count=3).even is None


@pytest.mark.parametrize("together", [1, 2, 6])
def test_false_alarms_stay_near_their_level(together):
    """Mines that come in groups, as on a symmetric board, are even too."""
    rng, groups, p_values = Random(1), 36 // together, []
    for _ in range(600):
        test = BiasTest(36)
        for _ in range(25):
            mined = rng.sample(range(groups), groups // 3)
            test.add([(cell // together in mined) - 1 / 3 for cell in range(36)])
        p_values.append(test.p_value)
    assert 1 <= sum(p < 0.01 for p in p_values) <= 14
    assert 40 <= sum(p < 0.1 for p in p_values) <= 80


def fussy(request):
    if request.rng.random() < 0.3:
        raise UnsupportedBoardError("not this one")
    return sound(request)


def test_a_refusal_is_counted_and_names_its_seed():
    found = survey(policy(fussy), 5, 5, 3, count=40, seed=7)
    seeds = ["7", *(f"7/{number}" for number in range(1, 40))]
    refused = [seed for seed in seeds if Random(seed.encode()).random() < 0.3]
    assert (found.refused_seeds, found.refusal) == (refused, "not this one")
    assert (found.served, found.refused) == (40 - len(refused), len(refused))
    assert sum(map(sum, found.mine_rates)) == pytest.approx(3)
    with ThreadPoolExecutor(2) as pool:
        assert survey(policy(fussy), 5, 5, 3, count=40, seed=7, executor=pool) == found


@pytest.mark.parametrize(
    ("plugin", "arguments", "error"),
    [
        ("random", {"count": 0}, InvalidOptionError),
        ("random", {"click": (9, 0)}, OutOfBoundsError),
        ("3bv", {"options": {"min": 99}}, UnsupportedBoardError),
        (policy(lambda request: []), {}, PlacementError),
    ],
)
def test_what_no_seed_could_mend_is_raised(plugin, arguments, error):
    with pytest.raises(error):
        survey(plugin, 9, 9, 10, **arguments)


def test_the_report(run):
    lines = run("survey", "--policy", "no-guess+3bv", "-o", "max=9", "--count", 12).out.splitlines()
    assert lines[2].split() == ["no-guess+3bv", "random"]
    assert "The bottleneck is 3bv." in lines
    heat_map = lines[lines.index("Mine rate of each cell:") + 1 :][:9]
    assert {len(row) for row in heat_map} == {18}
    assert len(set(heat_map[4][6:12])) == 1  # The opening.
    assert re.fullmatch(r"The mine rates are .* \(1% false alarms\)\.", lines[-1])


def test_a_policy_that_always_refuses_is_reported_and_drawn(run, install, tmp_path):
    install("acme", "@hookimpl\ndef place_mines(): raise UnsupportedBoardError('\\x1b[2J no')")
    result = run("survey", "--policy", "acme", "--count", 7, "--output", tmp_path / "a.svg")
    assert result.status == 0
    assert "Refused seeds: 0, 0/1, 0/2, 0/3, 0/4, ..." in result.out
    assert "\x1b" not in result.out
    ElementTree.parse(tmp_path / "a.svg")


@pytest.mark.parametrize("size", [(9, 9, 10), (1, 1, 0), (120, 3, 20), (70, 70, 10)])
def test_the_picture_has_a_square_for_each_rate(size):
    found = survey("random", *size, count=3)
    shades = re.findall(r'href="#ms-rate-\d*-(\w{6})', found._repr_svg_())
    expected = {9: 81, 1: 1, 120: 40, 70: 35 * 35}[size[0]]
    assert len(shades) == expected
    if size[0] == 9:
        rates = [rate for row in found.mine_rates for rate in row]
        darker = [shade for _, shade in sorted(zip(rates, shades, strict=True))]
        assert darker == sorted(darker, reverse=True)
        assert len(set(shades)) == len(set(rates))


def test_the_command_draws_a_png_and_refuses_other_endings(run, tmp_path):
    assert run("survey", "--count", 3, "--output", tmp_path / "a.png").status == 0
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    result = run("survey", "--count", 10**9, "--output", tmp_path / "a.txt")
    assert (result.status, ".svg or .png" in result.err) == (2, True)
