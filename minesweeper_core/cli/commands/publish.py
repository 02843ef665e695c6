"""`minesweeper publish`."""

import shlex
import time
from contextlib import AbstractContextManager
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from ... import Game, MinesweeperError, watch_deals
from ...series import Choices
from ..output.progress import Progress
from ..output.terminal import say, warn
from .game_flags import GameFlags, taking_game_flags

if TYPE_CHECKING:
    from ...web.game_state import State
    from ...web.site.first_game import FirstGame

_PATIENCE_SECONDS = 5.0
_DAYS_TRIED = 30


@taking_game_flags
def publish(
    folder: Annotated[
        Path, Argument(help="A new or empty folder, or one that this command wrote before.")
    ],
    flags: GameFlags,
    title: Annotated[
        str | None, Option(help="The site's name: its heading, its title and its link preview.")
    ] = None,
    description: Annotated[
        str | None, Option(help="A sentence for link previews and search engines.")
    ] = None,
    runtime: Annotated[
        Path | None,
        Option(
            metavar="DIR",
            help="The npm package pyodide, to copy in. Default: the page loads it from its CDN.",
        ),
    ] = None,
) -> None:
    """Write the game, with your policies and tilings, as a static site."""
    from ...web.site.contents import Site, site_files
    from ...web.site.folder import own_files, write_site
    from ...web.site.policies import gather
    from ...web.site.runtime import read_runtime

    own_files(folder)  # Fail early if the folder holds something other than a published site.
    runtime_files = read_runtime(runtime) if runtime else None
    first_game, state, game = _first_game(flags)
    packages, policies, tilings, left_out = gather(first_game.kind.choices)
    for plugin, reason in left_out.items():
        warn(f"warning: {plugin} is left out: {reason}")
    if flags.daily:
        _try_the_next_days(first_game.kind.choices)
    else:
        _try_dealing(game)
    site = Site(first_game, state, title, description)
    write_site(folder, site_files(site, packages.site_packages(), runtime_files))
    say(
        f"The site is in {folder}, with the policies {', '.join(policies)}.",
        *[f"Beside the built-in tilings, it has {', '.join(tilings)}."] * bool(tilings),
        "To look at it, run this and open http://127.0.0.1:8000/",
        f"  python -m http.server --bind 127.0.0.1 --directory {shlex.quote(str(folder))}",
    )


def _first_game(flags: GameFlags) -> tuple["FirstGame", "State", Game]:
    """Start the site's first game in a scratch folder, so that a wrong flag stops the command."""
    from ...storage import SaveFolder
    from ...web.game_state import state_of
    from ...web.offers import started
    from ...web.site.first_game import FirstGame

    with TemporaryDirectory() as scratch:
        session, click = flags.start(SaveFolder(Path(scratch)))
        first_game = FirstGame.like(session, click)
        started(session, click)
        return first_game, state_of(session, session.game.spec.tiling.name), session.game


def _try_dealing(game: Game) -> None:
    """Try a first click, and warn if it deals no board.

    This is not an error, since a visitor's game may have another seed and succeed.
    """
    try:
        with _patience():
            if game.layout is None:
                game.reveal(*game.suggested_start)
    except (MinesweeperError, TimeoutError) as error:
        warn(f"warning: a trial of the site's first game dealt no board: {error}")


def _try_the_next_days(choices: Choices) -> None:
    """Deal the coming daily boards, and raise if a day would have none."""
    from ...play.live import daily

    with Progress("Trying the next daily boards"):
        for day in (daily.today() + timedelta(ahead) for ahead in range(1, _DAYS_TRIED + 1)):
            try:
                with _patience():
                    daily.board(choices, day)
            except TimeoutError as error:
                warn(f"warning: the trial of the daily boards stopped at {day}: {error}")
                return


def _patience() -> AbstractContextManager[None]:
    """Ends a deal that takes too long for a visitor."""
    deadline = time.monotonic() + _PATIENCE_SECONDS

    def watch(_share: float | None) -> None:
        if time.monotonic() > deadline:
            raise TimeoutError("it was still searching after some seconds, and a browser is slower")

    return watch_deals(watch)
