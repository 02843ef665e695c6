"""From what the user typed to games, boards and cells."""

import os
import re
import sys
from dataclasses import dataclass, field
from pathlib import Path

from ..engine.errors import FormatError
from ..engine.game import Game
from ..engine.geometry import Position, Spec
from ..engine.layout import Layout
from ..engine.setup import FirstClick
from ..engine.strategies import RevealStrategy, flood
from ..placement.factory import new_game
from .presets import PRESETS
from .terminal import UsageError


@dataclass(frozen=True, slots=True)
class Deal:
    """What to ask of `new_game`."""

    spec: Spec
    policy: str = "random"
    options: dict[str, str] = field(default_factory=dict)
    first_click: FirstClick = "safe"

    def game(self, seed: str | None, reveal: RevealStrategy = flood) -> Game:
        return new_game(
            self.spec.width,
            self.spec.height,
            self.spec.mines,
            policy=self.policy,
            seed=seed,
            options=self.options,
            first_click=self.first_click,
            reveal=reveal,
        )


def parse_deal(
    preset: str | None,
    size: tuple[int | None, int | None, int | None],
    policy: str | None,
    pairs: list[str] | None,
    first_click: FirstClick,
) -> Deal:
    options: dict[str, str] = {}
    for pair in pairs or ():
        key, equals, value = pair.partition("=")
        if not equals or not key:
            raise UsageError(f"write an option as key=value, not {pair!r}")
        if options.setdefault(key, value) != value:
            raise UsageError(f"the option {key!r} is given twice")
    base = PRESETS[preset or "beginner"]
    if preset is None and policy == "fixed" and "layout" in options:
        base = Layout.from_text(options["layout"]).spec
    width, height, mines = (
        default if given is None else given
        for given, default in zip(size, (base.width, base.height, base.mines), strict=True)
    )
    policy = "random" if policy is None else policy
    return Deal(Spec(width, height, mines), policy, options, first_click)


def parse_click(text: str | None) -> Position | None:
    if text is None:
        return None
    if not (match := re.fullmatch(r"\s*(-?\d{1,9})\s*,\s*(-?\d{1,9})\s*", text)):
        raise UsageError(f"--click takes a column and a row, such as 4,7, not {text!r}")
    return Position(int(match[1]), int(match[2]))


def read_source(source: str) -> str | bytes:
    """The content of a file, of standard input for `-`, or the argument if it is itself a board."""
    from ..formats.source import MAX_BYTES

    try:
        if source == "-":
            return sys.stdin.buffer.read(MAX_BYTES + 1)
        # `Path.exists` raises on a name as long as a large ID.
        if os.path.exists(source) or not _could_be_content(source):  # noqa: PTH110
            with Path(source).open("rb") as file:
                return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise FormatError(f"cannot read {source!r:.200}: {error.strerror}") from error
    return source


def _could_be_content(text: str) -> bool:
    """Whether text that names no file is more likely a board than a mistyped path."""
    return bool(
        re.match(r"\s*(\d+x\d+\w*[:#\s]|[{#])", text)
        or (re.fullmatch(r"[*.\d\s/,;xX]+", text) and re.search(r"[*./]", text))
        or re.fullmatch(r"[0-9a-fA-F\s]{8,}", text)
        or "\n" in text
    )
