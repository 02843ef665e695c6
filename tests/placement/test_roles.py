"""Repairs of their own, judges that name cells, and which member places."""

import importlib
import pickle
from types import SimpleNamespace

import pytest

from minesweeper_core import (
    InvalidOptionError,
    PolicyInfo,
    UnsupportedBoardError,
    hookimpl,
    new_game,
    watch_deals,
)
from minesweeper_plugins import seeded_random
from tests.placement.test_combining import Ceiling, plugin, sample
from tests.players import deal


def on_the_edge(layout):
    right, bottom = layout.width - 1, layout.height - 1
    return [(x, y) for x, y in layout.mines if x in (0, right) or y in (0, bottom)]


def test_every_judge_in_a_plugin_holds():
    both = SimpleNamespace(
        top=hookimpl(specname="judge_layout")(lambda layout: sum(not y for _, y in layout.mines)),
        left=hookimpl(specname="judge_layout")(lambda layout: [m for m in layout.mines if not m.x]),
    )
    assert all(x and y for n in range(20) for x, y in deal(9, 9, 10, policy=both, seed=n).mines)


def test_a_repair_needs_no_other_hook_and_gets_its_own_options():
    def repair(request):
        return [(request.options.max, 0)]

    info = PolicyInfo(options=Ceiling)
    for more in {}, {"judge_layout": lambda: 0}:
        mender = plugin("mender", repair_first_click=repair, describe_policy=lambda: info, **more)
        members = [mender, plugin(place_mines=lambda: [(2, 2)])]
        assert deal(5, 5, 1, policy=members, options={"max": 3}).mines == {(3, 0)}


@pytest.mark.parametrize("rival", ["symmetric", plugin(repair_first_click=lambda: None)])
def test_two_repairs_are_refused_by_name(rival):
    with pytest.raises(InvalidOptionError, match=r"'(symmetric|mine)' and 'top-left'.*repairs"):
        new_game(9, 9, 10, policy=["top-left", rival])


@pytest.mark.parametrize("rival", ["spread", "no-guess"])
def test_a_built_in_that_can_judge_leaves_the_placing_to_any_name(rival):
    hooks = {
        "place_mines": lambda: [(8, 8)],
        "judge_layout": lambda layout: int(not layout.is_mine(8, 8)),
    }
    for name in "aword", "zword":
        assert deal(9, 9, 1, policy=[plugin(name, **hooks), rival]).mines == {(8, 8)}


@pytest.mark.parametrize("name", ["aword", "zword"])
def test_placers_with_an_equal_claim_take_turns(name):
    word = plugin(
        name,
        place_mines=lambda: [(2, 1)],
        judge_layout=lambda layout: int(not layout.is_mine(2, 1)),
    )
    other = plugin("m", place_mines=lambda: [(0, 0)], judge_layout=lambda: 0)
    assert deal(3, 2, 1, policy=[word, other]).mines == {(2, 1)}


def test_a_focus_is_a_cell_at_fault_and_the_change_is_on_or_beside_it():
    focused = []

    def vary(request, layout):
        varied = seeded_random.vary_layout(request, layout)
        if focus := request.focus:
            assert focus in on_the_edge(layout)
            changed = varied.mines ^ layout.mines
            assert not changed or changed & {focus, *layout.spec.neighbours(*focus)}
            focused.append(focus)
        return varied

    placer = plugin("placer", place_mines=seeded_random.place_mines, vary_layout=vary)
    layout = deal(40, 40, 260, policy=[placer, plugin(judge_layout=on_the_edge)], seed=1)
    assert not on_the_edge(layout)
    assert 0 < len(focused) < 150


def test_a_fault_whose_cause_lies_elsewhere_is_still_mended():
    far = plugin(judge_layout=lambda layout: [(x, 0) for x, y in layout.mines if y >= 10])
    assert max(y for _, y in deal(14, 14, 40, policy=far, seed=1).mines) < 10


def test_a_search_goes_on_while_it_gets_closer():
    def edge_mines(layout):
        cells = bytes(layout)
        return sum(cells[:60] + cells[-60:] + cells[::60] + cells[59::60])

    shares = []
    with watch_deals(shares.append):
        layout = deal(60, 60, 600, policy=plugin(judge_layout=edge_mines), seed=1)
    assert (on_the_edge(layout), shares[-1]) == ([], None)


def test_a_search_that_would_never_arrive_stops_at_its_budget():
    calls = []
    creeping = plugin(judge_layout=lambda: calls.append(0) or 10**8 - len(calls))
    with pytest.raises(UnsupportedBoardError, match=r"^35 steps"):
        deal(300, 300, 10, policy=creeping)


def test_a_refusal_carries_the_closest_board():
    game = new_game(4, 4, 5, policy=plugin(judge_layout=on_the_edge), seed=1)
    with pytest.raises(UnsupportedBoardError, match="laid by policy 'random'") as caught:
        game.reveal(0, 0)
    error = pickle.loads(pickle.dumps(caught.value))
    assert error.at_fault == set(on_the_edge(error.closest))
    assert len(error.at_fault) == 1
    assert "vary_layout" not in str(error)
    assert (UnsupportedBoardError().closest, UnsupportedBoardError().at_fault) == (None, set())


def test_a_refusal_says_that_the_placer_cannot_vary():
    members = [plugin(place_mines=lambda request: sample(request)), "3bv"]
    with pytest.raises(UnsupportedBoardError, match=r"'mine'.*vary_layout hook would") as caught:
        deal(3, 3, 1, policy=members, options={"min": 8})
    assert "another seed" not in str(caught.value)


def test_a_board_that_was_accepted_is_asked_again_under_another_first_click_rule():
    def check(first_click):
        if first_click == "opening":
            raise UnsupportedBoardError("no opening")

    picky = plugin(place_mines=lambda request: sample(request), check_board=check)
    new_game(9, 9, 10, policy=picky)
    with pytest.raises(UnsupportedBoardError, match="no opening"):
        new_game(9, 9, 10, policy=picky, first_click="opening")


def test_a_module_is_loaded_once_and_again_after_a_reload(install):
    source = """
        loads = []
        @hookimpl
        def describe_policy(): loads.append(0)
        @hookimpl
        def place_mines(): return [(0, 0)]
    """
    install("acme", source)
    module = importlib.import_module("acme_mines")
    for _ in range(2):
        for _ in range(3):
            new_game(3, 3, 1, policy=module)
        assert len(module.loads) == 1
        importlib.reload(module)
