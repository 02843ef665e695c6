"""The mouse rules of classic Minesweeper: which presses and releases make which click."""

from ...play.live.session import Gesture

LEFT, MIDDLE, RIGHT = 1, 2, 3


class Buttons:
    """A flag is set on the press. A reveal or a chord waits for the release."""

    def __init__(self) -> None:
        self._down: set[int] = set()
        self.pending: Gesture | None = None
        """What the next release will do."""

    def press(self, button: int, *, modified: bool = False) -> Gesture | None:
        if button in self._down:  # The button's last release was lost, perhaps outside the window.
            self._down.clear()
        self._down.add(button)
        if button == MIDDLE or len(self._down) > 1:
            self.pending = "chord"
        elif button == RIGHT or modified:
            self.pending = None
            return "flag"
        else:
            self.pending = "reveal"
        return None

    def release(self, button: int) -> Gesture | None:
        """Of two buttons, the first to go up chords, and the other does nothing."""
        if button not in self._down:
            return None
        self._down.remove(button)
        click, self.pending = self.pending, None
        return click

    @property
    def are_down(self) -> bool:
        return bool(self._down)

    def forget(self) -> None:
        self._down.clear()
        self.pending = None
