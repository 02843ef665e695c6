"""The lines around a grid, and the facts that they state."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ...engine.arguments import shown
from ...engine.errors import FormatError
from ..refusals import at_line
from .told import Told

PADDING = ' \t,;"'
COMMENT_MARK = re.compile(r"#++|//|```")
SPELT_CELL = r"\b(?:TRUE|FALSE|NONE|NULL|NAN?)\b|E\+00"
MOST_NOTES = 1000

_WIDTH_BY_HEIGHT = re.compile(
    r"(?P<width>\d{1,9}) ?[xX] ?(?P<height>\d{1,9})(?:@[^\s/]++)?(?: ?[xX/] ?(?P<mines>\d{1,9}))?"
    r"(?:@[^\s/]++)?"
)
_APART = r'(?: ++|"?[,;\t] *+"?)'
_ROWS_AND_COLUMNS = re.compile(
    rf"(?P<height>\d{{1,9}}){_APART}(?P<width>\d{{1,9}})(?:{_APART}(?P<mines>\d{{1,9}}))?"
)
# `Mines: 4`, alone or in a list of such facts; or a whole note `4 mines`.
_FACT = re.compile(
    r"""(?: ^[#/\s]*+ | (?<=[,;\d])\s*+ ) (?:total[ ]|number[ ]of[ ])?
        (width|height|mines) [\s:=,;"]++ (\d{1,9}) (?=\.?$|[,;]|\s++\w++[ ]?[:=])
      | ^[#/\s]*+ (\d{1,9}) [ ] mines? \.?$""",
    re.IGNORECASE | re.VERBOSE,
)
# A letter that is not a usual symbol for a cell, or an undecodable byte.
_LETTER = re.compile(r"[^\W\d_HFMXhfmx]|\ufffd")


class Note(NamedTuple):
    line: int
    padded: str
    """The line as it stands, with a spreadsheet's empty fields."""
    facts: Mapping[str, int]

    @property
    def text(self) -> str:
        return self.padded.strip(PADDING)


def note_of(line: int, padded: str) -> Note:
    found = _FACT.findall(padded.strip(PADDING))
    return Note(line, padded, {key.lower() or "mines": int(n or total) for key, n, total in found})


def size_note(line: int, padded: str) -> Note | None:
    """The line as a size, if it has the form of one."""
    text = padded.strip(PADDING)
    if not (size := _WIDTH_BY_HEIGHT.fullmatch(text) or _ROWS_AND_COLUMNS.fullmatch(text)):
        return None
    facts = {key: int(number) for key, number in size.groupdict().items() if number}
    return Note(line, padded, facts) if facts["width"] and facts["height"] else None


def has_words(text: str, told: Told) -> bool:
    """Whether a line has two different letters that are no cells, or a word that is not UTF-8."""
    if not _LETTER.search(text):
        return False
    text = re.sub(SPELT_CELL, "", text.upper())
    for symbol in (*told.legend, *told.numbers):
        text = text.replace(symbol, "")
    return len(_LETTER.findall("".join(set(text)))) > 1 or "\ufffd\ufffd" in text


def stated(notes: Iterable[Note], told: Told) -> dict[str, int]:
    """The facts of the notes and the caller together. `check_facts` finds any that disagree."""
    return {key: value for note in notes for key, value in note.facts.items()} | told.facts


def check_facts(notes: Iterable[Note], told: Told, **actual: int) -> None:
    """The notes and the caller must agree with what was read, and with one another."""
    for key, value in told.facts.items():
        if actual.setdefault(key, value) != value:
            raise FormatError(f"{_figure(key, value)} was given, but this has {actual[key]}")
    for note in notes:
        for key, value in note.facts.items():
            if actual.setdefault(key, value) != value:
                problem = f"{shown(note.text)} says {_figure(key, value)}, not {actual[key]}"
                raise at_line(note.line, problem)


def _figure(key: str, value: int) -> str:
    return f"a {'total' if key == 'mines' else key} of {shown(value)}"
