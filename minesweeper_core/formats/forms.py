"""Telling from its content how a file is written. Every reader starts here."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, NamedTuple, TypeAlias

from ..engine.errors import FormatError
from ..engine.tiling import SQUARE
from . import mbf, sharing, tatham
from .decoding import content, decode, is_binary, tidy
from .grids import Told
from .grids.notes import COMMENT_MARK, MOST_NOTES, PADDING, Note, has_words, note_of, size_note
from .refusals import several_boards
from .saves import FORMAT

Form: TypeAlias = Literal[
    "mbf", "replay", "save", "tatham", "link", "hex", "puzz.link", "analyser", "grid"
]

PUZZ_LINK = re.compile(
    r"\?(?:\w++=\w*+&)*+mines(?:_edit|_play)?/(?:[a-z]++/)?(\d{1,9})/(\d{1,9})/?([^\s/>)]*+)"
)
_ANALYSER = re.compile(
    r"(?:[^\s#]*+#analyze=)?"
    r"(\d{1,9}x\d{1,9}x\d{1,9}(?:/[0-8HF*/]++|@[^\s/]++/[\dA-FH*/]++))"
)
_SAVE = re.compile(rf'"{FORMAT}"|"moves"\s*+:\s*+\[')
_HEX = re.compile(r"\d[0-9a-fA-F]*+$|[0-9a-fA-F]{8,}+$|(?:(?:0x)?[0-9a-fA-F]{2}[ \t,;]++){3}")
_PICTURE = re.compile(rb"\x89PNG\r|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|%PDF-|<svg\b", re.DOTALL)
_WORKBOOK = (b"PK\3\4", b"\xd0\xcf\x11\xe0")
_NAMES = {"replay": "a replay", "save": "a saved game", "puzz.link": "a puzzle"}


class Content(NamedTuple):
    form: Form
    code: str = ""
    """The share code, link or hex digits to decode: the text without the notes at its top."""
    text: str = ""
    notes: Sequence[Note] = ()


def identify(data: str | bytes, told: Told) -> Content:
    """Work out which format the data is meant to be in, even if it is damaged.

    Any JSON but a saved game counts as "grid". If the text names a tiling, it is set on `told`.
    """
    from .replays import is_replay  # Imported here, since it loads the solver.

    data = content(data)
    if isinstance(data, bytes):
        if mbf.is_board(data):
            return Content("mbf")
        if _PICTURE.match(data):
            raise FormatError(
                "this is a picture, and pictures are not read: type its cells as text"
            )
        if data.startswith(_WORKBOOK):
            raise FormatError("this is a workbook or an archive: save the sheet as CSV")
    if is_replay(data):
        return Content("replay")
    if isinstance(data, bytes) and is_binary(data):
        return Content("mbf")
    text = tidy(decode(data))
    if (is_json := text.lstrip().startswith("{")) and _SAVE.search(text):
        return Content("save", text, text)
    told.learn_tiling(text)
    if is_json:
        return Content("grid", text, text)
    if drawn := _ANALYSER.fullmatch(text.strip()):
        return Content("analyser", drawn[1], drawn[1])
    notes, code = _split_notes(text, told)
    return _wrapped(text, notes, told) or Content(
        *_form_and_code(text, notes, code, told), text, notes
    )


def wrong_kind(found: Content, wanted: str) -> FormatError:
    name = "a position" if found.form == "analyser" else _NAMES.get(found.form, "a board")
    if found.form == "mbf":
        return FormatError(f"this is no text, so it is no {wanted}")
    return FormatError(f"this is {name}, not a {wanted}")


def _split_notes(text: str, told: Told) -> tuple[list[Note], str]:
    """Split a text into the notes at its top and the body below them.

    The body loses any quotes around it, and starts with blank lines that keep its line numbers.
    """
    notes: list[Note] = []
    lines = text.split("\n", MOST_NOTES)
    for number, line in enumerate(lines, 1):
        if not (bare := line.strip(PADDING)):
            continue
        size = size_note(number, bare) if "x" in bare else None
        is_note = size or COMMENT_MARK.match(bare) or has_words(bare, told)
        if not is_note or _HEX.match(bare) or tatham.looks_like_id(bare) or number > MOST_NOTES:
            rest = "\n".join(lines[number - 1 :])
            return notes, "\n" * (number - 1) + rest.strip(PADDING + "\n`")
        notes.append(size or note_of(number, bare))
    return notes, ""


def _wrapped(text: str, notes: list[Note], told: Told) -> Content | None:
    """The share code or link that ends the text, rejoined if line breaks split it; else None."""
    if ":" not in text and "=" not in text:
        return None
    first = next((note.line for note in notes if "://" in note.text), 1)
    joined = "".join(text.split("\n", first - 1)[-1].split()).strip("`")
    above = [note for note in notes if note.line < first]
    with suppress(FormatError):
        if tatham.looks_like_id(joined) and tatham.read(joined, told.tiling):
            return Content("tatham", joined, text, above)
        is_one = max(joined.count("#"), joined.count("?")) <= 1
        if is_one and sharing.is_link(joined) and sharing.read_link(joined, told.tiling):
            return Content("link", joined, text, above)
    return None


def _form_and_code(text: str, notes: list[Note], rest: str, told: Told) -> tuple[Form, str]:
    """The text's format, and the part of the text to decode.

    `rest` is the text below the notes. A link that stands above a grid counts only as a note.
    """
    if link := PUZZ_LINK.search(text):
        below = text[link.end() :].strip('>)`" \t\n/')
        if PUZZ_LINK.search(below):
            raise FormatError("this file holds several puzzles; give one at a time")
        is_wrapped = re.search("[g-w]", below) and re.fullmatch(r"(?:[0-8g-z]| *+\n\s*+)++", below)
        if is_wrapped or not rest:
            return "puzz.link", link[0] + "".join(below.split() if is_wrapped else [])
    links = [] if rest else [note for note in notes if sharing.is_link(note.text)]
    if len(links) > 1:
        raise several_boards(f"line {links[1].line}")
    if links or sharing.is_link(rest.strip()):
        return "link", links[0].text if links else rest.strip()
    if tatham.looks_like_id(rest):
        return "tatham", rest
    widths = {facts.get("width") for facts in (told.facts, *(note.facts for note in notes))}
    if (
        told.legend
        or told.tiling is not SQUARE
        or len(rest.strip().partition("\n")[0].strip()) in widths
    ):
        return "grid", rest
    return "hex" if mbf.looks_like_hex(rest) else "grid", rest
