"""The limit on the solver's work."""

from ...engine.errors import TooComplexError

STEP_BUDGET = 4_000_000


class Budget:
    """Steps left to spend. Steps, not seconds, so that every machine gives the same answer."""

    def __init__(self, steps: int = STEP_BUDGET) -> None:
        self._steps = self._left = steps

    @property
    def spent(self) -> int:
        return self._steps - self.left

    @property
    def left(self) -> int:
        return max(self._left, 0)

    def spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise TooComplexError(
                f"counting this position takes more than {self._steps:,} steps: "
                "too many clues depend on one another; open more cells first"
            )
