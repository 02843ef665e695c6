"""Moving a player's games in and out as one file."""

from ..requests import from_base64
from ..sitting import Sitting

__all__ = ["export", "merge"]


def export(sitting: Sitting) -> str:
    content, notices = sitting.store.export()
    sitting.notify(*notices)
    return content.decode()


def merge(sitting: Sitting, file: str) -> None:
    """Import an exported file, which is given in base64."""
    sitting.notify(*sitting.store.merge(from_base64(file)))
