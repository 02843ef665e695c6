"""The text next to the board, which may have only a few rows."""

import re

from textual.content import Content
from textual.widget import Widget

from ..output.terminal import plain


class MessageBox(Widget):
    """Shows paragraphs. If they do not fit they are joined into one, and if need be paged."""

    def __init__(self) -> None:
        super().__init__(id="message")
        self.content = ""
        self._page = 0
        self._has_sequel = False
        self.is_at_the_end = True
        """Whether the last page is in sight."""

    def tell(self, *paragraphs: str, has_sequel: bool = False) -> None:
        """Show these paragraphs. With `has_sequel`, the last page offers "more" and not "back"."""
        self._has_sequel = has_sequel
        self.content, self._page = "\n".join(map(plain, paragraphs)), 0
        self.refresh()

    def turn_page(self, step: int = 1) -> None:
        """Show the next page, or after the last page the first."""
        self._page += step
        self.refresh()

    def on_mouse_scroll_down(self) -> None:
        self.turn_page()

    def on_mouse_scroll_up(self) -> None:
        self.turn_page(-1)

    def render(self) -> Content:
        rows = self.size.height
        lines = self._wrapped(self.content)
        if len(lines) > rows:
            lines = self._wrapped(_run_on(self.content))
        self.is_at_the_end = True
        if len(lines) > rows:
            step = max(rows - 1, 1)
            tops = range(0, len(lines), step)
            top = tops[self._page % len(tops)]
            self.is_at_the_end = top == tops[-1]
            offer = " Tab: back " if self.is_at_the_end and not self._has_sequel else " Tab: more "
            lines = [*lines[top : top + step], Content.styled(offer, "reverse")]
        return Content("\n").join(lines)

    def _wrapped(self, text: str) -> list[Content]:
        return [line.rstrip() for line in Content(text).wrap(max(self.size.width, 1))]


def _run_on(text: str) -> str:
    """Join the lines into one paragraph, adding a full stop to each that lacks punctuation."""
    return re.sub(r"(?<![.!?:\s])\n", ". ", text).replace("\n", " ")
