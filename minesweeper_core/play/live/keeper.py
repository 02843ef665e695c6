"""Storing games without stopping play: a failed write gives a notice, and is tried again."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from ..store import STORE_ERRORS
from .kept_game import KeptGame


class Keeper:
    """Stores the current game, and retries its debts: earlier games that could not be stored."""

    def __init__(self, current: KeptGame) -> None:
        self.current = current
        self.notices: list[str] = []
        self._debts: list[KeptGame] = []

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Catch up with the store, and keep other programs from this game until the block ends."""
        with ExitStack() as stack:
            self._pay_debts()
            with suppress(*STORE_ERRORS):  # The write that follows fails too, and tells the player.
                if self.current.is_shared:
                    stack.enter_context(self.current.store.lock())
                    self.current.look()
            self._pass_on_notices(self.current)
            yield

    @property
    def has_debts(self) -> bool:
        return bool(self._debts)

    def store(self, *, whole: bool = False) -> None:
        self._settle(self.current, whole=whole)

    def reopen(self) -> None:
        """Make ready to undo the end of the game on the board."""
        if (reopened := self.current.reopened()) is not self.current:
            self._debts += [self.current] * self.current.is_owed
            self.current = reopened

    def take_on(self, debts: list[KeptGame]) -> None:
        self._debts += debts

    def tell_what_is_unstored(self) -> None:
        for kept in self.owed():
            if kept.is_behind:
                lost = "result is" if kept.has_ended else "last moves are"
                game = repr(kept.save.name) if kept.save.exists else f"a game of {kept.game.spec}"
                self._warn(f"you are leaving {game}, and its {lost} not saved")

    def owed(self) -> list[KeptGame]:
        return [kept for kept in (*self._debts, self.current) if kept.is_owed]

    def _pay_debts(self) -> None:
        for kept in self._debts:
            self._settle(kept, whole=True)
        self._debts = [kept for kept in self._debts if kept.is_owed]

    def _settle(self, kept: KeptGame, *, whole: bool) -> None:
        try:
            kept.settle(whole=whole)
        except STORE_ERRORS as error:
            if (trouble := _trouble_with(kept)) != kept.trouble:
                self._warn(f"{trouble}: {error}")
            kept.trouble = trouble
        else:
            kept.trouble = None
        self._pass_on_notices(kept)

    def _pass_on_notices(self, kept: KeptGame) -> None:
        while kept.notices:
            self._warn(kept.notices.pop(0))

    def _warn(self, text: str) -> None:
        self.notices.append(f"warning: {text}")


def _trouble_with(kept: KeptGame) -> str:
    if kept.is_behind or not kept.is_owed:
        return "the game cannot be saved, but play goes on"
    if kept.result is None or kept.result.kept:
        return "the game has ended, but its save cannot be removed"
    if kept.game.is_over:
        return f"the game stays saved as {kept.save.name!r}, and is counted when you resume it"
    return f"the game cannot be given up, and stays saved as {kept.save.name!r}"
