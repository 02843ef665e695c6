"""Reading a call from the page, and checking its arguments against the function's annotations."""

import base64
import inspect
import json
import re
from collections.abc import Callable, Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeAlias, Union, get_args, get_origin

from .. import MinesweeperError

Call: TypeAlias = Callable[..., object]

MOST_BYTES = 45_000_000
"""Room for an export of games, in base64."""

_IN_WORDS = {
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    str: "text",
    NoneType: "null",
}
# JSON can spell half of a surrogate pair, which no file or database can hold.
_SURROGATE = re.compile("[\ud800-\udfff]")


class BadRequestError(MinesweeperError):
    """The page sent something that is no call of ours."""


def read_request(request: str | bytes, calls: Mapping[str, Call]) -> tuple[Call, dict[str, Any]]:
    if len(request) > MOST_BYTES:
        raise BadRequestError(f"that is too large: a call holds up to {MOST_BYTES // 10**6} MB")
    try:
        record = json.loads(request)
    except (ValueError, RecursionError) as error:
        raise BadRequestError(f"a call must be JSON: {error}") from error
    match record:
        case {"call": str(name), "arguments": dict(arguments)}:
            if name not in calls:
                raise BadRequestError(f"there is no call {name!r:.60}")
            _check_arguments(name, _parameters(calls[name]), arguments)
            return calls[name], arguments
    raise BadRequestError('a call must have the form {"call": "name", "arguments": {}}')


def from_base64(file: str) -> bytes:
    try:
        return base64.b64decode(file, validate=True)
    except ValueError as error:
        raise BadRequestError("a file must be sent in base64") from error


@cache
def _parameters(call: Call) -> dict[str, inspect.Parameter]:
    """The parameters that the page supplies: all but the first, which is the `Sitting`."""
    return dict(list(inspect.signature(call).parameters.items())[1:])


def _check_arguments(
    call: str, parameters: Mapping[str, inspect.Parameter], arguments: Mapping[str, object]
) -> None:
    if unknown := arguments.keys() - parameters.keys():
        raise BadRequestError(f"the call {call} takes no {min(unknown)!r:.60}")
    for name, parameter in parameters.items():
        if name not in arguments and parameter.default is parameter.empty:
            raise BadRequestError(f"the call {call} needs {name!r}")
        if name in arguments and not _fits(arguments[name], parameter.annotation):
            raise BadRequestError(f"the {name} must be {_in_words(parameter.annotation)}")


def _fits(value: Any, annotation: Any) -> bool:
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        return any(_fits(value, part) for part in parts)
    if origin is Literal:
        return value in parts
    if origin is list:
        return type(value) is list and all(_fits(item, parts[0]) for item in value)
    if origin is dict:
        return type(value) is dict and all(
            _fits(key, parts[0]) and _fits(item, parts[1]) for key, item in value.items()
        )
    if annotation is str:
        return type(value) is str and not _SURROGATE.search(value)
    return type(value) is annotation or (annotation is float and type(value) is int)


def _in_words(annotation: Any) -> str:
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        return " or ".join(map(_in_words, parts))
    if origin is Literal:
        return f"one of {', '.join(parts)}"
    if origin in (list, dict):
        return f"{'a list' if origin is list else 'an object'}, each item {_in_words(parts[-1])}"
    return _IN_WORDS[annotation]
