"""Every public call takes numpy's integers and buffers, and refuses a wrong type with our error."""

import array
import inspect

import numpy as np
import pytest

from minesweeper_core import (
    InvalidArgumentError,
    InvalidBoardError,
    MinesweeperError,
    Reveal,
    Spec,
    fixed_game,
    new_game,
)
from tests.hosts.calls import Call, calls
from tests.hosts.public import public_callables, seen

CALLS = calls(20, 12, 1)
EACH_ONCE = pytest.mark.parametrize(
    "call", {call.name: call for call in CALLS}.values(), ids=lambda call: call.name
)

# Records of what the library found, which hold their fields as given, and pytest's own test.
NO_DOOR = {
    *("Analysis", "Cell", "Evaluation", "Failure", "GameResult", "Guess", "Hint", "Outcome"),
    *("PlacementRequest", "PolicyInfo", "Position", "RegisteredPolicy", "Report", "ReviewedMove"),
    *("Setup", "Score", "Summary", "View", "PolicyContract.test_contract"),
    *(
        "OptionField",
        "Proof",
        "Solution",
        "Step",
        "Survey",
        "Tiling",
        "PlacementRequest.report_progress",
    ),
}


class OnlyIndex:
    """The least that counts as an integer: it can neither compare nor hash."""

    __hash__ = None

    def __init__(self, number):
        self.number = number

    def __index__(self):
        return self.number


def where_it_fits(dtype):
    limits = np.iinfo(dtype)
    return lambda number: (
        limits.dtype.type(number) if limits.min <= number <= limits.max else number
    )


INTEGERS = {np.dtype(code).name: where_it_fits(code) for code in np.typecodes["AllInteger"]}
INTEGERS |= {"an array of no dimensions": np.array, "OnlyIndex": OnlyIndex}
BUFFERS = {
    "bytearray": bytearray,
    "memoryview": memoryview,
    "array": lambda data: array.array("B", data),
    "a numpy array with gaps": lambda data: np.frombuffer(data, np.int8).repeat(2)[::2],
}
WRONG = [object(), None, "1", 1.0, [1], (1.0, 1.0), 10**5000]


def converted(value, kind, convert):
    """The value, with everything of this kind in it converted."""
    if type(value) is kind:
        return convert(value)
    if isinstance(value, dict):
        return {key: converted(inner, kind, convert) for key, inner in value.items()}
    if isinstance(value, tuple | list):
        return [converted(inner, kind, convert) for inner in value]
    return value


def holds(value, kind):
    found = []
    converted(value, kind, found.append)
    return bool(found)


def differences(examples, kind, conversions):
    """Each call whose result, or whose object afterwards, depends on the conversion."""
    for call in examples:
        if holds(call.arguments, kind):
            expected = seen(call())
            for form, convert in conversions.items():
                try:
                    found = seen(call(**converted(call.arguments, kind, convert)))
                except Exception as error:
                    found = error
                if found != expected:
                    yield f"{call.name} with {form}: {found!r:.100}"


def raw_errors(call):
    for name in call.arguments:
        for number, wrong in enumerate(WRONG):
            if name in ("games", "count") and wrong is WRONG[-1]:
                continue  # Nothing is wrong with that many, but for the wait.
            try:
                result, _ = call(**{name: wrong})
                seen(result)
            except MinesweeperError:
                pass
            except Exception as error:
                yield f"{name}=WRONG[{number}]: {type(error).__name__}: {error}"


def uncovered(examples):
    given = {(call.name, name) for call in examples for name in call.arguments}
    return [
        f"{name}({parameter})"
        for name, function in public_callables().items()
        for parameter in inspect.signature(function).parameters
        if name not in NO_DOOR
        and parameter != "self"
        and not parameter.startswith("_")
        and (name, parameter) not in given
    ]


def test_every_public_parameter_has_an_example():
    assert uncovered(CALLS) == []
    assert uncovered([call for call in CALLS if call.name != "Game.flag"]) == [
        "Game.flag(x)",
        "Game.flag(y)",
    ]


def test_any_integer_is_as_good_as_an_int():
    assert list(differences(CALLS, int, INTEGERS)) == []


def test_any_buffer_is_as_good_as_bytes():
    assert list(differences(CALLS, bytes, BUFFERS)) == []


@EACH_ONCE
def test_a_wrong_type_raises_no_error_but_ours(call):
    assert list(raw_errors(call)) == []


def test_a_careless_function_is_caught():
    def careless(x):
        return x + 1

    call = Call(careless, {"x": 3})
    assert len(list(differences([call], int, INTEGERS))) == len(INTEGERS)
    assert list(raw_errors(call))


@pytest.mark.parametrize(
    "act",
    [
        lambda game: game.reveal("1", 1),
        lambda game: game.reveal(1.0, 0),
        lambda game: game.reveal(-0.5, 0),
        lambda game: game.reveal(np.array([1, 0]), 0),
        lambda game: game.flag(0, None),
        lambda game: game.subscribe(5),
        lambda game: game.apply((1, 0)),
        lambda game: Reveal(1.0, 1),
        lambda game: new_game([9], 9, 10),
        lambda game: fixed_game("*..", reveal=lambda board, x, y: None).reveal(1, 0),
        lambda game: fixed_game("*..", reveal=lambda board, x, y: [1, 0]).reveal(1, 0),
    ],
)
def test_a_wrong_type_is_refused_at_once(act):
    game = fixed_game("*..")
    with pytest.raises(InvalidArgumentError):
        act(game)
    assert game.moves == 0


def test_a_bool_is_a_coordinate_but_no_size():
    assert seen(fixed_game("*..").reveal(True, False).action) == seen(Reveal(1, 0))
    with pytest.raises(InvalidBoardError):
        Spec(True, 2, 1)
