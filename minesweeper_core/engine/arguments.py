"""Checking a host's arguments, and turning them into plain values. Public functions start here."""

from collections.abc import Iterable, Iterator
from operator import index
from typing import Any, TypeVar

from .errors import InvalidArgumentError

Kind = TypeVar("Kind")


def shown(value: object) -> str:
    """A short form of any value for a message, even of an int too long for `repr`."""
    try:
        text = repr(value)
    except ValueError:
        return "a number too long to show"
    return text if len(text) <= 80 else text[:77] + "..."


def whole(value: Any, name: str) -> int:
    """A plain int from anything with `__index__`, such as numpy's integers."""
    try:
        return index(value)
    except TypeError:
        raise InvalidArgumentError(f"{name} must be a whole number, not {shown(value)}") from None


def pair(value: Any, name: str) -> tuple[int, int]:
    """Two plain ints from any (x, y), such as a row of a numpy array."""
    try:
        x, y = value
        return index(x), index(y)
    except (TypeError, ValueError):
        raise InvalidArgumentError(
            f"{name} must be an (x, y) pair of whole numbers, not {shown(value)}"
        ) from None


def several(values: Iterable[Kind], name: str) -> Iterator[Kind]:
    """An iterator over any iterable."""
    try:
        return iter(values)
    except TypeError:
        raise InvalidArgumentError(f"{name} must be an iterable, not {shown(values)}") from None


def function(value: Kind, name: str) -> Kind:
    if not callable(value):
        raise InvalidArgumentError(f"{name} must be a function, not {shown(value)}")
    return value


def single_bytes(data: Any, name: str) -> bytes:
    """The content of any buffer of single bytes, in row order."""
    if type(data) is bytes:
        return data
    try:
        if (buffer := memoryview(data)).itemsize == 1:
            return buffer.tobytes()
    except (TypeError, ValueError):
        pass
    raise InvalidArgumentError(
        f"{name} must be bytes, or a buffer with one byte an item, not {shown(data)}"
    )


def instance(value: object, kind: type[Kind], name: str) -> Kind:
    if not isinstance(value, kind):
        raise InvalidArgumentError(f"{name} must be a {kind.__name__}, not {shown(value)}")
    return value
