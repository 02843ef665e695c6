"""Who places, who judges, and how options and faults find their member."""

import pickle
from dataclasses import dataclass
from itertools import permutations, repeat
from types import SimpleNamespace

import pytest

from minesweeper_core import (
    InvalidOptionError,
    PlacementError,
    PolicyInfo,
    Spec,
    Status,
    TooComplexError,
    UnknownPolicyError,
    UnsupportedBoardError,
    hookimpl,
    list_policies,
    new_game,
)
from minesweeper_core.formats import dump_game, load_game
from tests.players import deal

TOP_ROW_CLEAR = """
@hookimpl
def judge_layout(layout):
    return sum(y == 0 for x, y in layout.mines)
"""


def plugin(name="mine", **hooks):
    return SimpleNamespace(__name__=name, **{key: hookimpl(hook) for key, hook in hooks.items()})


def sample(request):
    return request.rng.sample(request.allowed_cells, request.spec.mines)


def test_order_changes_neither_the_board_nor_the_setup():
    names = ["symmetric", "no-guess", "3bv"]
    ways = [way for order in permutations(names) for way in ("+".join(order), list(order))]
    games = [
        new_game(9, 9, 10, policy=way, seed=1, options={"max": 9})
        for way in [*ways, ("3bv+symmetric", "no-guess")]
    ]
    for game in games:
        game.reveal(0, 0)
    assert len({game.layout for game in games}) == 1
    for game in games:
        assert (game.setup.policy, game.setup.options) == ("+".join(names), {"3bv.max": "9"})
        assert game.setup.first_click == "safe"


def test_a_judge_alone_means_random_with_it():
    how = {"seed": 4, "options": {"max": 7}}
    assert deal(9, 9, 10, policy="3bv", **how) == deal(9, 9, 10, policy="random+3bv", **how)
    assert new_game(9, 9, 10, policy="3bv", **how).setup.policy == "3bv"


@pytest.mark.parametrize("placer", ["random", "symmetric", "spread"])
def test_a_judge_that_accepts_all_leaves_the_placers_board(placer):
    assert deal(9, 9, 10, policy=[placer, "3bv"], seed=2) == deal(9, 9, 10, policy=placer, seed=2)


def test_the_placer_is_the_first_by_name_that_promises_nothing():
    placed = []

    def member(name, **info):
        return plugin(
            name,
            place_mines=lambda request: placed.append(name) or sample(request),
            judge_layout=lambda: 0,
            describe_policy=lambda: PolicyInfo(**info),
        )

    members = [member("c"), member("a", no_guess=True), member("b")]
    deal(5, 5, 3, policy=members)
    deal(5, 5, 3, policy=[*members, plugin("z", place_mines=lambda request: sample(request))])
    deal(5, 5, 3, policy=[members[1], "3bv"])
    assert placed == ["b"]


@pytest.mark.parametrize("other", ["spread", "3bv"])
def test_a_given_layout_is_always_the_placer(other):
    tour = plugin(
        "tour",
        place_mines=lambda: [(8, 8)],
        judge_layout=lambda: 0,
        describe_policy=lambda: PolicyInfo(no_guess=True, given_layout=True),
    )
    assert deal(9, 9, 1, policy=[tour, other], seed=1).mines == {(8, 8)}
    with pytest.raises(InvalidOptionError, match="'random' and 'tour'"):
        new_game(9, 9, 1, policy=[tour, "random"])


def test_the_placers_own_judge_counts():
    both = plugin(place_mines=lambda request: sample(request), judge_layout=lambda: 1)
    assert deal(4, 4, 2, policy=both)
    with pytest.raises(UnsupportedBoardError, match="'mine'"):
        deal(4, 4, 2, policy=[both, "3bv"])


@pytest.mark.parametrize(
    ("policy", "error", "words"),
    [
        ("random+symmetric", InvalidOptionError, "'random' and 'symmetric'"),
        ("spread+no-guess+spread", InvalidOptionError, "'spread' is named twice"),
        (["3bv", "3bv"], InvalidOptionError, "twice"),
        ("symmetric+noguess", UnknownPolicyError, "Did you mean 'no-guess'"),
        ("symmetric+", UnknownPolicyError, "called ''"),
        ([], UnknownPolicyError, "list"),
        (["random", None], UnknownPolicyError, "None"),
    ],
)
def test_refused_at_creation(policy, error, words):
    with pytest.raises(error, match=words):
        new_game(9, 9, 10, policy=policy)


def test_a_registered_name_may_hold_a_plus(install):
    install("c++", TOP_ROW_CLEAR)
    install("random+3bv", TOP_ROW_CLEAR, package="other")
    for policy in ("c++", "symmetric+c++", "c+++no-guess", "random+3bv"):
        assert "*" not in str(deal(9, 9, 10, policy=policy, seed=1))[:9]
    game = new_game(9, 9, 10, policy=["random", "3bv"], options={"max": 9})
    assert game.setup.policy == "3bv+random"


@dataclass(frozen=True)
class Ceiling:
    max: int = 0


def test_options_find_their_member():
    seen = []
    rival = plugin(
        "my.judge",
        judge_layout=lambda request: seen.append(request.options) or 0,
        describe_policy=lambda: PolicyInfo(options=Ceiling),
    )
    options = {"3bv.max": 30, "my.judge.max": "5", "min": 2}
    game = new_game(9, 9, 10, policy=["3bv", rival], options=options)
    game.reveal(4, 4)
    assert set(seen) == {Ceiling(5)}
    assert game.setup.policy is None
    assert game.setup.options == {"3bv.max": "30", "3bv.min": "2", "my.judge.max": "5"}
    for options, words in [
        ({"max": 1}, r"3bv\.max or my\.judge\.max"),
        ({"min": 1, "3bv.min": 2}, "twice"),
        ({"mim": 1}, "Did you mean 'min'"),
        ({"spread.cap": 1}, "no option 'spread.cap'"),
    ]:
        with pytest.raises(InvalidOptionError, match=words):
            new_game(9, 9, 10, policy=["3bv", rival], options=options)


def test_a_single_policy_takes_the_long_key_too():
    game = new_game(9, 9, 10, policy="spread", options={"spread.cap": 2})
    assert game.setup.options == {"cap": "2"}


def test_an_opening_is_kept_for_every_member():
    told = []
    placer = plugin(
        place_mines=lambda request: told.append(len(request.keep_clear)) or sample(request),
        check_board=lambda first_click: told.append(first_click),
    )
    assert deal(9, 9, 10, policy=[placer, "no-guess"]).adjacent(4, 4) == 0
    assert set(told) == {"opening", 9}
    with pytest.raises(UnsupportedBoardError, match=r"no-guess.*room for 7 mines"):
        new_game(4, 4, 8, policy="random+no-guess")


@pytest.mark.parametrize("method", ["uniform", "repair"])
def test_no_guess_has_no_method_as_a_judge(method):
    with pytest.raises(UnsupportedBoardError, match=f"method={method}"):
        new_game(9, 9, 10, policy="spread+no-guess", options={"method": method})


def swallows_the_error(request):
    try:
        return int(request.rng.random())
    except Exception:
        return 0


@pytest.mark.parametrize(
    ("judge", "words"),
    [
        (lambda: False, "returned False"),
        (lambda: None, "returned None"),
        (lambda: 0.0, "returned 0.0"),
        (lambda: -1, "returned -1"),
        (lambda: "", "returned ''"),
        (lambda: (1, 2), "gave 1 as a cell"),
        (lambda: [(9, 0)], "off the 9x9 board"),
        (lambda: repeat((1, 1)), "more than 8,100 cells"),
        (lambda: {}["key"], "raised KeyError"),
        (lambda request: request.rng.choice([0, 0, 0]), "drew from request.rng"),
        (swallows_the_error, "drew from request.rng"),
    ],
)
def test_a_broken_judge_is_named(judge, words):
    game = new_game(9, 9, 10, policy=["symmetric", plugin(judge_layout=judge), "no-guess"])
    with pytest.raises(PlacementError, match=f"^policy 'mine' is broken: .*{words}"):
        game.reveal(4, 4)
    assert game.status is Status.NOT_STARTED


@pytest.mark.parametrize(
    ("vary", "words"),
    [
        (lambda: None, "returned None"),
        (lambda layout: sorted(layout.mines)[1:], "gave 1 mines"),
        (lambda request: [request.click, (0, 0)], "must stay clear"),
    ],
)
def test_a_broken_change_is_named(vary, words):
    placer = plugin(place_mines=lambda request: sample(request), vary_layout=vary)
    with pytest.raises(PlacementError, match=f"^policy 'mine' is broken: vary_layout .*{words}"):
        deal(4, 4, 2, policy=[placer, plugin("never", judge_layout=lambda: 1)])


def test_too_complex_rejects_one_layout():
    def judge(layout):
        if not layout.is_mine(0, 0):
            raise TooComplexError("too much")
        return 0

    assert deal(9, 9, 10, policy=plugin(judge_layout=judge), seed=1).is_mine(0, 0)


def test_a_placers_refusal_ends_the_search():
    asked = []

    def place(request):
        asked.append(request)
        raise UnsupportedBoardError("not today")

    with pytest.raises(UnsupportedBoardError, match=r"^not today$"):
        deal(9, 9, 10, policy=[plugin(place_mines=place), "no-guess"])
    assert len(asked) == 1


@pytest.mark.parametrize("hook", ["judge_layout", "vary_layout", "weigh_cells"])
def test_a_hook_without_its_mark_is_a_fault(hook):
    forgetful = plugin(place_mines=lambda request: sample(request))
    setattr(forgetful, hook, lambda: 0)
    with pytest.raises(PlacementError, match=f"{hook} is not marked"):
        new_game(9, 9, 10, policy=forgetful)


@pytest.mark.parametrize(
    "travel", [lambda g: load_game(dump_game(g)), lambda g: pickle.loads(pickle.dumps(g))]
)
def test_a_combination_travels_before_and_after_its_first_click(travel):
    game = new_game(9, 9, 12, policy="no-guess+symmetric", options={"level": "medium"})
    before = travel(game)
    game.reveal(1, 2)
    after = travel(game)
    after.undo()
    for twin in (before, after):
        twin.reveal(1, 2)
        assert (twin.layout, twin.setup) == (game.layout, game.setup)


def test_listings_say_what_each_can_do_and_travel_by_name(install):
    info = "@hookimpl\ndef describe_policy(): return PolicyInfo(examples=lambda spec: [{}])"
    install("top", TOP_ROW_CLEAR + info)
    listed = {policy.name: policy for policy in list_policies()}
    can = {name: (p.places, p.judges, p.varies) for name, p in listed.items()}
    assert [can[name] for name in ("top", "fixed", "spread", "symmetric", "no-guess")] == [
        (False, True, False),
        (True, False, False),
        (True, True, True),
        (True, False, True),
        (True, True, False),
    ]
    assert pickle.loads(pickle.dumps(listed)) == listed
    assert pickle.loads(pickle.dumps(listed["top"].info)).examples(Spec(1, 1, 0)) == [{}]
    assert pickle.loads(pickle.dumps(PolicyInfo("mine"))) == PolicyInfo("mine")


def test_a_repeated_flag_takes_the_last_and_says_how_to_combine(run):
    both = run("generate", "--seed", 1, "--policy", "symmetric", "--policy", "no-guess")
    assert both.out == run("generate", "--seed", 1, "--policy", "no-guess").out
    assert "--policy symmetric+no-guess" in both.err


def test_a_given_layout_sets_the_size_in_a_combination(run):
    flags = "--policy", "fixed+no-guess", "-o", "fixed.layout=..../...*", "--click", "0,0"
    assert "not accepted" in run("generate", *flags).err


def test_generated_json_holds_the_long_keys(run):
    out = run("generate", "--json", "--policy", "3bv+no-guess", "-o", "max=12").out
    assert '"policy": "no-guess+3bv", "options": {"3bv.max": "12"}' in out
