"""What is public, and all that a host can see of a value."""

import importlib
import inspect
from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager
from enum import Enum
from itertools import islice
from random import Random

import numpy as np

from minesweeper_core import Board, Game, Layout, View
from minesweeper_core.gym import MinesweeperEnv
from minesweeper_core.testing import Survey
from tests.compatibility.surface import MODULES
from tests.players import cells

MODULES = [importlib.import_module("minesweeper_core" + suffix) for suffix in MODULES]
PUBLIC = {name: getattr(module, name) for module in MODULES for name in module.__all__}
CLASSES = {name: value for name, value in PUBLIC.items() if inspect.isclass(value)}


def public_callables():
    """Every public function, constructor and method, by its qualified name."""
    found = {name: value for name, value in PUBLIC.items() if inspect.isfunction(value)}
    for name, cls in CLASSES.items():
        if not issubclass(cls, Enum | Exception):
            found[name] = cls
            for member in vars(cls):
                if not member.startswith("_") and callable(getattr(cls, member)):
                    found[f"{name}.{member}"] = getattr(cls, member)
    return found


def seen(value):
    """A value as nested built-ins that compare with `==`. Types count, so 1 is not numpy's 1."""
    kind = next((c for c in type(value).__mro__ if c in CLASSES.values()), type(value)).__name__
    match value:
        case None | int() | float() | str() | bytes() | np.generic():
            return kind, value
        case np.ndarray():
            return kind, value.dtype.name, value.tolist()
        case Layout() | View() | Exception():
            return kind, repr(value), seen(getattr(value, "spec", None))
        case Mapping():
            return kind, [(seen(key), seen(inner)) for key, inner in value.items()]
        case set() | frozenset():
            return kind, sorted(map(seen, value))
        case Iterable():
            return kind, [seen(inner) for inner in islice(value, 500)]
        case Random():
            return kind, value.getstate()
        case Game() | Board():
            return kind, _attributes(value), [value.cell(*cell) for cell in cells(value.spec)]
        case AbstractContextManager():
            return kind
        case MinesweeperEnv():
            return kind, repr(value.action_space), repr(value.observation_space)
    if inspect.isroutine(value) or inspect.isclass(value):
        return value.__qualname__
    return kind, _attributes(value)


def _attributes(value):
    members = {name: getattr(value, name) for name in dir(value) if not name.startswith("_")}
    if isinstance(value, Survey):
        del members["milliseconds"]
    return {name: seen(inner) for name, inner in members.items() if not inspect.ismethod(inner)}
