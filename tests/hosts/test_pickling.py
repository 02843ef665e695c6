"""Every public value, and a game in any state, survives pickle, copy and deepcopy."""

import copy
import pickle
from concurrent.futures import ProcessPoolExecutor
from enum import Enum
from multiprocessing import get_context
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper_core import (
    PRESETS,
    Game,
    Layout,
    PlacementRequest,
    Position,
    fixed_game,
    flood,
    formats,
    hookimpl,
    list_policies,
    new_game,
    single_cell,
    solver,
    testing,
)
from minesweeper_plugins import symmetric
from tests.hosts.calls import Given, calls
from tests.hosts.public import CLASSES, seen
from tests.players import cells, safe_cells

LAYOUT = Layout.from_text("....*/...../*..../..*..")


class EverySeventh:
    @hookimpl
    def place_mines(self, request):
        return cells(request.spec)[1::7]


def listed_flood(board, x, y):
    return list(flood(board, x, y))


MAKERS = [
    lambda: new_game(5, 4, 3, seed=1),
    lambda: new_game(5, 4, 2, seed=1, policy="symmetric+no-guess", reveal=single_cell),
    lambda: new_game(5, 4, 3, seed=1, policy="spread", options={"cap": 2}, first_click="opening"),
    lambda: new_game(5, 4, 3, seed=1, policy=EverySeventh(), reveal=listed_flood),
    lambda: new_game(5, 4, 3, seed=1, policy=[EverySeventh(), "3bv"], options={"min": 1}),
    lambda: fixed_game(LAYOUT),
    lambda: formats.load_game(formats.dump_game(new_game(5, 4, 3, seed=1))),
]


def pickled(value, protocol=None):
    return pickle.loads(pickle.dumps(value, protocol))


DUPLICATES = [copy.copy, copy.deepcopy, pickled, lambda value: pickled(value, 2)]


def games_in_every_state():
    for make in MAKERS:
        game = make()
        yield game.copy()
        game.reveal(0, 0)
        assert game.status == "in_progress"
        game.flag(*min(game.layout.mines))
        yield game.copy()
        game.reveal(*max(game.layout.mines))
        yield game.copy()
        game.undo()
        for cell in safe_cells(game.layout):
            game.reveal(*cell)
        yield game.copy()
        while game.can_undo:
            game.undo()
        yield game


def outcomes():
    game = Game(LAYOUT.spec, Given(LAYOUT))
    yield from (game.undo(), game.reveal(0, 0), game.reveal(0, 0), game.reveal(0, 3))
    yield from (game.flag(4, 0), game.undo(), game.redo(), game.reveal(2, 3), game.chord(0, 0))


def values():
    """What every public call returns, and the rest of the public classes."""
    for call in calls(20, 12, 1):
        if call.name not in ("Game.subscribe", "read_boards", "watch_deals"):  # They give no value.
            yield call()[0]
    yield from (PRESETS, *list_policies(), *outcomes(), *games_in_every_state())
    yield from (policy.info for policy in list_policies())
    yield from (field for policy in list_policies() for field in policy.fields)
    yield from solver.walkthrough(LAYOUT, [(0, 0)])
    for cls in CLASSES.values():
        if issubclass(cls, Enum):
            yield from cls
        elif issubclass(cls, Exception):
            yield cls("the cause")
    click = Position(0, 0)
    yield from (click, fixed_game(LAYOUT).setup)
    yield PlacementRequest(LAYOUT.spec, click, frozenset([click]), None, Random(1))
    yield formats.Replay(LAYOUT, []).summary()
    yield testing.Failure("count", "too few", "an early return", LAYOUT.spec, "1", click)
    yield from solver.review(LAYOUT, [fixed_game(LAYOUT).reveal(0, 0).action])
    yield from next(call for call in calls(0, 0, 1) if call.name == "evaluate")()[0].results


@pytest.fixture(scope="module")
def examples():
    return list(values())


def future_of(value):
    """What is seen of a value; of a game, also as it is redone, undone and played afresh."""
    if not isinstance(value, Game):
        return seen(value)
    game, future = value.copy(), [seen(value)]
    while game.can_redo:
        future.append(seen(game.redo()))
    while game.can_undo:
        future.append(seen(game.undo()))
    if game.setup.seed is not None:
        future += [seen(game.reveal(1, min(1, game.spec.height - 1))), seen(game.layout)]
    return future


def test_every_public_class_has_an_example(examples):
    missing = [n for n, cls in CLASSES.items() if not any(isinstance(e, cls) for e in examples)]
    assert missing == ["PolicyContract"]  # A base for tests, and no value.


def test_every_value_survives(examples):
    for value in examples:
        expected = future_of(value)
        for duplicate in DUPLICATES:
            twin = duplicate(value)
            assert future_of(twin) == expected


def there_and_back(values):
    return [future_of(value) for value in values], values


def test_every_value_goes_to_a_fresh_process_and_back(examples):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        there, back = pool.submit(there_and_back, examples).result()
    for value, seen_there, returned in zip(examples, there, back, strict=True):
        assert seen_there == future_of(returned) == future_of(value)


@settings(max_examples=40)
@given(
    st.sampled_from(MAKERS),
    st.lists(
        st.tuples(
            st.sampled_from(["reveal", "toggle_flag", "chord", "undo", "redo"]),
            st.integers(0, 4),
            st.integers(0, 3),
        ),
        max_size=15,
    ),
)
def test_a_game_pickled_before_every_move_plays_as_one_that_never_is(make, moves):
    game = make()
    twin = pickled(game)
    for verb, *cell in moves:
        cell = () if verb in ("undo", "redo") else cell
        twin = pickled(twin)
        assert seen(getattr(twin, verb)(*cell)) == seen(getattr(game, verb)(*cell))
    assert seen(twin) == seen(game)


def test_listeners_stay_behind():
    game, heard = fixed_game(LAYOUT), []
    game.subscribe(lambda outcome: heard.append(outcome))
    pickled(game).reveal(0, 0)
    assert heard == []
    assert [game.reveal(0, 0)] == heard


def test_copies_share_what_the_host_gave_even_if_it_cannot_be_pickled():
    asked = []
    game = Game(LAYOUT.spec, lambda click, keep_clear: asked.append(click) or LAYOUT)
    copy.deepcopy(game).reveal(0, 0)
    assert asked == [(0, 0)]
    with pytest.raises((pickle.PicklingError, AttributeError), match="lambda"):
        pickle.dumps(game)


def test_presets_are_read_only():
    with pytest.raises(TypeError):
        PRESETS["beginner"] = PRESETS["expert"]


class HostAndPolicy:
    def __init__(self):
        self.mines = [(1, 0)]
        self.game = new_game(3, 1, 1, policy=self)

    @hookimpl
    def check_board(self):
        assert self.mines

    @hookimpl
    def place_mines(self):
        return self.mines


def test_a_policy_may_hold_its_own_game():
    game = pickle.loads(pickle.dumps(HostAndPolicy())).game
    game.reveal(0, 0)
    assert str(game.layout) == ".*."


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_a_module_travels_by_its_name_again_and_again(protocol):
    game = twin = new_game(9, 9, 10, policy=[symmetric, "3bv"], seed=1)
    game.flag(0, 0)
    for _ in range(2):
        twin = pickle.loads(pickle.dumps(twin, protocol))
    assert twin.reveal(4, 4).cells == game.reveal(4, 4).cells
    assert pickle.loads(pickle.dumps(twin, protocol)).layout == game.layout


def test_a_copy_does_not_depend_on_how_a_subclass_pickles():
    class Hosted(Game):
        def __getstate__(self):
            return {key: value for key, value in vars(self).items() if key != "window"}

    layout, heard = Layout.from_text("..*"), []
    game = Hosted(layout.spec, lambda click, keep_clear: layout)
    game.window = "main"
    game.subscribe(heard.append)
    twin = game.copy()
    twin.flag(0, 0)
    assert (twin.window, heard) == ("main", [])
