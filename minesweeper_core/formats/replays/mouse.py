"""From what the mouse did to clicks, by the rules that the speed players' programs share."""

from collections.abc import Callable
from typing import ClassVar

from ...engine.actions import Action, Chord, Flag, Reveal, Unflag
from ...engine.errors import FormatError
from ...engine.states import CellState
from ...solver.playback import Playback
from .recording import Mouse, Recording
from .replay import Button, Click

# A program may stamp two events a little out of order. More than this is damage.
_MOST_MILLISECONDS_BACK = 1000


class Hand:
    """A hand on the mouse. It plays as it goes, as a right click depends on what is under it."""

    def __init__(self, recording: Recording) -> None:
        self.playback = Playback(recording.layout)
        self.clicks: list[Click] = []
        self._question_marks_on = recording.question_marks
        self._question_marks: set[tuple[int, int]] = set()
        self._left = self._right = self._middle = False
        self._shifted = False
        self._chorded = False
        """The held left button has been part of a chord, so its release does nothing."""
        self._idle_right_click: int | None = None
        """The place of the held right button's click, if that changed nothing."""
        self._cell: tuple[int, int] | None = None
        self._milliseconds = 0
        """Since the first reveal."""
        self._play(recording)

    def _play(self, recording: Recording) -> None:
        width, height = recording.layout.width, recording.layout.height
        pixels, playback = recording.cell_pixels, self.playback
        if not pixels:
            raise FormatError("the replay is damaged: it says that a cell is 0 pixels wide")
        start = 0
        for milliseconds, mouse, x, y in recording.events:
            if not playback.has_started:
                start = milliseconds
            elif playback.is_over:
                break
            elif milliseconds - start > self._milliseconds:
                self._milliseconds = milliseconds - start
            elif milliseconds - start < self._milliseconds - _MOST_MILLISECONDS_BACK:
                raise FormatError("the replay is damaged: its time runs backwards")
            x, y = x // pixels, y // pixels
            self._cell = (x, y) if 0 <= x < width and 0 <= y < height else None
            self._EFFECTS[mouse](self)

    def _click(self, button: Button, verb: type[Action] | None) -> bool:
        """Whether it changed the board."""
        action = verb(*self._cell) if verb and self._cell else None
        self.clicks.append(Click(self._milliseconds, button, action))
        return action is not None and self.playback.apply(action)

    def _chord(self, button: Button) -> None:
        if button == "both" and self._idle_right_click is not None:
            del self.clicks[self._idle_right_click]  # It was only the start of this chord.
            self._idle_right_click = None
        if self._cell:
            self._click(button, Chord)

    def _mark(self) -> bool:
        """Hidden to flag, to a question mark if they are on, to hidden. Whether it did any."""
        cell = self._cell
        state = cell and self.playback.game.cell(*cell).state
        if state is CellState.FLAGGED:
            if cell and self._question_marks_on:
                self._question_marks.add(cell)
            return self._click("right", Unflag)
        if state is CellState.HIDDEN and cell in self._question_marks:
            self._question_marks.remove(cell)
            self._click("right", None)
            return True
        return self._click("right", Flag)

    def _left_down(self) -> None:
        self._left, self._shifted, self._chorded = True, False, False

    def _shift_left_down(self) -> None:
        self._left, self._shifted, self._chorded = True, True, False

    def _left_up(self) -> None:
        if self._right:
            self._chord("both")
        elif self._chorded:
            pass
        elif self._shifted:
            self._chord("left")
        else:
            self._click("left", Reveal)
        self._left = self._shifted = self._chorded = False

    def _right_down(self) -> None:
        self._right = True
        idle = not self._left and not self._mark()
        self._idle_right_click = len(self.clicks) - 1 if idle else None

    def _right_up(self) -> None:
        if self._left and self._right:
            self._chord("both")
            self._chorded = True
        self._right, self._idle_right_click = False, None

    def _second_down(self) -> None:
        self._left = self._right = True

    def _middle_down(self) -> None:
        self._middle = True

    def _middle_up(self) -> None:
        self._middle = False
        self._chord("middle")

    def _left_changes(self) -> None:
        (self._left_up if self._left else self._left_down)()

    def _right_changes(self) -> None:
        (self._right_up if self._right else self._right_down)()

    def _middle_changes(self) -> None:
        (self._middle_up if self._middle else self._middle_down)()

    def _early_flag(self) -> None:
        self._click("right", Flag)

    def _toggle_question_marks(self) -> None:
        self._question_marks_on = not self._question_marks_on

    _EFFECTS: ClassVar[dict[Mouse, Callable[["Hand"], None]]] = {
        Mouse.LEFT_DOWN: _left_down,
        Mouse.LEFT_UP: _left_up,
        Mouse.RIGHT_DOWN: _right_down,
        Mouse.RIGHT_UP: _right_up,
        Mouse.MIDDLE_DOWN: _middle_down,
        Mouse.MIDDLE_UP: _middle_up,
        Mouse.SHIFT_LEFT_DOWN: _shift_left_down,
        Mouse.TOGGLE_QUESTION_MARKS: _toggle_question_marks,
        Mouse.EARLY_FLAG: _early_flag,
        Mouse.SECOND_DOWN: _second_down,
        Mouse.LEFT_CHANGES: _left_changes,
        Mouse.RIGHT_CHANGES: _right_changes,
        Mouse.MIDDLE_CHANGES: _middle_changes,
    }
