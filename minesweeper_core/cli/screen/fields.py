"""The rows of a form."""

from collections.abc import Iterable
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Button, Checkbox, Input, Label, Select

from ... import OptionField
from ...placement import as_text
from ..output.terminal import plain

_DEFAULT = ""
_LINE_END = "\N{PILCROW SIGN}"


class Tick(Checkbox, inherit_bindings=False):
    """A checkbox that needs no colour to be read, and leaves Enter to its form."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("space", "toggle_button")]

    def __init__(self, label: str, value: bool) -> None:
        super().__init__(Content(plain(label)), value, compact=True)

    def render(self) -> Content:
        return Content.assemble("[x] " if self.value else "[ ] ", self.label)


class Push(Button):
    """A button that the space bar presses too, and that can be pressed again at once."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("space", "press")]

    def __init__(self, label: str, id: str, *, primary: bool = False) -> None:
        super().__init__(label, "primary" if primary else "default", id=id, compact=True)
        self.active_effect_duration = 0


class CodeInput(Input):
    """Takes all of a paste: a terminal may have wrapped the code over several lines."""

    def on_paste(self, paste: events.Paste) -> None:
        self.replace(" ".join(paste.text.split()), *self.selection)
        paste.prevent_default().stop()


class OptionInput(Input):
    """A one-line input for text that may have several lines. A pilcrow stands for each line end."""

    def __init__(self, text: str, placeholder: str) -> None:
        super().__init__(_on_one_line(text), placeholder=plain(placeholder), compact=True)

    def on_paste(self, paste: events.Paste) -> None:
        self.replace(_on_one_line(paste.text), *self.selection)
        paste.prevent_default().stop()


def _on_one_line(text: str) -> str:
    return _LINE_END.join(map(plain, text.splitlines()))


def text_in(field: Input | Select[str]) -> str:
    return str(field.value).replace(_LINE_END, "\n")


def row(label: str, *widgets: Widget) -> HorizontalGroup:
    return HorizontalGroup(Label(plain(label), classes="name", markup=False), *widgets)


def select(
    choices: Iterable[str], value: str, id: str | None = None, unset: str = ""
) -> Select[str]:
    options = [(Text(plain(choice or unset)), choice) for choice in choices]
    return Select(options, value=value, allow_blank=False, compact=True, id=id)


def editor(option: OptionField, value: str | None) -> Input | Select[str]:
    """The widget for an option. An empty one is not passed on, so the default applies."""
    unset = "required" if option.required else f"default: {as_text(option.default)}"
    if option.choices:
        chosen = value if value in option.choices else _DEFAULT
        return select(dict.fromkeys([_DEFAULT, *option.choices]), chosen, unset=unset)
    return OptionInput(value or "", f"{option.takes}; {unset}")
