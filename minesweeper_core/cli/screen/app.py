"""The full-screen game: its keys, its dialogs, and going from one game to another."""

from collections.abc import Callable
from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.screen import Screen
from textual.widgets import Static

from ... import Game
from ...play import new_games
from ...play.choices import preset_name
from ...play.given_boards import is_given
from ...play.giving_up import delete_save
from ...play.session import Session
from ...play.share_codes import share_code
from ...storage.save_folder import Saved
from ...storage.settings import remember
from ..output.terminal import plain
from . import keys
from .base import TerminalApp
from .dialogs import Help, Stats
from .key_bar import KeyBar
from .live_game import LiveGame
from .mouse import Click
from .new_game import Chosen, NewGame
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
        self._title = Static(_title(session.game), classes="title", markup=False)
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

    def action_click(self, click: Click) -> None:
        self.live.click(click, self.live.board.cursor)

    def action_undo(self) -> None:
        self.live.undo()

    def action_redo(self) -> None:
        self.live.redo()

    def action_hint(self) -> None:
        self.live.hint()

    def action_odds(self) -> None:
        self.live.toggle_odds()

    def action_pause(self) -> None:
        self.live.pause()

    def action_cancel(self) -> None:
        self.live.cancel()

    def action_copy_code(self) -> None:
        if self.session.game.is_over and (code := share_code(self.session.game)):
            self.copy_to_clipboard(code)
            self.notify("The share code is copied, if this terminal allows it.")

    def action_toggle_dark(self) -> None:
        super().action_toggle_dark()
        remember(self.session.folder, theme="dark" if self.current_theme.dark else "light")

    async def action_cancel_or_quit(self) -> None:
        if self._in_dialog or not self.live.cancel():
            await self.action_quit()

    async def action_quit(self) -> None:
        await self.live.turns.finish()
        self.exit()

    # Another game

    def action_next(self) -> None:
        self._restart(new_games.like, seeded=False)

    def action_again(self) -> None:
        if self.session.game.layout is not None:
            self._restart(new_games.same_board, seeded=True)

    def _restart(self, make: Callable[[Game], Game], *, seeded: bool) -> None:
        self._switch(
            lambda: Session(make(self.session.game), self.session.folder, seeded=seeded),
            restart=True,
        )

    def _start(self, chosen: Chosen) -> None:
        self._switch(lambda: Session(chosen.game, self.session.folder, seeded=chosen.seeded))

    def _resume(self, saved: Saved) -> None:
        if not self._is_being_played(saved.name):
            self._switch(lambda: Session.resume(saved, self.session.folder))

    def _switch(self, make: Callable[[], Session], *, restart: bool = False) -> None:
        async def switch() -> None:
            with self.live.turns.progress("Working"):
                session = await in_thread(make)
            self.session.leave(restart=restart)
            self.live.pass_on_notices()
            self.live.take_up(session)
            self._title.update(_title(session.game))

        self.live.turns.cancel()
        self.live.turns.take(switch)

    async def _delete(self, name: str) -> list[str]:
        if not self._is_being_played(name):
            return await in_thread(delete_save, self.session.folder, name)
        self.session.give_up()
        self.action_next()
        return []

    def _is_being_played(self, name: str) -> bool:
        return self.session.is_in(name) and not self.session.game.is_over

    # Dialogs

    async def action_help(self) -> None:
        await self._open(Help())

    async def action_stats(self) -> None:
        await self._open(Stats(self.session.folder))

    async def action_new_game(self) -> None:
        await self._open(await NewGame.after(self.session), self._start)

    async def action_saves(self) -> None:
        await self._open(Saves(self.session.folder, self._delete), self._resume)

    async def action_replay(self) -> None:
        if not self.session.game.is_over:
            self.notify("The replay is there once the game is over.")
            return
        replay, timed = await in_thread(self.session.replay), self.session.played.events is not None
        viewer = ReplayScreen(replay, "This game", timed=timed)
        await self._open(viewer, lambda game: self._start(Chosen(game, seeded=True)))

    async def _open(
        self, dialog: Screen[Answer | None], then: Callable[[Answer], None] | None = None
    ) -> None:
        """The time in a dialog is time away."""

        def close(answer: Answer | None) -> None:
            self.live.attend(True)
            if then and answer is not None:
                then(answer)

        self.live.attend(False)
        await self.push_screen(dialog, close)


def _title(game: Game) -> str:
    setup, preset = game.setup, preset_name(game.spec)
    size = f"{preset.capitalize()} {game.spec}" if preset else str(game.spec)
    if is_given(game):
        return f"{size}   a given board"
    return plain(f"{size}   {setup.policy}   seed {setup.seed}")
