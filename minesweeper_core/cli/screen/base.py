"""What every full-screen app here shares: it suits itself to the terminal."""

import asyncio
import signal
from collections.abc import Sequence
from types import FrameType
from typing import ClassVar

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.color import Color
from textual.filter import LineFilter
from textual.screen import Screen

from ..output.streams import ASCII_GLYPHS
from ..output.terminal import wants_ascii
from .palettes import palette_for
from .tiles import Look

_DOUBLE_CLICK = 0.5  # Seconds.


class AsciiOnly(LineFilter):
    """Redraws borders, arrows and any other text in ASCII, at the same width."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            segment if segment.text.isascii() else segment._replace(text=_in_ascii(segment.text))
            for segment in segments
        ]


def _in_ascii(text: str) -> str:
    return "".join(c if c.isascii() else ASCII_GLYPHS.get(c, "?" * cell_len(c)) for c in text)


class TerminalApp(App[None]):
    CSS_PATH = "app.tcss"
    TITLE = "Minesweeper"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("d", "toggle_dark", show=False),
        Binding("ctrl+c", "quit", show=False, priority=True),
        Binding("ctrl+z", "suspend_process", show=False, priority=True),
    ]

    def __init__(self, *, dark: bool = True) -> None:
        # Under NO_COLOR, Textual keeps the terminal's ground only if it starts with ANSI colours.
        super().__init__(ansi_color=True)
        self.ansi_color = None
        self._ascii = [AsciiOnly()] if wants_ascii() else []
        self._last_press: tuple[events.MouseDown, Screen[object]] | None = None
        self._set_theme(dark=dark)

    @property
    def look(self) -> Look:
        palette = palette_for(self.console.color_system, dark=self.current_theme.dark)
        return Look(None if self.no_color else palette, bool(self._ascii))

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._ascii]

    def on_load(self) -> None:
        """Turn off the eager tasks that Textual uses on Python 3.12+.

        A worker must not start before the code that created it has recorded it, as `Turns.take`
        does.
        """
        asyncio.get_running_loop().set_task_factory(None)

    def on_mount(self) -> None:
        """Arrange for `attend` to be called when the process is suspended or resumed.

        This needs our own SIGTSTP handler: Textual reports Ctrl-Z too late, and does not report a
        signal from another process at all.
        """
        self.app_resume_signal.subscribe(self, self._come_back)
        if hasattr(signal, "SIGTSTP") and callable(suspend := signal.getsignal(signal.SIGTSTP)):

            def step_away(number: int, frame: FrameType | None) -> None:
                self.attend(False)
                suspend(number, frame)

            signal.signal(signal.SIGTSTP, step_away)

    def attend(self, present: bool) -> None:
        """Called as the process is suspended, and when it is back."""

    def _come_back(self, _: object) -> None:
        self.attend(True)
        self.screen.refresh(layout=True)  # The terminal has lost all that was drawn.

    def action_toggle_dark(self) -> None:
        self._set_theme(dark=not self.current_theme.dark)

    async def on_event(self, event: events.Event) -> None:
        if not self._is_stray_double_click(event):
            await super().on_event(event)

    def _is_stray_double_click(self, press: events.Event) -> bool:
        """Whether this is the second half of a double click on a dialog that has closed."""
        if not isinstance(press, events.MouseDown) or press.is_forwarded:
            return False
        before, self._last_press = self._last_press, (press, self.screen)
        if before is None:
            return False
        first, screen = before
        return (
            screen is not self.screen
            and first.screen_offset == press.screen_offset
            and press.time - first.time < _DOUBLE_CLICK
        )

    def _set_theme(self, *, dark: bool) -> None:
        rich = self.console.color_system in ("truecolor", "256") and not self.no_color
        self.theme = f"{'textual' if rich else 'ansi'}-{'dark' if dark else 'light'}"
