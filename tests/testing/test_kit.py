"""The kit, on one deliberately broken policy for each check."""

import itertools
import random
from dataclasses import dataclass, field
from types import SimpleNamespace

import pytest

from minesweeper_core import (
    PlacementError,
    PolicyInfo,
    Spec,
    UnsupportedBoardError,
    hookimpl,
    new_game,
)
from minesweeper_core.testing import PolicyContract, check_policy
from minesweeper_core.testing.contract.checks import CHECKS
from minesweeper_plugins import seeded_random
from tests.players import cells, deal
from tests.testing.plugins import judge, policy, sound, weigher


def anywhere(request):
    return request.rng.sample(cells(request.spec), request.spec.mines)


def clears_only_the_click(request, layout):
    kept = layout.mines - {request.click}
    empty = [cell for cell in request.allowed_cells if cell not in kept]
    return [*kept, *empty[: request.spec.mines - len(kept)]]


def mines_a_cell_never_clicked(request):
    if request.spec.width != 30:
        return sound(request)
    return [(x, y) for y in (3, 4, 5, 6) for x in range(30)][:99]


def refuses(request):
    raise UnsupportedBoardError("no")


def stirs_global_random(request):
    random.random()
    return sound(request)


def reads_global_random(request):
    request.rng.setstate(random.getstate())
    return sound(request)


@dataclass(frozen=True)
class Tickets:
    name: str = ""
    left: list = field(default_factory=lambda: [1], init=False)


def uses_up_its_options(request):
    request.options.left.pop()
    return sound(request)


def fails_on_the_way(request, layout):
    """Sound on the placer's first board and on a heap, which are all that the other checks try."""
    if layout.is_mine(4, 0) and not layout.is_mine(3, 0) and layout.spec == Spec(9, 9, 10):
        raise ZeroDivisionError
    return int(layout.spec == Spec(9, 9, 10))


def fair(request):
    spec = request.spec
    return deal(spec.width, spec.height, spec.mines, request.click, policy="no-guess", seed=1)


CALLS = itertools.count()
BROKEN = {
    "loads": SimpleNamespace(),
    "serves_a_board": policy(refuses),
    "gives_weights": weigher(lambda spec: {(spec.width, 0): 2}),
    "weights_are_repeatable": weigher(lambda: {(0, 0): 1 + next(CALLS) / 1e12}),
    "obeys_zero_and_inf": policy(describe_policy=lambda: PolicyInfo(follows_weights=True)),
    "links_hold": policy(link_cells=lambda spec, cell: [(spec.width - 1 - cell.x, cell.y)]),
    "gives_positions": policy(lambda request: range(request.spec.mines)),
    "serves_or_refuses_extremes": policy(
        lambda request: 1 // (request.spec.width - 1) * [] + sound(request)
    ),
    "exact_count": policy(lambda request: sound(request)[1:]),
    "on_the_board": policy(lambda request: [(y, x) for x, y in sound(request)]),
    "distinct": policy(lambda r: r.rng.choices(r.allowed_cells, k=r.spec.mines)),
    "keeps_clear": policy(anywhere, repair_first_click=clears_only_the_click),
    "repairs_a_mined_click": policy(
        mines_a_cell_never_clicked, repair_first_click=lambda layout: layout
    ),
    "repeatable": policy(
        lambda r: random.Random(next(CALLS)).sample(r.allowed_cells, r.spec.mines)
    ),
    "leaves_global_random_alone": policy(stirs_global_random),
    "can_be_won": policy(
        uses_up_its_options,
        describe_policy=lambda: PolicyInfo(options=Tickets, examples=lambda spec: [{"name": "a"}]),
    ),
    "no_guess_holds": policy(describe_policy=lambda: PolicyInfo(no_guess=True)),
    "judge_gives_a_distance": judge(lambda layout: not layout.is_mine(0, 0)),
    "judge_is_repeatable": judge(lambda layout: layout.is_mine(0, 0) * (1 + next(CALLS))),
    "judge_accepts_its_own_boards": policy(judge_layout=lambda layout: int(layout.is_mine(0, 0))),
    "vary_gives_a_valid_layout": policy(vary_layout=lambda request: anywhere(request)),
    "vary_is_repeatable": policy(
        vary_layout=lambda request: random.sample(request.allowed_cells, request.spec.mines)
    ),
    "vary_keeps_the_promise": policy(
        fair,
        vary_layout=lambda request: sound(request),
        describe_policy=lambda: PolicyInfo(no_guess=True),
    ),
    "survives_a_search": judge(fails_on_the_way),
}


def failed(report):
    return {failure.check for failure in report.failures}


def test_every_check_has_a_broken_policy():
    assert set(BROKEN) == {check.name for check in CHECKS} | {"loads", "serves_a_board"}


def test_a_sound_policy_passes():
    report = check_policy(policy())
    assert (report.ok, report.failures, report.refused) == (True, (), 0)


@pytest.mark.parametrize("name", BROKEN)
def test_each_check_catches_its_policy(name):
    before = random.getstate()
    report = check_policy(BROKEN[name])
    assert not report.ok
    assert name in failed(report)
    assert len(failed(report)) <= 2
    assert f"{name}: " in str(report)
    assert "likely cause" in str(report)
    assert random.getstate() == before


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.name)
def test_the_pytest_class_catches_it_too(check):
    contract = type("Contract", (PolicyContract,), {"policy": BROKEN[check.name]})()
    with pytest.raises(AssertionError, match=check.name):
        contract.test_contract(check)


def test_the_pytest_class_fails_a_policy_that_refuses_everything():
    with pytest.raises(AssertionError, match="refused every board"):
        type("Contract", (PolicyContract,), {"policy": policy(refuses)})().test_serves_a_board()


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda: 1 // 0, "raised ZeroDivisionError"),
        (lambda: True, "returned True"),
        (lambda request: request.rng.randrange(2), "drew from request.rng"),
    ],
)
def test_a_broken_judge_is_told_once(function, words):
    report = check_policy(["symmetric", judge(function)], boards=[Spec(9, 9, 10)])
    assert failed(report) == {"judge_gives_a_distance"}
    assert words in str(report)


def test_a_repair_of_its_own_is_checked():
    lazy = SimpleNamespace(repair_first_click=hookimpl(lambda layout: layout))
    assert "repairs_a_mined_click" in failed(check_policy(lazy, boards=[Spec(9, 9, 10)]))


@pytest.mark.parametrize("hook", ["repair_first_click", "vary_layout"])
def test_each_hook_of_a_placer_must_obey_weights(hook):
    hooks = {"place_mines": seeded_random.place_mines, hook: lambda request: sound(request)}
    info = PolicyInfo(follows_weights=True)
    careless = policy(hooks.pop("place_mines"), describe_policy=lambda: info, **hooks)
    report = check_policy(careless, boards=[Spec(9, 9, 10)])
    assert failed(report) == {"obeys_zero_and_inf"}
    assert hook in str(report)


def test_a_change_is_tried_with_a_focus():
    def vary(request, layout):
        return [request.focus, *sorted(layout.mines)[1:]] if request.focus else layout

    report = check_policy(policy(vary_layout=vary), boards=[Spec(9, 9, 10)])
    assert failed(report) == {"vary_gives_a_valid_layout"}


def test_a_missing_option_is_told_in_one_line(run, install):
    source = """
        from dataclasses import make_dataclass
        Options = make_dataclass("Options", [("word", str)], frozen=True)
        @hookimpl
        def describe_policy(): return PolicyInfo(options=Options)
        @hookimpl
        def weigh_cells(): return {}
    """
    install("acme", source)
    result = run("check", "acme")
    [line] = result.out.splitlines()
    assert (result.status, "needs the option 'word'" in line) == (1, True)
    assert run("check", "acme", "-o", "word=hi", "--preset", "beginner").status == 0


def test_a_placers_judge_is_held_to_its_boards_in_a_combination_too():
    name = "judge_accepts_its_own_boards"
    assert failed(check_policy([BROKEN[name], "3bv"], {"min": 0})) == {name}


def test_given_options_replace_the_examples():
    seen = set()

    @dataclass(frozen=True)
    class Options:
        size: int = 0

    def place(request):
        seen.add(request.options.size)
        return sound(request)

    info = PolicyInfo(options=Options, examples=lambda spec: [{"size": 1}, {"size": 2}])
    assert check_policy(policy(place, describe_policy=lambda: info), {"size": "7"}).ok
    assert seen == {7}
    assert check_policy("fixed", {"layout": "..*/*../..."}).served


def test_the_command_takes_options(run):
    assert "as in: 3bv cannot reach min=1000" in run("check", "3bv", "-o", "min=1000").out
    assert run("check", "3bv", "-o", "min=2").status == 0
    for bad in (["3bv", "-o", "mim=2"], ["3bv", "-o", "min=-1"], ["-o", "min=2"]):
        assert run("check", *bad).status == 2


def test_reading_the_global_state_without_changing_it_is_caught():
    assert "leaves_global_random_alone" in failed(check_policy(policy(reads_global_random)))


@pytest.mark.parametrize("name", ["keeps_clear", "repairs_a_mined_click", "distinct"])
def test_a_failure_says_how_to_reproduce_it(name):
    for failure in check_policy(BROKEN[name]).failures:
        spec = failure.spec
        game = new_game(
            spec.width,
            spec.height,
            spec.mines,
            policy=BROKEN[name],
            seed=failure.seed,
            first_click=failure.first_click,
        )
        with pytest.raises(PlacementError):
            game.reveal(*failure.click)
