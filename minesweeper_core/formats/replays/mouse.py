"""From what the mouse did to clicks, by the rules that the speed players' programs share."""

from collections.abc import Callable
from functools import lru_cache
from typing import ClassVar

from ...engine.actions import Action, Chord, Flag, Reveal, Unflag
from ...engine.errors import FormatError
from ...engine.states import CellState
from ...solver.playback import Playback
from .recording import MouseCode, MouseEvent, Recording
from .replay import Button, Click

# A program may stamp two events a little out of order. More than this is damage.
_MOST_MILLISECONDS_BACK = 1000


@lru_cache(maxsize=4096)
def _action(verb: Callable[[int, int], Action], cell: tuple[int, int]) -> Action:
    """Actions are frozen, so a folder of replays can share them."""
    return verb(*cell)


class MouseTracker:
    """Turns mouse events into clicks. It plays them, since a click depends on the cell under it."""

    def __init__(self, recording: Recording) -> None:
        self.playback = Playback(recording.layout)
        self.clicks: list[Click] = []
        self._question_marks_on = recording.question_marks
        self._left_click_chords = recording.left_click_chords
        self._question_marks: set[tuple[int, int]] = set()
        self._left = self._right = self._middle = False
        self._shifted = False
        self._chorded = False
        """The held left button has been part of a chord, so its release does nothing."""
        self._idle_right_click: int | None = None
        """The index in `clicks` of the held right button's click, if that changed nothing."""
        self._start = self._milliseconds = 0
        """The file's time of the first reveal, and the time from that to the latest click."""
        self._pixels = recording.cell_pixels
        if not self._pixels:
            raise FormatError("the replay is damaged: it says that a cell is 0 pixels wide")
        self._width, self._height = recording.layout.width, recording.layout.height
        self._now = self._x = self._y = 0
        """The time and pixel of the current event."""
        self._play(recording.events)

    def _play(self, events: list[MouseEvent]) -> None:
        playback, effects = self.playback, self._EFFECTS
        for event in events:
            self._now, mouse, self._x, self._y = event
            effects[mouse](self)
            if playback.is_over:
                break

    def _cell(self) -> tuple[int, int] | None:
        """The cell under the pointer, or None off the board."""
        x, y = self._x // self._pixels, self._y // self._pixels
        return (x, y) if 0 <= x < self._width and 0 <= y < self._height else None

    def _click(self, button: Button, verb: Callable[[int, int], Action] | None) -> bool:
        """Record and play a click at the pointer, and tell whether it changed the board."""
        if not self.playback.has_started:
            self._start = self._now
        elif (milliseconds := self._now - self._start) > self._milliseconds:
            self._milliseconds = milliseconds
        elif milliseconds < self._milliseconds - _MOST_MILLISECONDS_BACK:
            raise FormatError("the replay is damaged: its time runs backwards")
        action = _action(verb, cell) if verb and (cell := self._cell()) else None
        self.clicks.append(Click(self._milliseconds, button, action))
        return action is not None and self.playback.apply(action)

    def _chord(self, button: Button) -> None:
        if button == "both" and self._idle_right_click is not None:
            del self.clicks[self._idle_right_click]  # That right click only began this chord.
            self._idle_right_click = None
        if self._cell():
            self._click(button, Chord)

    def _state(self) -> CellState | None:
        cell = self._cell()
        return self.playback.game.cell(*cell).state if cell else None

    def _mark(self) -> bool:
        """Cycle a cell through flag, question mark and hidden, and tell whether it changed."""
        cell, state = self._cell(), self._state()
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
        elif self._shifted or (self._left_click_chords and self._state() is CellState.REVEALED):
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

    _EFFECTS: ClassVar[dict[MouseCode, Callable[["MouseTracker"], None]]] = {
        MouseCode.LEFT_DOWN: _left_down,
        MouseCode.LEFT_UP: _left_up,
        MouseCode.RIGHT_DOWN: _right_down,
        MouseCode.RIGHT_UP: _right_up,
        MouseCode.MIDDLE_DOWN: _middle_down,
        MouseCode.MIDDLE_UP: _middle_up,
        MouseCode.SHIFT_LEFT_DOWN: _shift_left_down,
        MouseCode.TOGGLE_QUESTION_MARKS: _toggle_question_marks,
        MouseCode.EARLY_FLAG: _early_flag,
        MouseCode.SECOND_DOWN: _second_down,
        MouseCode.LEFT_CHANGES: _left_changes,
        MouseCode.RIGHT_CHANGES: _right_changes,
        MouseCode.MIDDLE_CHANGES: _middle_changes,
    }
