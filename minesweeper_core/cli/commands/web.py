"""`minesweeper web`."""

import errno
import signal
import socket
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from ..output.terminal import UsageError, say, warn
from .game_flags import GameFlags, taking_game_flags

if TYPE_CHECKING:
    from ...play.store import Store
    from ...web.offers import Offer

_PORT = 8463
_EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}


@taking_game_flags
def web(
    flags: GameFlags,
    port: Annotated[
        int, Option(min=0, max=65535, help="The port to listen on; 0 takes a free one.")
    ] = _PORT,
    host: Annotated[
        str, Option(help="The address to listen on. By default only this machine can connect.")
    ] = "127.0.0.1",
    no_open: Annotated[bool, Option("--no-open", help="Do not open a browser.")] = False,
) -> None:
    """Play in a browser."""
    import threading
    import webbrowser

    from ...web import Service
    from ..home import save_folder
    from ..playing.signals import handling

    try:
        from ...web.server import Server, listen
    except ModuleNotFoundError as error:
        raise UsageError(
            "the page needs the web extra: pip install 'minesweeper-core[web]'"
        ) from error

    folder = save_folder()
    try:
        listener = listen(host, port)
    except OSError as error:
        way_out = "; is the game running already? If not, give another --port"
        cause = "it is in use" + way_out if error.errno == errno.EADDRINUSE else error.strerror
        raise UsageError(f"cannot listen on port {port} of {host}: {cause}") from error
    with listener:
        service, secret = Service(folder, _offer(flags, folder)), _secret(folder.path)
        server, origin = Server(service, secret, warn), _origin(listener)
        say(f"{origin}/{secret}/")
        warn("Keep this address to yourself: it opens your games. Ctrl-C stops the server.")
        if not no_open:  # In a thread, since opening a text-mode browser would block.
            ticket = f"{origin}/{server.issue_ticket()}"
            threading.Thread(target=webbrowser.open, args=[ticket], daemon=True).start()
        with handling("SIGHUP", lambda _: server.handle_exit(signal.SIGTERM, None)):
            server.run([listener])


def _offer(flags: GameFlags, store: "Store") -> "Offer":
    """The game that the flags ask for. It is made now, so that a wrong flag stops the command."""
    from ...play.live import daily, new_games
    from ...web.offers import Offer, check_size, started

    if not (flags.choose_a_board or flags.guesses):
        return Offer()
    if flags.daily:
        session = daily.result_or_start(store, flags.kind())
        check_size(session.game.spec)
    elif flags.choose_a_board:
        session = started(*flags.start(store))
    else:
        session = started(new_games.like_the_last(store, flags.guesses))
    session.attend(False)  # Keep the clock stopped until the browser shows the board.
    return Offer(lambda _: session, flags.kind() if flags.daily else None)


def _secret(folder: Path) -> str:
    from ...web.secret import kept_secret, new_secret

    try:
        return kept_secret(folder)
    except OSError as error:
        warn(f"warning: the address cannot be kept, so it changes at each start: {error}")
        return new_secret()


def _origin(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    host = _EVERY_ADDRESS.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
