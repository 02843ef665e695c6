"""What a host passes, as plain values. Public functions call these at the door."""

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
        return int(index(value))
    except TypeError:
        raise InvalidArgumentError(f"{name} must be a whole number, not {shown(value)}") from None


def single_bytes(data: Any, name: str) -> bytes:
    """The content of any buffer of single bytes, in row order."""
    try:
        if (buffer := memoryview(data)).itemsize == 1:
            return data if type(data) is bytes else buffer.tobytes()
    except (TypeError, ValueError):
        pass
    raise InvalidArgumentError(
        f"{name} must be bytes, or a buffer with one byte an item, not {shown(data)}"
    )


def instance(value: object, kind: type[Kind], name: str) -> Kind:
    if not isinstance(value, kind):
        raise InvalidArgumentError(f"{name} must be a {kind.__name__}, not {shown(value)}")
    return value
