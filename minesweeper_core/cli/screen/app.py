"""The full-screen game: its keys, its dialogs, and going from one game to another."""

from collections.abc import Callable
from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.screen import Screen
from textual.widgets import Static

from ... import Game
from ...play.choices import is_given, preset_name
from ...play.live import new_games
from ...play.live.saved_games import delete_save
from ...play.live.session import Gesture, Session
from ...play.sharing import share_code, share_link
from ...play.store import Saved
from ..output.lattices import check_playable
from ..output.terminal import plain
from . import keys
from .base import TerminalApp
from .dialogs import GiveUp, Help, Stats
from .key_bar import KeyBar
from .live_game import LiveGame
from .new_game import NewGame
from .playable_board import PlayableBoard
from .replay import ReplayScreen
from .saves import Saves
from .threads import in_thread

Answer = TypeVar("Answer")


class MinesweeperApp(TerminalApp):
    BINDINGS: ClassVar[list[BindingType]] = keys.BINDINGS

    def __init__(self, session: Session, theme: str | None = None) -> None:
        super().__init__(dark=not (theme or "").endswith("light"))
        self.live = LiveGame(session)
        self._title = Static(_title(session), classes="title", markup=False)
        self._keys = KeyBar()

    @property
    def session(self) -> Session:
        return self.live.session

    def compose(self) -> ComposeResult:
        yield self._title
        yield self.live
        yield self._keys

    def on_live_game_changed(self) -> None:
        self._keys.keys = keys.ONCE_OVER if self.session.game.is_over else keys.WHILE_PLAYING
        self._title.update(_title(self.session))

    def attend(self, present: bool) -> None:
        self.live.attend(present and not self._in_dialog)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not (self._in_dialog and any(action == key.action for key in keys.OPENERS))

    @property
    def _in_dialog(self) -> bool:
        return len(self.screen_stack) > 1

    # This game

    def on_playable_board_clicked(self, event: PlayableBoard.Clicked) -> None:
        self.live.click(event.click, event.position)

    def action_click(self, click: Gesture) -> None:
        self.live.click(click, self.live.board.cursor)

    def action_undo(self) -> None:
        self.live.undo()

    def action_redo(self) -> None:
        self.live.redo()

    def action_hint(self) -> None:
        self.live.hint()

    def action_why(self) -> None:
        self.live.why()

    def action_odds(self) -> None:
        self.live.toggle_odds()

    def action_pause(self) -> None:
        self.live.pause()

    def action_cancel(self) -> None:
        self.live.cancel()

    def action_copy_code(self) -> None:
        self._copy("share code", share_code)

    def action_copy_link(self) -> None:
        self._copy("link", share_link)

    def _copy(self, what: str, write: Callable[[Game], str | None]) -> None:
        if self.session.game.is_over and (text := write(self.session.game)):
            self.copy_to_clipboard(text)
            self.notify(f"The {what} is copied, if this terminal allows it.")

    def action_toggle_dark(self) -> None:
        super().action_toggle_dark()
        theme = "dark" if self.current_theme.dark else "light"
        self.session.add_notices(*self.session.store.remember(theme=theme))
        self.live.pass_on_notices()

    async def action_cancel_or_quit(self) -> None:
        if self._in_dialog or not self.live.cancel():
            await self.action_quit()

    async def action_quit(self) -> None:
        await self.live.turns.finish()
        self.exit()

    # Another game

    async def action_next(self) -> None:
        await self._restart(new_games.next_game)

    async def action_again(self) -> None:
        if self.session.game.layout is not None:
            await self._restart(new_games.same_board)

    async def _restart(self, make: Callable[[Session], Session]) -> None:
        def restart(_agreed: bool = True) -> None:
            self.live.switch(lambda: make(self.session), restart=True)

        if self.session.restart_needs_asking:
            await self._open(GiveUp(), restart)
        else:
            restart()

    def _resume(self, saved: Saved) -> None:
        def resumed() -> Session:
            check_playable(saved.game.spec)
            return Session.resume(saved, self.session.store)

        if not self._is_being_played(str(saved.save.name)):
            self.live.switch(resumed)

    async def _delete(self, name: str) -> list[str]:
        if not self._is_being_played(name):
            return await in_thread(delete_save, self.session.store, name)
        self.session.give_up()
        self.live.switch(lambda: new_games.next_game(self.session))
        return []

    def _is_being_played(self, name: str) -> bool:
        return self.session.is_in(name) and not self.session.game.is_over

    # Dialogs

    async def action_help(self) -> None:
        await self._open(Help(self.session.game.spec.tiling))

    async def action_stats(self) -> None:
        await self._open(Stats(self.session.store))

    async def action_new_game(self) -> None:
        await self._open(
            await NewGame.after(self.session), lambda new: self.live.switch(lambda: new)
        )

    async def action_saves(self) -> None:
        await self._open(Saves(self.session.store, self._delete), self._resume)

    async def action_replay(self) -> None:
        if not self.session.game.is_over:
            self.notify("The replay is there once the game is over.")
            return
        recorded = await in_thread(self.session.recorded)

        def play_on(game: Game) -> None:
            self.live.switch(lambda: new_games.play_on(self.session.store, game, recorded.kind))

        await self._open(ReplayScreen(recorded), play_on)

    async def _open(
        self, dialog: Screen[Answer | None], then: Callable[[Answer], None] | None = None
    ) -> None:
        """Show a dialog. The clock stops until it closes."""

        def close(answer: Answer | None) -> None:
            self.live.attend(True)
            if then and answer is not None:
                then(answer)

        self.live.attend(False)
        await self.push_screen(dialog, close)


def _title(session: Session) -> str:
    game, guesses = session.game, session.played.guesses
    preset = preset_name(game.spec)
    parts = [f"{preset.capitalize()} {game.spec}" if preset else str(game.spec)]
    given = "a given position" if game.opened_at_start else "a given board"
    parts.append(given if is_given(game) else str(game.setup.policy))
    parts += [f"guesses {guesses}"] * (guesses != "ordinary")
    parts += [f"seed {session.seed}"] * (session.seed is not None)
    return plain("   ".join(parts))
