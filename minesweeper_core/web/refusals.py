"""The library's errors, whose words are for a programmer, as a player reads them."""

import re
from typing import Any

from .. import UnsupportedBoardError
from ..formats.files import UnsettledError
from ..play.messages import sentence
from ..play.store import PlayError
from .titles import policy_in_words

WHAT_TO_TRY = "try another first cell, or ask for fewer mines or fewer conditions under New game"

_POLICY_LABEL = re.compile(r"policy '([^']+)'(?: \(from [^)]*\))?")


class NoBoardError(PlayError):
    """The first reveal found no board. Its `details` are the policy's own words, if it had any."""

    def __init__(self, error: UnsupportedBoardError) -> None:
        super().__init__(f"no board was found that has all that this game asks for: {WHAT_TO_TRY}")
        self.details = None if error.closest else in_a_players_words(error)


def refusal(error: Exception) -> dict[str, Any]:
    details = error.details if isinstance(error, NoBoardError) else None
    return {"error": in_a_players_words(error), "details": details}


def in_a_players_words(error: Exception) -> str:
    """An error's message, without the command's flags, package names or a policy's file."""
    text = error.problem if isinstance(error, UnsettledError) else str(error)
    return sentence(_POLICY_LABEL.sub(lambda label: f"“{policy_in_words(label[1])}”", text))
