"""Faults that show only with some option, size or process, and the contract's warnings."""

import enum
import itertools
import json
import math
import random
import signal
import sys
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import make_dataclass
from types import SimpleNamespace
from typing import Literal

import pytest

from minesweeper_core import PolicyInfo, Spec, UnsupportedBoardError, hookimpl
from minesweeper_core.testing import PolicyContract, check_policy
from minesweeper_core.testing.contract import meter
from minesweeper_core.testing.contract.checks import CHECKS
from minesweeper_core.testing.contract.suspicions import SUSPICIONS
from tests.testing import plugins
from tests.testing.plugins import by_a_set, gradient, policy, sound, weighted
from tests.testing.test_kit import failed

SMALL = [Spec(6, 6, 6)]


def with_options(place, fields, **namespace):
    options = make_dataclass("Options", fields, frozen=True, namespace=namespace)
    return policy(place, describe_policy=lambda: PolicyInfo(options=options))


class Shape(enum.Enum):
    RING = 1
    STAR = 2


@pytest.mark.parametrize(
    ("kind", "default", "fatal", "text"),
    [
        (Literal["a", "b", "c"], "a", "c", "c"),
        (bool, False, True, "true"),
        (bool | None, True, False, "false"),
        (Literal["a"] | None, "a", None, "none"),
        (Shape, Shape.RING, Shape.STAR, "2"),
    ],
)
def test_every_choice_is_tried(kind, default, fatal, text):
    def place(request):
        assert request.options.how != fatal
        return sound(request)

    report = check_policy(with_options(place, [("how", kind, default)]), boards=SMALL)
    assert failed(report) == {"gives_positions"}
    assert {failure.options["how"] for failure in report.failures} == {text}


def test_a_choice_that_the_options_forbid_is_not_a_fault():
    def needs_a_size(options):
        if options.ring and options.size is None:
            raise ValueError("a ring needs a size")

    fields = [("ring", bool, False), ("size", int | None, None)]
    assert check_policy(with_options(sound, fields, __post_init__=needs_a_size), boards=SMALL).ok


@pytest.mark.parametrize("cells", [500, 2000])
def test_a_large_board_is_tried(cells):
    def place(request):
        assert request.spec.width * request.spec.height <= cells
        return sound(request)

    assert failed(check_policy(policy(place))) == {"gives_positions"}


def test_a_dependence_on_the_hash_seed_of_the_process_fails():
    report = check_policy(policy(plugins.by_a_pair), boards=SMALL)
    assert failed(report) == {"same_in_every_process"}


def test_each_board_is_tried_with_another_hash_seed_in_another_process():
    broken = policy(plugins.by_a_set_if_wide)
    [failure] = check_policy(broken, boards=[*SMALL, Spec(20, 2, 6)]).failures
    assert (failure.check, failure.spec) == ("same_in_every_process", Spec(20, 2, 6))


@pytest.mark.parametrize(("name", "value"), [("frozen", True), ("executable", None)])
def test_a_program_with_no_python_to_start_does_not_blame_the_policy(monkeypatch, name, value):
    monkeypatch.setattr(sys, name, value, raising=False)
    report = check_policy(policy(), boards=SMALL)
    assert (report.ok, warned(report)) == (True, {"same_in_every_process"})
    assert "no fault of the policy" in str(report)


def test_the_pytest_class_tries_vary_layout_in_another_process():
    with pytest.raises(AssertionError, match="PYTHONHASHSEED"):
        contract(policy(vary_layout=lambda request: by_a_set(request))).test_same_in_every_process()


def test_a_policy_that_was_set_up_in_this_process_does_not_fail(monkeypatch):
    monkeypatch.setattr(plugins, "sound", gradient)
    report = check_policy(policy(plugins.as_set_up), boards=SMALL)
    assert (report.ok, warned(report)) == (True, {"same_in_every_process"})
    assert "whatever the hash seed" in str(report)


def test_a_policy_that_cannot_travel_gets_a_warning():
    lock = threading.Lock()
    report = check_policy(policy(lambda request: lock and sound(request)), boards=SMALL)
    assert (report.ok, warned(report)) == (True, {"same_in_every_process"})
    assert "does not pickle" in str(report)


def apart(request):
    mines = set()
    while len(mines) < request.spec.mines:
        try:
            cell = request.rng.choice(request.allowed_cells)
        except Exception:
            continue
        if mines.isdisjoint(request.spec.neighbours(*cell)) or request.spec.width > 3:
            mines.add(cell)
    return mines


def to_a_free_cell(request, layout):
    if not layout.mines:
        return layout
    while (cell := request.rng.choice(request.allowed_cells)) in layout.mines:
        pass
    return [cell, *sorted(layout.mines)[1:]]


def contract(plugin):
    return type("Contract", (PolicyContract,), {"policy": plugin})()


@pytest.mark.parametrize(
    ("broken", "hook"),
    [(policy(apart), "place_mines"), (policy(vary_layout=to_a_free_cell), "vary_layout")],
)
def test_an_endless_hook_fails_with_its_name_and_board(monkeypatch, broken, hook):
    monkeypatch.setattr(meter, "_MOST_DRAWS", 10_000)
    [failure] = check_policy(broken).failures
    assert (failure.check, failure.spec) == ("finishes", Spec(3, 3, 8))
    assert failure.message.startswith(hook)


def test_an_endless_hook_fails_the_pytest_class(monkeypatch):
    monkeypatch.setattr(meter, "_MOST_DRAWS", 10_000)
    tests = contract(policy(apart))
    with pytest.raises(AssertionError, match="finishes: place_mines"):
        tests.test_contract(CHECKS[0])
    with pytest.raises(AssertionError, match="finishes: place_mines"):
        tests.test_serves_a_board()


def spins(*_):
    while True:
        with suppress(Exception):
            sum(range(100))


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer's signal")
@pytest.mark.parametrize(
    ("broken", "hook"),
    [
        (policy(spins), "place_mines"),
        (policy(lambda request: (spins() for _ in "x")), "place_mines"),
        (policy(check_board=spins), "check_board"),
        (plugins.judge(spins), "judge_layout"),
    ],
)
def test_a_loop_that_draws_nothing_fails_too(monkeypatch, broken, hook):
    monkeypatch.setattr(meter, "_MOST_SECONDS", 0.1)
    monkeypatch.setattr(meter, "_SECONDS_A_CELL", 0)
    [failure] = check_policy(broken, boards=SMALL).failures
    assert (failure.check, failure.spec) == ("finishes", SMALL[0])
    assert failure.message.startswith(hook)
    assert signal.getitimer(signal.ITIMER_VIRTUAL) == (0, 0)
    assert signal.getsignal(signal.SIGVTALRM) == signal.SIG_DFL


def test_the_contract_runs_in_any_thread():
    with ThreadPoolExecutor() as pool:
        assert pool.submit(check_policy, policy(), boards=SMALL).result().ok


def test_a_search_that_is_always_long_is_still_dealt_again():
    calls = itertools.count()

    def place(request):
        return random.Random(next(calls)).sample(request.allowed_cells, request.spec.mines)

    rare = plugins.judge(lambda layout: int(not layout.mines >= {(1, 4), (4, 1)}))
    rare.__name__ = "rare"
    assert "repeatable" in failed(check_policy([policy(place), rare], boards=SMALL))


def test_ctrl_c_names_the_hook_and_the_board(run, install):
    install("acme", "@hookimpl\ndef place_mines(request): raise KeyboardInterrupt")
    result = run("check", "acme")
    assert result.status == 130
    assert "place_mines of policy 'acme' (from acme-mines), on 9x9/10" in result.err


def moving(choose):
    def vary_layout(request, layout):
        staying = sorted(layout.mines)
        if staying:
            staying.pop(request.rng.randrange(len(staying)))
            free = [cell for cell in request.allowed_cells if cell not in staying]
            staying += choose(request, free)
        return staying

    return vary_layout


def no_presets(spec):
    if spec.width >= 9 and spec.height >= 9:
        raise UnsupportedBoardError("too large")


def only_zero_and_inf(request):
    cells = [cell for cell in request.allowed_cells if request.weights[cell]]
    cells.sort(key=lambda cell: (request.weights[cell] < math.inf, request.rng.random()))
    return cells[: request.spec.mines]


SUSPECT = {
    "hooks_are_called": SimpleNamespace(
        judge_layout=hookimpl(lambda: 0), vary_layout=hookimpl(lambda layout: layout)
    ),
    "favours_heavy_cells": policy(
        only_zero_and_inf, describe_policy=lambda: PolicyInfo(follows_weights=True)
    ),
    "serves_a_preset": policy(check_board=no_presets),
    "uses_its_seed": policy(lambda request: request.allowed_cells[: request.spec.mines]),
    "vary_changes_the_layout": policy(vary_layout=lambda layout: layout),
    "vary_keeps_the_bias": policy(
        gradient, vary_layout=moving(lambda request, free: [request.rng.choice(free)])
    ),
}


def warned(report):
    return {warning.check for warning in report.warnings}


def test_every_warning_has_a_suspect_policy():
    assert set(SUSPECT) == {suspicion.name for suspicion in SUSPICIONS}


@pytest.mark.parametrize("name", SUSPECT)
def test_each_warning_finds_its_policy_and_fails_nothing(name):
    report = check_policy(SUSPECT[name], boards=None if name == "serves_a_preset" else SMALL)
    assert (report.ok, warned(report)) == (True, {name})
    assert f"warning: {name}: " in str(report)


def test_the_pytest_class_shows_a_warning_and_never_fails_for_it():
    with warnings.catch_warnings(record=True, action="error") as shown:
        contract(SUSPECT["uses_its_seed"]).test_warnings()
    assert [str(warning.message).partition(":")[0] for warning in shown] == ["uses_its_seed"]


@pytest.mark.parametrize(
    ("extra", "words"),
    [
        ({"again": hookimpl(specname="place_mines")(lambda request: sound(request))}, "several"),
        ({"describe_policy": hookimpl(lambda: PolicyInfo(given_layout=True))}, "never varied"),
    ],
)
def test_other_hooks_that_are_never_called(extra, words):
    varying = policy(vary_layout=moving(lambda request, free: [request.rng.choice(free)]))
    [warning] = check_policy(SimpleNamespace(**vars(varying), **extra), boards=SMALL).warnings
    assert (warning.check, words in warning.message) == ("hooks_are_called", True)


def test_a_weighted_change_keeps_the_bias():
    by_weight = policy(gradient, vary_layout=moving(lambda r, free: weighted(r, free, 1)))
    report = check_policy(by_weight, boards=SMALL)
    assert (report.ok, report.warnings) == (True, ())


def test_the_command_takes_a_board(run, install):
    source = """
        @hookimpl
        def place_mines(request):
            assert request.spec.width < 60
            return request.allowed_cells[:request.spec.mines]
        @hookimpl(optionalhook=True)
        def vary_laoyut(layout): pass
    """
    install("acme", source)
    result = run("check", "acme", "--width", 60, "--height", 2)
    assert (result.status, result.out.startswith("acme on 60x2/10: FAILED")) == (1, True)
    result = run("check", "acme", "--preset", "beginner", "--json")
    [record] = json.loads(result.out)
    assert (result.status, record["ok"]) == (0, True)
    assert [w["check"] for w in record["warnings"]] == ["hooks_are_called", "uses_its_seed"]
