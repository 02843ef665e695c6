"""The line of keys at the foot of the screen."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget


class Key(NamedTuple):
    name: str
    label: str
    action: str
    extra: bool = False
    """Left out where the line is too short for every key."""


class KeyBar(Widget):
    """The line of keys. On a narrow screen it leaves out some keys, which still work."""

    keys: reactive[Sequence[Key]] = reactive(())

    def render(self) -> Content:
        if (line := _line(self.keys, gap="  ")).cell_length <= self.size.width:
            return line
        keys = [key for key in self.keys if not key.extra]
        while (line := _line(keys, gap=" ")).cell_length > self.size.width and len(keys) > 2:
            del keys[-3]  # The last two keys, help and quit, always stay.
        return line


def _line(keys: Sequence[Key], gap: str) -> Content:
    return Content.from_markup(
        gap.join(f"[b $text-accent]{k.name}[/] [@click=app.{k.action}]{k.label}[/]" for k in keys)
    )
