"""What the site's Web Worker calls, in `page/site/worker.js`."""

from collections.abc import Callable
from pathlib import Path

from ...storage import SaveFolder
from ..service import CancelledError, Service
from .first_game import FirstGame


def start(folder: str, first_game: str) -> Callable[..., str]:
    """Gives the function that answers a call. A deal goes on while `goes_on(share)` is true."""
    store = SaveFolder(Path(folder), locking=False)  # The worker has the folder for a whole call.
    service = Service(store, FirstGame.from_json(first_game).opening)

    def answer(request: str, goes_on: Callable[[float | None], bool]) -> str:
        def watch(share: float | None) -> None:
            if not goes_on(share):
                raise CancelledError

        return service.answer(request, watch)

    return answer
