"""The flags that several commands share, and what they mean."""

import json
import re
import sys
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Annotated, Literal

from typer import Argument, Option

from ... import PRESETS, PlacementError, Position, Spec, Tiling, load_tiling, tilings
from ...formats.files import MAX_BYTES
from ...placement import FAULTS, describe, register_file
from ...play.choices import given_layout
from ...series import Choices, load_module
from ..output.terminal import UsageError, warn
from .completion import option_pairs, policy_names, tiling_names

Preset = Annotated[
    Literal["beginner", "intermediate", "expert"] | None,
    Option(help="9x9 with 10 mines (the default), 16x16 with 40, or 30x16 with 99."),
]
Width = Annotated[int | None, Option(help="Columns; overrides the preset.")]
Height = Annotated[int | None, Option(help="Rows; overrides the preset.")]
Mines = Annotated[int | None, Option(help="Mines; overrides the preset.")]
Policy = Annotated[
    list[str] | None,
    Option(
        metavar="NAME[+NAME]",
        autocompletion=policy_names,
        help="How to lay the mines, such as symmetric+no-guess or ./mine.py; see `policies`. "
        "Default: random.",
    ),
]
Options = Annotated[
    list[str] | None,
    Option(
        "--option",
        "-o",
        metavar="KEY=VALUE",
        autocompletion=option_pairs,
        help="An option of the policy; KEY=@FILE reads its value from a file. May be repeated.",
    ),
]
TilingName = Annotated[
    str | None,
    Option(
        "--tiling",
        metavar="NAME",
        autocompletion=tiling_names,
        help="The cells and their neighbours, such as hex or ./mine.py; see `tilings`.",
    ),
]
Seed = Annotated[str | None, Option(help="The same seed and first click give the same board.")]
FirstClick = Annotated[
    Literal["safe", "opening"], Option(help="Keep the clicked cell clear, or its neighbours too.")
]
Click = Annotated[str | None, Option(metavar="X,Y", help="The first click: column, row, from 0.")]
ClickOrCentre = Annotated[
    str | None,
    Option(
        metavar="X,Y",
        help="The first click. Default: the centre, or near it if the policy needs a mine there.",
    ),
]
Plain = Annotated[bool, Option("--plain", help="Play in line mode, even on a terminal.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Source = Annotated[str, Argument(help="A file, - for standard input, or the text itself.")]


def parse_choices(
    preset: str | None,
    size: tuple[int | None, int | None, int | None],
    policies: list[str] | None,
    pairs: list[str] | None,
    first_click: FirstClick,
    tiling: str | None = None,
) -> Choices:
    *earlier, policy = policies or ["random"]
    if set(earlier) - {policy}:
        joined = "+".join(dict.fromkeys([*earlier, policy]))
        warn(f"note: only the last --policy counts; to combine them, write --policy {joined}")
    policy, options = parse_policy(policy), parse_options(pairs)
    base = PRESETS[preset or "beginner"]
    if preset is None and (layout := given_layout(policy, options)):
        base = layout.spec
    return Choices(parse_spec(base, size, parse_tiling(tiling)), policy, options, first_click)


def parse_spec(
    base: Spec, size: tuple[int | None, int | None, int | None], tiling: Tiling | None = None
) -> Spec:
    """The width, height and mines that were given, and the base's for the rest."""
    pairs = zip(size, (base.width, base.height, base.mines), strict=True)
    return Spec(
        *(default if given is None else given for given, default in pairs),
        tiling=tiling or base.tiling,
    )


def parse_tiling(text: str | None) -> Tiling | None:
    """A name, or the path of a file, which ends in `.py`."""
    if text is None:
        return None
    if text.endswith(".py"):
        return tilings.register_file(_import_file(Path(text), "tiling"))
    return load_tiling(text)


def parse_policy(text: str) -> str:
    """Load the `.py` files in a policy such as `a+./b.py`, and replace each by its policy's name.

    A path may itself contain a `+`, so the longest path that exists is taken.
    """
    parts = text.split("+")
    names: list[str] = []
    while parts:
        if parts[-1].endswith(".py"):
            paths = [Path("+".join(parts[start:])) for start in range(len(parts))]
            start = next((start for start, path in enumerate(paths) if _exists(path)), -1)
            names.append(register_file(_import_file(paths[start], "policy")))
            del parts[start:]
        else:
            names.append(parts.pop())
    return "+".join(reversed(names))


def _exists(path: Path) -> bool:
    with suppress(OSError):
        return path.is_file()
    return False


def _import_file(path: Path, kind: str) -> ModuleType:
    if not _exists(path):
        raise UsageError(f"there is no {kind} file {str(path)!r}")
    if (folder := str(path.absolute().parent)) not in sys.path:
        sys.path.append(folder)  # The file may import the modules beside it.
    try:
        return load_module(path)
    except FAULTS as error:
        raise PlacementError(
            f"{kind} {path.name!r} is broken: importing it raised {describe(error)}"
        ) from error


def parse_options(pairs: list[str] | None) -> dict[str, str]:
    """Parse `-o key=value` pairs. `@FILE` reads a file, so pass only the user's own arguments."""
    options: dict[str, str] = {}
    for pair in pairs or ():
        key, equals, value = pair.partition("=")
        if not equals or not key:
            raise UsageError(f"write an option as key=value, not {pair!r}")
        if options.setdefault(key, value) != value:
            raise UsageError(f"the option {key!r} is given twice")
    return {key: _option_value(key, value) for key, value in options.items()}


def _option_value(key: str, value: str) -> str:
    if not value.startswith("@") or value.startswith("@@"):
        return value.removeprefix("@")
    cannot = f"cannot read {value[1:]!r:.200} for the option {key!r}"
    try:
        with Path(value[1:]).expanduser().open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise UsageError(f"{cannot}: it is larger than {MAX_BYTES // 2**20} MB")
        text = data.decode(json.detect_encoding(data))
    except UnicodeError as error:
        raise UsageError(f"{cannot}: it is not UTF-8 or UTF-16 text") from error
    except (OSError, RuntimeError) as error:  # RuntimeError: there is no such home folder.
        reason = getattr(error, "strerror", error)
        raise UsageError(f"{cannot}: {reason}; write @@ for a value that starts with @") from error
    return re.sub(r"\r+\n?", "\n", text).rstrip("\n")


def parse_click(text: str | None, flag: str = "--click") -> Position | None:
    if text is None:
        return None
    if not (match := re.fullmatch(r"\s*(-?\d{1,9})\s*,\s*(-?\d{1,9})\s*", text)):
        raise UsageError(f"{flag} takes a column and a row, such as 4,7, not {text!r}")
    return Position(int(match[1]), int(match[2]))
