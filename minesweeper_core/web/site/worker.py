"""What the site's Web Worker calls, in `page/site/worker.js`."""

import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path

from ...storage import SaveFolder
from ..service import CancelledError, Service
from .first_game import FirstGame

ON_DEMAND = "chardet"
"""Only some replay files need this package, and it outweighs all the others."""


class _Fetcher:
    """An import hook that has the worker fetch `ON_DEMAND` when it is first imported."""

    def __init__(self, fetch: Callable[[], bool]) -> None:
        self._fetch = fetch

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name != ON_DEMAND:
            return None
        if not self._fetch():
            raise OSError("a part of this site did not arrive: check the connection, and try again")
        PathFinder.invalidate_caches()
        return PathFinder.find_spec(name)


def start(folder: str, first_game: str, fetch: Callable[[], bool]) -> Callable[..., str]:
    """Start the service, and give the function `answer(request, goes_on)` that answers a call.

    A deal reports its progress to `goes_on`, and is cancelled if that returns false.
    """
    sys.meta_path.append(_Fetcher(fetch))
    # No lock: the worker has the folder to itself for a whole call.
    store = SaveFolder(Path(folder), locking=False)
    service = Service(store, FirstGame.from_json(first_game).offer)

    def answer(request: str, goes_on: Callable[[float | None], bool]) -> str:
        def watch(share: float | None) -> None:
            if not goes_on(share):
                raise CancelledError

        return service.answer(request, watch)

    return answer
