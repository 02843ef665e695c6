"""When a search finds no acceptable board, showing the one that came closest."""

from ... import UnsupportedBoardError

_WIDEST, _HIGHEST = 39, 30  # At two characters a cell, the board fits 80 columns.
_SYMBOLS = {(False, False): ".", (True, False): "*", (True, True): "X", (False, True): "o"}


def closest_board(error: object) -> list[str]:
    """Lines to print below the message; none if the error has no board, or a large one."""
    if not isinstance(error, UnsupportedBoardError) or (layout := error.closest) is None:
        return []
    if layout.width > _WIDEST or layout.height > _HIGHEST:
        return []
    rows = [
        " ".join(
            _SYMBOLS[layout.is_mine(x, y), (x, y) in error.at_fault] for x in range(layout.width)
        )
        for y in range(layout.height)
    ]
    key = " (X is a mine at fault, and o a safe cell at fault)" if error.at_fault else ""
    return [f"The closest board{key}:", *rows]
