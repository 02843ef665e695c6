"""What the page sends when no game is meant: a position, and the content of a file."""

import base64
from typing import Any

from .. import View
from ..play.store import PlayError
from .drawings import draw_view
from .openings import check_size
from .requests import BadRequestError

# In base64, a file must fit in a call. The page sends only the start of a longer one.
_MOST_FILE_BYTES = 2_500_000


def file_content(encoded: str) -> bytes:
    try:
        content = base64.b64decode(encoded, validate=True)
    except ValueError as error:
        raise BadRequestError("a file must be sent in base64") from error
    if len(content) > _MOST_FILE_BYTES:
        raise PlayError(
            f"that file is too large: the page reads up to {_MOST_FILE_BYTES / 10**6} MB, "
            "and the command reads more"
        )
    return content


def view_of(rows: str, mines: int) -> View:
    view = View.from_text(rows, mines)
    check_size(view.spec)
    return view


def draw_position(view: View) -> dict[str, Any]:
    return draw_view(view) | {"mines": view.spec.mines}
