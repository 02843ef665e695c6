"""A board for someone who lacks this program: as a link to a web page, or a Discord message."""

from ..engine.errors import FormatError
from ..engine.states import CellState
from . import tatham
from .board_file import BoardFile

_MINES_ON_THE_WEB = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/mines.html"

_LONGEST_MESSAGE = 2000
_NUMBER_EMOJI = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight")


def write_link(board: BoardFile) -> str:
    return f"{_MINES_ON_THE_WEB}#{tatham.write(board)}"


def write_discord(board: BoardFile) -> str:
    """A spoiler for each cell, but for those that the start cell opens."""
    layout = board.layout
    too_long = FormatError(
        f"this {layout.width}x{layout.height} board does not fit in a Discord message, which holds "
        f"{_LONGEST_MESSAGE:,} characters: use a board of up to about 13x13, or the format link"
    )
    if layout.width * layout.height > _LONGEST_MESSAGE:
        raise too_long
    if board.start and layout.is_mine(*board.start):
        raise FormatError(f"the start cell ({board.start.x},{board.start.y}) is a mine")
    game = board.game()

    def cell(x: int, y: int) -> str:
        emoji = ":bomb:" if layout.is_mine(x, y) else f":{_NUMBER_EMOJI[layout.adjacent(x, y)]}:"
        return emoji if game.cell(x, y).state is CellState.REVEALED else f"||{emoji}||"

    rows = ("".join(cell(x, y) for x in range(layout.width)) for y in range(layout.height))
    if len(message := "\n".join(rows)) > _LONGEST_MESSAGE:
        raise too_long
    return message
