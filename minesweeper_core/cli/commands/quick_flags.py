"""Flags whose meaning is plain, read without typer's converter.

From 0.29, typer imports pydantic to convert any flag, even one that was not given, and that about
doubles the start of a command. Every value that is not plainly valid still goes to typer, so the
errors are its own.
"""

import re
from collections.abc import Callable
from functools import partial
from types import NoneType
from typing import Annotated, Any, Literal, get_args, get_origin, get_type_hints

import typer
from typer.core import TyperGroup

_NOT_PLAIN = object()


def with_quick_flags(app: typer.Typer) -> Callable[..., Any]:
    """The app's command, to be called as the app would be."""
    group = typer.main.get_command(app)
    assert isinstance(group, TyperGroup)
    for command in (group, *group.commands.values()):
        annotations = get_type_hints(command.callback, include_extras=True)
        for flag in command.get_params(typer.Context(command, **group.context_settings)):
            annotation = annotations.get(flag.name)
            quick = partial(_process, flag, annotation, flag.process_value)
            flag.process_value = quick  # type: ignore[method-assign]
    return group


def _process(flag: Any, annotation: Any, in_typer: Any, context: Any, given: Any) -> Any:
    value = None if given is None and not flag.required else _plain(given, annotation)
    if value is _NOT_PLAIN:
        return in_typer(context, given)
    return flag.callback(context, flag, value) if flag.callback else value


def _plain(given: Any, annotation: Any) -> Any:
    if get_origin(annotation) is not Annotated:
        return _NOT_PLAIN
    kind, declared = get_args(annotation)
    if NoneType in get_args(kind):
        kind = get_args(kind)[0]
    if kind is int and re.fullmatch(r"[0-9]{1,18}", str(given)) and declared.max is None:
        return int(given) if int(given) >= (declared.min or 0) else _NOT_PLAIN
    is_plain = (
        (kind in (str, bool) and type(given) is kind)
        or (kind == list[str] and type(given) is list)
        or (get_origin(kind) is Literal and given in get_args(kind))
    )
    return given if is_plain else _NOT_PLAIN
