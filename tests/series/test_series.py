import gc
import os
import pickle
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import islice

import pytest

from minesweeper_core import Spec, UnknownPolicyError, new_game
from minesweeper_core.series import Choices, load_module, run_series
from minesweeper_plugins import spread

POLICY = """
from __future__ import annotations
import dataclasses, functools, threading, typing
from minesweeper_core import PolicyInfo, hookimpl

LOCK = threading.Lock()

@dataclasses.dataclass(frozen=True)
class Options:
    side: typing.Literal["left", "right"] = "left"

@functools.cache
def column(side):
    return {"left": 0, "right": 2}[side]

@hookimpl
def describe_policy():
    return PolicyInfo("One mine", options=Options)

@hookimpl
def place_mines(request):
    from rows import ROW
    with LOCK:
        return [(column(request.options.side), ROW)]
"""


def layout_of(game):
    game.reveal(1, 1)
    return game.layout


@pytest.mark.parametrize("policy", ["symmetric+no-guess", spread, [spread, "no-guess"]])
def test_choices_deal_as_new_game_does_wherever_they_are_sent(policy):
    choices = Choices(Spec(9, 9, 10), policy)
    expected = layout_of(new_game(9, 9, 10, policy=policy, seed=4))
    assert layout_of(choices.game(4)) == expected
    assert layout_of(pickle.loads(pickle.dumps(choices)).game(4)) == expected


def test_choices_load_nothing_until_a_game():
    choices = Choices(Spec(9, 9, 10), "nonesuch")
    assert pickle.loads(pickle.dumps(choices)) == choices
    with pytest.raises(UnknownPolicyError):
        choices.game(0)


def test_files_of_one_name_travel_by_value_stay_apart_and_leave_nothing(tmp_path):
    file, sent, before = tmp_path / "mine.py", [], set(sys.modules)
    for row in (0, 2):
        file.write_text(POLICY)
        file.with_name("rows.py").write_text(f"import mine\nROW = {row}")
        sent.append(pickle.dumps(Choices(Spec(3, 3, 1), load_module(file), {"mine.side": "right"})))
    file.unlink()
    file.with_name("rows.py").unlink()
    arrived = [pickle.loads(data) for data in sent]
    layouts = [str(layout_of(choices.game(0))).split() for choices in arrived]
    assert layouts == [["..*", "...", "..."], ["...", "...", "..*"]]
    del arrived
    gc.collect()
    assert [
        name for name in sys.modules.keys() - before if name.startswith(("mine#", "rows"))
    ] == []


class Counted:
    """Gives its number, and tells which copy of it did so."""

    pickled = 0

    def __reduce__(self):
        type(self).pickled += 1
        return type(self), ()

    def __call__(self, number):
        return number, vars(self).setdefault("copy", os.urandom(8))


def test_a_job_is_pickled_once_and_each_worker_unpickles_it_once_a_run():
    job, copies = Counted(), []
    with ProcessPoolExecutor(2) as pool:
        for _ in range(2):
            numbers, copy = zip(*run_series(job, 999, pool), strict=True)
            assert numbers == tuple(range(999))
            copies.append(set(copy))
    assert Counted.pickled == 2
    assert max(map(len, copies)) <= 2
    assert not copies[0] & copies[1]


def test_a_job_that_raises_runs_once():
    calls = Counter()

    def job(number):
        calls[number] += 1
        return 1 / number

    with ThreadPoolExecutor(2) as pool, pytest.raises(ZeroDivisionError):
        list(run_series(job, 50, pool))
    assert set(calls.values()) == {1}


def test_an_early_end_cancels_the_work_that_waits():
    started = []

    def job(number):
        started.append(number)
        time.sleep(0.2 * bool(number))

    with ThreadPoolExecutor(1) as pool:
        list(islice(run_series(job, 10**12, pool), 1))
    assert started in ([0], [0, 1])
