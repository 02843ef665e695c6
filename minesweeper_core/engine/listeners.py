"""Telling hosts what happened."""

from collections import deque
from collections.abc import Callable
from typing import TypeAlias

from .outcome import Outcome

Listener: TypeAlias = Callable[[Outcome], object]


class Listeners:
    """Delivers every outcome to every listener in order, whatever the listeners do."""

    def __init__(self) -> None:
        self._listeners: dict[object, Listener] = {}
        self._pending: deque[Outcome] = deque()

    def add(self, listener: Listener) -> Callable[[], None]:
        token = object()
        self._listeners[token] = listener

        def unsubscribe() -> None:
            self._listeners.pop(token, None)

        return unsubscribe

    def notify(self, outcome: Outcome) -> None:
        self._pending.append(outcome)
        if len(self._pending) > 1:
            return  # A listener acted on the game. The outer call will deliver this outcome.
        errors: list[Exception] = []
        try:
            while self._pending:
                self._deliver(self._pending[0], errors)
                self._pending.popleft()
        finally:
            self._pending.clear()
        if errors:
            for other in errors[1:]:
                errors[0].add_note(f"A listener also raised {other!r}")
            raise errors[0]

    def _deliver(self, outcome: Outcome, errors: list[Exception]) -> None:
        for token, listener in list(self._listeners.items()):
            if token in self._listeners:
                try:
                    listener(outcome)
                except Exception as error:
                    errors.append(error)
