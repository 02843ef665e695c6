"""A board for someone who lacks this program: as a link to a web page, or a Discord message."""

import re
from urllib.parse import unquote

from ..engine.arguments import shown
from ..engine.errors import FormatError
from ..engine.geometry import check_size
from ..engine.grid import FROM_DIGITS
from ..engine.layout import Layout
from ..engine.states import CellState
from ..engine.tiling import Tiling
from . import tatham
from .board_file import BoardFile
from .grids.notes import PADDING
from .refusals import as_format_error, at_line
from .tiling_text import only_squares

_MINES_ON_THE_WEB = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/mines.html"
_MINES_LINK = re.compile(
    r"(?:\[[^\]]*+\]\(|<)?[^\s#]*?(?:mines(?:\.html?)?/?#|#board=)[^\s>)]++[>)]?", re.I
)
_ZINI_LINK = re.compile(r"(?:\[[^\]]*+\]\()?[^\s?]*+\?(?=\S*?\bb=(\w*+))(?=\S*?\bm=(\w*+))\S++")
_ZINI_PRESETS = {"1": (9, 9), "2": (16, 16), "3": (30, 16)}

# Discord cuts a message at about 200 spoilers and emoji, and a hidden cell is one of each.
_MOST_CELLS_IN_A_MESSAGE = 100
_NUMBER_EMOJI = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight")
_CELL_OF_EMOJI = {name: str(number) for number, name in enumerate(_NUMBER_EMOJI)} | {"bomb": "*"}
_EMOJI = re.compile(rf"(?:\|\|)?:({'|'.join(_CELL_OF_EMOJI)}):(?:\|\|)?")


def is_link(text: str) -> bool:
    return bool(("#" in text and _MINES_LINK.fullmatch(text)) or _ZINI_LINK.fullmatch(text))


def read_link(link: str, tiling: Tiling) -> BoardFile:
    """A link to Tatham's Mines, to our page, or to the ZiNi calculator: `?b=SIZE&m=DATA`."""
    if zini := _ZINI_LINK.fullmatch(link):
        return BoardFile(_zini_layout(zini[1], zini[2].lower()))
    game_id = unquote(link.rpartition("#")[2].rstrip(">)")).removeprefix("board=")
    if not tatham.looks_like_id(game_id):
        raise FormatError(f"this link holds no Tatham ID after its '#', but {shown(game_id)}")
    return tatham.read(game_id, tiling)


def _zini_layout(size: str, digits: str) -> Layout:
    """Each digit, in base 32, is five cells in row order."""
    half = len(size) // 2
    if size not in _ZINI_PRESETS and not re.fullmatch(r"(?:[0-9]{2}){1,9}", size):
        raise FormatError(
            f"the link's size b={size:.40} must be 1, 2 or 3, or a width and a height "
            "with as many digits each"
        )
    width, height = _ZINI_PRESETS.get(size) or (int(size[:half]), int(size[half:]))
    if stranger := re.search("[^0-9a-v]", digits):
        raise FormatError(f"the link's mines are digits from 0 to v, but it has {stranger[0]!r}")
    with as_format_error("the link"):
        cells = check_size(width, height)
        if len(digits) != (due := -(-cells // 5)):
            raise FormatError(
                f"the link of a {width}x{height} board has {due} digits after m=, "
                f"but this has {len(digits)}"
            )
        bits = f"{int(digits, 32):0{5 * due}b}"
        if "1" in bits[cells:]:
            raise FormatError("the last digit of this link sets a cell past the board's end")
        return Layout.from_bytes(width, height, bits[:cells].encode().translate(FROM_DIGITS))


def write_link(board: BoardFile) -> str:
    only_squares(board.layout.spec.tiling, "a link")
    return f"{_MINES_ON_THE_WEB}#{tatham.write(board)}"


def plain_cells(text: str) -> str:
    """The text with a character for each cell of a Discord message."""
    if ":" not in text or not _EMOJI.search(text):
        return text
    for number, line in enumerate(text.split("\n"), 1):
        is_row = "||" in line or "::" in line  # A row has a spoiler, or two emoji side by side.
        if is_row and (rest := _EMOJI.sub("", line).strip(PADDING + "/`|")):
            raise at_line(number, f"{shown(rest)} is not a cell, such as :one: or ||:bomb:||")
    return _EMOJI.sub(lambda emoji: _CELL_OF_EMOJI[emoji[1]], text)


def write_discord(board: BoardFile) -> str:
    """A spoiler for each cell, but for those that the start cell opens."""
    layout = board.layout
    only_squares(layout.spec.tiling, "a Discord message")
    if layout.width * layout.height > _MOST_CELLS_IN_A_MESSAGE:
        raise FormatError(
            f"this {layout.width}x{layout.height} board does not fit in a Discord message, which "
            f"shows {_MOST_CELLS_IN_A_MESSAGE} cells: use one of up to 10x10, or the format link"
        )
    if board.start and layout.is_mine(*board.start):
        raise FormatError(f"the start cell ({board.start.x},{board.start.y}) is a mine")
    game = board.game()

    def cell(x: int, y: int) -> str:
        emoji = ":bomb:" if layout.is_mine(x, y) else f":{_NUMBER_EMOJI[layout.adjacent(x, y)]}:"
        return emoji if game.cell(x, y).state is CellState.REVEALED else f"||{emoji}||"

    rows = ("".join(cell(x, y) for x in range(layout.width)) for y in range(layout.height))
    return "\n".join(rows)
