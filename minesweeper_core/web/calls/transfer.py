"""Moving a player's games in and out as one file."""

import base64

from ..requests import BadRequestError
from ..sitting import Sitting

__all__ = ["export", "merge"]


def export(sitting: Sitting) -> str:
    content, notices = sitting.store.export()
    sitting.notify(*notices)
    return content.decode()


def merge(sitting: Sitting, file: str) -> None:
    """Import an exported file, which is given in base64."""
    try:
        content = base64.b64decode(file, validate=True)
    except ValueError as error:
        raise BadRequestError("a file must be sent in base64") from error
    sitting.notify(*sitting.store.merge(content))
