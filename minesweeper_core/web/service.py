"""The one object that answers the page."""

import json
import logging
import warnings
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

from .. import MinesweeperError, watch_deals
from ..play.messages import sentence
from ..play.store import Store
from .calls import CALLS
from .offers import Offer
from .refusals import WHAT_TO_TRY, refusal
from .requests import read_request
from .sitting import Sitting


class CancelledError(MinesweeperError):
    """What a transport's `watch` raises to stop a deal."""

    def __init__(self) -> None:
        super().__init__(f"the search was cancelled. For a quicker one, {WHAT_TO_TRY}")


class Service:
    """Answers the page's calls, one at a time. No game is opened until a call needs one."""

    def __init__(self, store: Store, offer: Offer | None = None) -> None:
        self._sitting = Sitting(store, offer or Offer())

    def answer(
        self, request: str | bytes, watch: Callable[[float | None], object] | None = None
    ) -> str:
        """From `{"call", "arguments"}` to `{"result" or "error", "notices"}`, both as JSON.

        Any deal that the call makes reports to `watch`, as with `watch_deals`.
        """
        watching = watch_deals(watch) if watch else nullcontext()
        with warnings.catch_warnings(record=True) as warned, watching, self._sitting.answering():
            warnings.simplefilter("always", UserWarning)
            reply = self._reply(request)
        notices = self._sitting.take_notices()
        notices += [str(each.message) for each in warned if each.category is UserWarning]
        reply["notices"] = [sentence(notice.removeprefix("warning: ")) for notice in notices]
        return json.dumps(reply)

    def close(self) -> list[str]:
        """Save the game in progress, and give the notices that the page has not received."""
        self._sitting.close()
        return self._sitting.take_notices()

    def _reply(self, request: str | bytes) -> dict[str, Any]:
        try:
            call, arguments = read_request(request, CALLS)
            return {"result": call(self._sitting, **arguments)}
        except (MinesweeperError, OSError) as error:
            return refusal(error)
        except Exception as error:  # Left unanswered, the page would send the call for ever.
            logging.getLogger(__name__).exception("a call failed")
            return {"error": f"The program has a fault: {error!r}"}
