"""Turning values and text into a policy's options, and options back into text."""

import dataclasses
import math
import types
import typing
from collections.abc import Mapping
from enum import Enum
from operator import index
from typing import Any, Literal, SupportsIndex

from ..discovery import suggestion
from ..engine.arguments import shown
from ..engine.errors import InvalidOptionError, MinesweeperError
from ..engine.layout import Layout
from ..engine.tiling import SQUARE, Tiling

_BOOLEANS = dict.fromkeys(("true", "yes", "on", "1"), True)
_BOOLEANS |= dict.fromkeys(("false", "no", "off", "0"), False)
_TYPE_NAMES = {int: "int", float: "float", bool: "bool", str: "str", Layout: "layout"}
_TYPES_IN_WORDS = {
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "str": "text",
    "layout": "rows of * and . joined by /",
}


def as_text(value: object) -> str:
    """The text that converts back to `value`."""
    if isinstance(value, Enum):
        return as_text(value.value)
    if isinstance(value, Layout):
        return str(value).replace("\n", "/")
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


@dataclasses.dataclass(frozen=True, slots=True)
class OptionField:
    """One option of a policy as plain data, from which a form can be built."""

    name: str
    type: str
    """`int`, `float`, `bool`, `str`, `layout` or `choice`."""
    default: int | float | bool | str | None
    """A choice or a layout is given as its text. None if the option is required or unset."""
    choices: tuple[str, ...]
    required: bool
    help: str = ""
    """What the option means, from its field's `metadata["help"]`."""

    @property
    def takes(self) -> str:
        """The values that it takes, in words."""
        return "one of " + ", ".join(self.choices) if self.choices else _TYPES_IN_WORDS[self.type]


class Option:
    """One field of an options class, and how a value is converted for it."""

    def __init__(self, field: dataclasses.Field[Any], annotation: Any) -> None:
        self.name = field.name
        self.required = field.default is field.default_factory is dataclasses.MISSING
        self.default = None if field.default is dataclasses.MISSING else as_text(field.default)
        members = [annotation]
        if typing.get_origin(annotation) in (typing.Union, types.UnionType):
            members = list(typing.get_args(annotation))
        self.optional = types.NoneType in members
        self.type, *others = (member for member in members if member is not types.NoneType)
        self.choices: dict[str, object] = {}
        if typing.get_origin(self.type) is Literal:
            self.choices = {as_text(value): value for value in typing.get_args(self.type)}
        elif isinstance(self.type, type) and issubclass(self.type, Enum):
            self.choices = {as_text(member): member for member in self.type}
        if others or not (self.choices or self.type in _TYPE_NAMES):
            raise TypeError(
                f"the option {self.name!r} has the type {annotation}: use int, float, bool, str, "
                "an Enum, a Literal or Layout, or one of these or None"
            )
        kind = "choice" if self.choices else _TYPE_NAMES[self.type]
        default = None if self.default is None else _plain_default(field.default, kind)
        meaning = " ".join(str(field.metadata.get("help", "")).split())
        self.field = OptionField(
            self.name, kind, default, tuple(self.choices), self.required, meaning
        )
        self.takes = self.field.takes

    def convert(self, value: object, tiling: Tiling = SQUARE) -> object:
        """Convert a value or its text to the option's type. A layout's text is read on `tiling`."""
        text = value if isinstance(value, str) else None
        if self.optional and (value is None or (text == "none" and text not in self.choices)):
            return None
        try:
            if isinstance(value, SupportsIndex) and not isinstance(value, bool | Enum):
                value = int(str(index(value)))  # Refuses an int too long to save as text.
            return self._choose(value) if self.choices else self._parse(value, text, tiling)
        except (ValueError, LookupError, OverflowError, TypeError) as error:
            why = f": {error}" if isinstance(error, MinesweeperError) else ""
            raise InvalidOptionError(
                f"the option {self.name!r} takes {self.takes}, not {shown(value)}{why}"
            ) from error

    def _choose(self, value: object) -> object:
        text = as_text(value)
        if text in self.choices:
            return self.choices[text]
        members: Mapping[str, object] = getattr(self.type, "__members__", {})
        by_lower_name = {name.lower(): member for name, member in members.items()}
        return members[text] if text in members else by_lower_name[text.lower()]

    def _parse(self, value: object, text: str | None, tiling: Tiling) -> object:
        if self.type is float and (
            text is not None or isinstance(value, float) or type(value) is int
        ):
            if math.isfinite(number := float(value)):  # type: ignore[arg-type]
                return number
        elif type(value) is self.type:
            return value
        elif text is not None:
            if self.type is bool:
                return _BOOLEANS[text.lower()]
            return Layout.from_text(text, tiling=tiling) if self.type is Layout else self.type(text)
        raise ValueError(value)


def _plain_default(value: Any, kind: str) -> int | float | bool | str | None:
    """The value itself where JSON can hold it, or else its text."""
    is_number = type(value) in (int, bool) or (type(value) is float and math.isfinite(value))
    return value if value is None or (is_number and kind != "choice") else as_text(value)


def read_fields(options_class: type | None) -> dict[str, Option]:
    """The options that a class declares. Raises TypeError if it is not fit to be one."""
    if options_class is None:
        return {}
    is_dataclass = isinstance(options_class, type) and dataclasses.is_dataclass(options_class)
    if not is_dataclass or not options_class.__dataclass_params__.frozen:  # type: ignore[attr-defined]
        raise TypeError(f"options must be a frozen dataclass type, not {options_class!r}")
    annotations = typing.get_type_hints(options_class)
    fields = dataclasses.fields(options_class)
    return {field.name: Option(field, annotations[field.name]) for field in fields if field.init}


def split_by_member(
    given: Mapping[str, object], members: Mapping[str, Mapping[str, Option]], label: str
) -> dict[str, dict[str, object]]:
    """Each member's own options by their plain keys, from keys written `key` or `member.key`."""
    by_member: dict[str, dict[str, object]] = {member: {} for member in members}
    known = [(member, key) for member, fields in members.items() for key in fields]
    for written, value in given.items():
        meant = [(member, key) for member, key in known if written in _spellings(member, key)]
        if not meant:
            names = [".".join(pair) if len(members) > 1 else pair[1] for pair in known]
            options = f"its options are {', '.join(names)}" if names else "it takes none"
            nearest = suggestion(written, [*names, *(key for _, key in known)])
            raise InvalidOptionError(f"{label} has no option {shown(written)}: {options}.{nearest}")
        if len(meant) > 1:
            raise InvalidOptionError(
                f"the option {written!r} is ambiguous: write {' or '.join(map('.'.join, meant))}"
            )
        [(member, key)] = meant
        if key in by_member[member]:
            raise InvalidOptionError(f"the option {key!r} is given twice, also as {member}.{key}")
        by_member[member][key] = value
    return by_member


def _spellings(member: str, key: str) -> tuple[str, ...]:
    return key, f"{member}.{key}", f"{member.removesuffix('.py')}.{key}"


def convert_all(
    fields: Mapping[str, Option], given: Mapping[str, object], owner: str, tiling: Tiling = SQUARE
) -> dict[str, object]:
    for name, option in fields.items():
        if option.required and name not in given:
            raise InvalidOptionError(f"{owner} needs the option {name!r}: {option.takes}")
    return {name: fields[name].convert(value, tiling) for name, value in given.items()}
