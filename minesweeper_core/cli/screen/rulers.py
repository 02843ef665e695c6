"""The column and row numbers along the board's top and left."""

from rich.segment import Segment
from rich.style import Style

_FAINT, _CURRENT = Style(dim=True), Style(bold=True)


def margin(height: int) -> int:
    """The columns that the row numbers take."""
    return len(str(height - 1)) + 1


def row_number(y: int, height: int, current: int) -> Segment:
    return Segment(f"{y} ".rjust(margin(height)), _CURRENT if y == current else _FAINT)


def column_numbers(columns: range, cell_width: int, current: int, seen: range) -> list[Segment]:
    """The top ruler: the number of the `current` column, and evenly spaced others that fit.

    `seen` is the range of character positions in sight. A number that it would cut is left out.
    """
    digits = len(str(columns.stop - 1))
    every = next(n for n in (1, 2, 5, 10) if n * cell_width > digits)
    room = digits // cell_width + 1
    segments, used = [], 0
    for x in columns:
        start = (x - columns.start) * cell_width + max(cell_width - 1 - len(str(x)), 0) // 2
        wanted = x == current or (x % every == 0 and abs(x - current) >= room)
        if wanted and start in seen and start + len(str(x)) <= seen.stop:
            label = " " * (start - used) + str(x)
            segments.append(Segment(label, _CURRENT if x == current else _FAINT))
            used += len(label)
    return segments
