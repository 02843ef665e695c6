"""Naming the cells of an explanation by letters, which the board then shows."""

import re
from string import ascii_uppercase

from ... import Position, View
from ...play.messages import CELL_NAME

# On a board these would be taken for a flag, a 1, a 0 and a wrong flag.
_UNCLEAR = "FIOX"


def lettered(text: str, view: View) -> tuple[str, dict[Position, str]]:
    """The text with a letter for each cell that it names, and those letters by cell.

    If the letters run out, the remaining cells keep their coordinates.
    """
    unclear = {*_UNCLEAR, *str(view)}  # Some tilings show numbers above 9 as letters.
    free = (letter for letter in ascii_uppercase if letter not in unclear)
    letters: dict[Position, str] = {}

    def name(found: re.Match[str]) -> str:
        cell = Position(int(found[1]), int(found[2]))
        if cell not in letters and (letter := next(free, None)):
            letters[cell] = letter
        return letters.get(cell, found[0])

    return CELL_NAME.sub(name, text), letters
