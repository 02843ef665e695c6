import asyncio
import threading
from itertools import combinations, count

import pytest

from minesweeper_core import (
    InvalidArgumentError,
    Status,
    TooComplexError,
    UnsupportedBoardError,
    hookimpl,
    new_game,
    watch_deals,
)
from minesweeper_core.placement import watching
from tests.players import deal

FAIR = "*......../........./........./........./........./........./........./........./........*"
OPTIONS = {"3bv": {"min": 24}, "fixed": {"layout": FAIR}}
JUDGES = ["3bv", "no-guess", "spread"]
POLICIES = [
    "+".join([*placer, *judges])
    for placer in ([], ["random"], ["symmetric"])
    for size in range(not placer, 4)
    for judges in combinations(JUDGES, size)
] + ["fixed", "fixed+no-guess"]


@pytest.fixture
def every_tick(monkeypatch):
    monkeypatch.setattr(watching, "_SECONDS_BETWEEN_CALLS", 0)


def stop_at(call, error):
    calls = count(1)

    def callback(share):
        if next(calls) == call:
            raise error

    return callback


@pytest.mark.parametrize("policy", POLICIES)
def test_a_watched_deal_gives_the_same_board(policy):
    options = {k: v for name in policy.split("+") for k, v in OPTIONS.get(name, {}).items()}
    spec = (9, 9, 2 if "fixed" in policy else 12)
    for seed in range(3):
        shares = []
        with watch_deals(shares.append):
            watched = deal(*spec, (4, 4), policy=policy, seed=seed, options=options)
        assert shares
        assert watched == deal(*spec, (4, 4), policy=policy, seed=seed, options=options)


@pytest.mark.parametrize(
    ("policy", "spec", "options"),
    [
        ("no-guess", (5, 5, 1), {"level": "hard"}),
        ("no-guess", (5, 5, 0), {"level": "medium", "method": "repair"}),
        ("spread", (6, 6, 16), {"cap": 4, "first_click": "opening"}),
        ("spread+3bv", (4, 4, 2), {"min": 14}),
    ],
)
def test_the_share_runs_from_nothing_to_the_whole_budget(every_tick, policy, spec, options):
    options, shares = dict(options), []
    rule = options.pop("first_click", "safe")
    with watch_deals(shares.append), pytest.raises(UnsupportedBoardError):
        deal(*spec, (1, 1), policy=policy, seed=1, options=options, first_click=rule)
    known = [share for share in shares if share is not None]
    assert known == sorted(known) == shares[-len(known) :]
    assert 0 <= known[0] < 0.05
    assert 0.95 < known[-1] <= 1


class Endless:
    @hookimpl
    def place_mines(self, request):
        while True:
            try:
                request.rng.shuffle([1, 2, 3])
            except Exception:
                continue


class Lazy:
    @hookimpl
    def place_mines(self, request):
        while request.rng.random() < 2:
            pass
        yield (0, 0)


class Swallowing:
    @hookimpl
    def place_mines(self, request):
        try:
            Endless().place_mines(request)
        except BaseException:
            return request.allowed_cells[: request.spec.mines]


class Delegating:
    @hookimpl
    def place_mines(self, request):
        return deal(9, 9, 10, request.click, policy=Endless())


@pytest.mark.parametrize("policy", [Endless(), Lazy(), Swallowing(), Delegating()], ids=type)
@pytest.mark.parametrize("judges", [[], ["no-guess"]], ids=str)
@pytest.mark.parametrize(
    "kind", [TimeoutError, StopIteration, SystemExit, TooComplexError, UnsupportedBoardError]
)
def test_what_the_callback_raises_arrives_unchanged(every_tick, policy, judges, kind):
    game, error = new_game(9, 9, 10, policy=[policy, *judges]), kind("stop")
    with pytest.raises(kind) as caught, watch_deals(stop_at(5, error)):
        game.reveal(4, 4)
    assert (caught.value is error, error.__context__) == (True, None)
    assert (game.status, game.moves) == (Status.NOT_STARTED, 0)


def test_a_cancelled_game_deals_its_board_afterwards():
    game = new_game(9, 9, 10, policy="no-guess", seed=3)
    with pytest.raises(TimeoutError), watch_deals(stop_at(1, TimeoutError())):
        game.reveal(4, 4)
    game.reveal(4, 4)
    assert game.layout == deal(9, 9, 10, (4, 4), policy="no-guess", seed=3)


def test_a_policy_without_a_budget_has_no_share():
    shares = []
    with watch_deals(shares.append):
        deal(9, 9, 10, (4, 4))
    assert set(shares) == {None}


def test_watches_nest_and_a_callback_may_deal():
    outer, inner = [], []
    with watch_deals(outer.append):
        with watch_deals(lambda share: inner.append(deal(3, 3, 1, (0, 0)))):
            deal(2, 1, 1, (0, 0), policy="fixed", options={"layout": ".*"})
        deal(2, 1, 1, (0, 0), policy="fixed", options={"layout": ".*"})
    assert (len(outer), len(inner)) == (2, 1)


def test_other_threads_and_tasks_are_not_watched():
    shares, dealt = [], []

    async def watching_nothing():
        with watch_deals(shares.append):
            thread = threading.Thread(target=lambda: dealt.append(deal(9, 9, 10, (4, 4))))
            thread.start()
            thread.join()
            await asyncio.sleep(0)

    async def dealing():
        dealt.append(deal(9, 9, 10, (4, 4)))

    async def both():
        await asyncio.gather(watching_nothing(), dealing())

    asyncio.run(both())
    assert (shares, len(dealt)) == ([], 2)


def test_the_callback_must_be_a_function():
    with pytest.raises(InvalidArgumentError, match="callback must be a function"):
        watch_deals(None)
