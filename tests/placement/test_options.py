from dataclasses import astuple, dataclass
from enum import Enum
from typing import Literal

import pytest

from minesweeper_core import (
    InvalidOptionError,
    Layout,
    PlacementError,
    PolicyInfo,
    hookimpl,
    list_policies,
    new_game,
)
from minesweeper_core.formats import as_json


class Shape(Enum):
    RING = "ring-like"
    STAR = 5
    Dot = 6


@dataclass(frozen=True)
class Options:
    count: int = 1
    share: float = 0.5
    loud: bool = False
    label: str = ""
    shape: Shape = Shape.RING
    size: Literal[1, 2, "huge"] = 1
    mask: Layout | None = None
    limit: int | None = 3

    def __post_init__(self):
        if self.count < 0:
            raise ValueError("count cannot be negative")


class Spy:
    def __init__(self, options=Options):
        self.info = PolicyInfo(options=options)

    @hookimpl
    def describe_policy(self):
        return self.info

    @hookimpl
    def check_board(self, options):
        self.options = options

    @hookimpl
    def place_mines(self, request):
        return []


@pytest.mark.parametrize(
    ("name", "given", "value"),
    [
        ("count", "7", 7),
        ("count", 7, 7),
        ("share", "1e-1", 0.1),
        ("share", 1, 1.0),
        ("loud", "Yes", True),
        ("loud", "0", False),
        ("loud", True, True),
        ("label", "none", "none"),
        ("shape", "ring-like", Shape.RING),
        ("shape", "star", Shape.STAR),
        ("shape", Shape.STAR, Shape.STAR),
        ("shape", "Dot", Shape.Dot),
        ("size", "2", 2),
        ("size", "huge", "huge"),
        ("mask", "*./..", Layout(2, 2, [(0, 0)])),
        ("limit", "none", None),
        ("limit", None, None),
    ],
)
def test_options_are_converted_and_survive_as_text(name, given, value):
    spy = Spy()
    game = new_game(2, 2, 0, policy=spy, options={name: given})
    assert spy.options == Options(**{name: value})
    assert type(getattr(spy.options, name)) is type(value)
    new_game(2, 2, 0, policy=spy, options=game.setup.options)
    assert spy.options == Options(**{name: value})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"cuont": 1}, "Did you mean 'count'"),
        ({"count": "many"}, "a whole number"),
        ({"count": True}, "a whole number"),
        ({"count": 1.5}, "a whole number"),
        ({"count": None}, "a whole number"),
        ({"count": -1}, "cannot be negative"),
        ({"share": "nan"}, "a number"),
        ({"loud": "maybe"}, "true or false"),
        ({"label": 5}, "text"),
        ({"size": "3"}, "1, 2, huge"),
        ({"mask": "*./."}, "row 2"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(InvalidOptionError, match=message):
        new_game(2, 2, 0, policy=Spy(), options=options)


def test_missing_and_unwanted_options():
    with pytest.raises(InvalidOptionError, match="needs the option 'layout'"):
        new_game(2, 2, 0, policy="fixed")
    with pytest.raises(InvalidOptionError, match="takes none"):
        new_game(2, 2, 0, options={"cap": 1})


@dataclass
class Thawed:
    count: int = 1


@dataclass(frozen=True)
class Exotic:
    cells: tuple = ()


@pytest.mark.parametrize("options", [Thawed, Exotic, dict, Options()])
def test_an_unfit_options_class_is_the_fault_of_the_policy(options):
    with pytest.raises(PlacementError, match="its options cannot be read"):
        new_game(2, 2, 0, policy=Spy(options))


def test_options_as_data(install):
    hooks = "describe_policy, place_mines = Spy().describe_policy, Spy().place_mines"
    install("acme", f"from tests.placement.test_options import Spy\n{hooks}")
    listed = {policy.name: policy for policy in list_policies()}
    assert [astuple(field)[:5] for field in listed["acme"].fields] == [
        ("count", "int", 1, (), False),
        ("share", "float", 0.5, (), False),
        ("loud", "bool", False, (), False),
        ("label", "str", "", (), False),
        ("shape", "choice", "ring-like", ("ring-like", "5", "6"), False),
        ("size", "choice", "1", ("1", "2", "huge"), False),
        ("mask", "layout", None, (), False),
        ("limit", "int", 3, (), False),
    ]
    assert as_json(listed["fixed"])["fields"] == [
        {"name": "layout", "type": "layout", "default": None, "choices": [], "required": True}
        | {"help": "The whole board, with * for each mine"}
    ]
    spy = Spy()
    new_game(2, 2, 0, policy=spy, options={f.name: f.default for f in listed["acme"].fields})
    assert spy.options == Options()
