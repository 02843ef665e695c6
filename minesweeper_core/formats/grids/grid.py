"""Trying each reading of a text as a grid of one kind, and taking the only one that holds."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain, pairwise
from typing import NamedTuple

from ...engine.arguments import shown
from ...engine.errors import FormatError
from ...engine.geometry import MAX_CELLS, Spec, graph_of
from ...engine.graph import lanes_of
from ...engine.view import DIGITS
from ..refusals import SeveralBoardsError, as_format_error, at_line, needs_size, needs_symbol
from ..tiling_text import names_a_tiling
from .notations import sheets
from .notes import COMMENT_MARK, PADDING, Note, check_facts, has_words, stated
from .readings import Reading, readings
from .told import Told, symbol_of

NUMBERS = DIGITS
"""The characters that stand for numbers in `Grid.cells`. `Told.numbers` maps symbols to them."""

_MOST_CELL_ENDS = MAX_CELLS + 100_000  # The extra is room for notes and margins.
_FIELD = re.compile(r"""[^\s,;"'\[\]]++""")


class GridKind(NamedTuple):
    """All that sets boards, positions and puzzles apart."""

    legend: Callable[["Grid"], Mapping[str, str]]
    """The letter of `Grid.cells` for each symbol. It may depend on which symbols a grid has."""
    check: Callable[["Grid"], None]
    """Raises `FormatError` for a grid that breaks the rules of the kind."""
    usual_symbols: str
    likeliest_meaning: str
    """What an unknown symbol tends to mean."""
    check_play: Callable[["Grid"], None] = lambda _: None
    """Raises for a grid that no game could give. If a size is stated, it only breaks ties."""
    json_keys: Sequence[str] = ("rows",)


class Grid:
    """One way to cut a text into cells (a `Reading`), with a meaning for each symbol."""

    def __init__(self, reading: Reading, kind: GridKind, told: Told) -> None:
        self.reading, self.kind, self.told = reading, kind, told
        self.rows, self.notes = reading.rows, reading.notes
        self.width, self.height = len(self.rows[0].cells), len(self.rows)
        self._symbols = {cell: symbol_of(cell) for cell in set(self._fields())}
        self.symbols = set(self._symbols.values())
        self.facts = stated(self.notes, told)
        self.is_sized = "width" in self.facts and "height" in self.facts
        self.legend = {**kind.legend(self), **told.legend}

    @cached_property
    def cells(self) -> str:
        """In row order: a number, `H` hidden, `F` a flag, `*` a mine, and `.` or a space safe."""
        letters = {cell: self.legend[symbol] for cell, symbol in self._symbols.items()}
        return "".join(map(letters.__getitem__, self._fields()))

    def first(self, *symbols: str) -> tuple[int, str]:
        """The line and the spelling of the first cell that has one of these symbols."""
        wanted = {cell for cell, symbol in self._symbols.items() if symbol in symbols}
        return next((line, cell) for line, cells in self.rows for cell in cells if cell in wanted)

    def where(self, letters: str) -> bytes:
        """A byte a cell: 1 for these letters, else 0."""
        return self.cells.encode().translate(bytes(chr(code) in letters for code in range(256)))

    def counted(self, letters: str) -> Iterator[tuple[int, str, int]]:
        """For each cell its index, its letter, and how many around it have one of `letters`."""
        graph = graph_of(Spec(self.width, self.height, 0, tiling=self.told.tiling))
        counts = graph.rows(graph.unpack(graph.sums(lanes_of(graph.padded(self.where(letters))))))
        return zip(range(len(counts)), self.cells, counts, strict=True)

    def fault(self, index: int, problem: str) -> FormatError:
        y, x = divmod(index, self.width)
        return at_line(self.rows[y].line, f"the cell at ({x},{y}) {problem}")

    def _fields(self) -> Iterator[str]:
        return chain.from_iterable(row.cells for row in self.rows)


def read_grid(text: str, kind: GridKind, told: Told) -> Grid:
    """The one grid that a text from `tidy` can be. Raises if there are none, or several."""
    first, *others = grids = fitting_grids(text, kind, told)
    _check_notes(first)
    if not others:
        return first
    shared = set.intersection(*(set(grid.reading.answers) for grid in grids))
    ways = []
    for grid in grids:
        answers = " and ".join(answer for answer in grid.reading.answers if answer not in shared)
        ways.append(f"as {grid.width}x{grid.height}{f' with {answers}' if answers else ''}")
    problem = f"this can be read {', or '.join(ways)}"
    sizes = list(dict.fromkeys((grid.width, grid.height) for grid in grids))
    if len(sizes) == 1:
        raise FormatError(f"{problem}; write a symbol in each cell, and no size above them")
    raise needs_size(problem, sizes)


def fitting_grids(text: str, kind: GridKind, told: Told) -> list[Grid]:
    """Each different grid that the text can be. If none, the fault of the likeliest is raised."""
    if any(text.count(cell_end) > _MOST_CELL_ENDS for cell_end in ",;\t/\n"):
        raise FormatError(f"the grid is too large: the limit is {MAX_CELLS:,} cells")
    grids: list[Grid] = []
    fault = _Fault((-1, False), FormatError("there is no grid: each line is empty, or holds words"))
    for sheet in sheets(text, told, kind.json_keys):
        fitting: dict[object, Grid] = {}
        for grid in (Grid(each, kind, told) for each in readings(sheet, told) if each.rows):
            if found := _first_fault(grid):
                fault = max(fault, found, key=lambda each: each.likelihood)
            else:
                cells = grid.cells.replace(" ", "0").replace(".", "0")
                fitting.setdefault((grid.width, cells, grid.facts.get("mines")), grid)
        # The last sheet takes `#` lines as rows, not comments. It wins if it gives a valid grid.
        grids = list(fitting.values()) or grids
    if not grids:
        raise fault.error
    return [grid for grid in grids if len(grids) > 1 and _could_be_played(grid)] or grids


def _could_be_played(grid: Grid) -> bool:
    try:
        grid.kind.check_play(grid)
    except FormatError:
        return False
    return True


class _Fault(NamedTuple):
    likelihood: tuple[int, bool]
    """How many checks the reading passed, and whether it has a stated size."""
    error: FormatError


def _first_fault(grid: Grid) -> _Fault | None:
    checks = _check_gaps, _check_blanks, _check_symbols, _check_shape, _check_size
    rules = [grid.kind.check] if grid.is_sized else [grid.kind.check, grid.kind.check_play]
    for passed, check in enumerate((*checks, *rules)):
        try:
            check(grid)
        except FormatError as error:
            return _Fault((passed, grid.is_sized), error.with_traceback(None))
    return None


def _check_gaps(grid: Grid) -> None:
    rows = grid.rows
    for note in grid.notes:
        if rows[0].line < note.line < rows[-1].line and not COMMENT_MARK.match(note.text):
            raise at_line(note.line, f"{shown(note.text)} is no row, but stands between rows")
    gaps = [below.line for above, below in pairwise(rows) if below.line > above.line + 1]
    is_double_spaced = len(gaps) == len(rows) - 1 and not (" " in grid.symbols and len(gaps) == 1)
    is_whole = grid.facts.get("height") == len(rows) or grid.reading.is_framed
    if gaps and not (is_double_spaced or is_whole):
        raise SeveralBoardsError(
            f"line {gaps[0]}: an empty line or a comment parts this row from those above, as if a "
            "second board started; remove it, or give one board at a time"
        )


def _check_blanks(grid: Grid) -> None:
    """Refuse blank cells if they mean nothing here, or another symbol already means the same."""
    if " " not in grid.symbols:
        return
    meaning = grid.legend.get(" ")
    alike = ("0", ".") if meaning == " " else (meaning or "H",)
    rivals = [symbol for symbol in grid.symbols - {" "} if grid.legend.get(symbol) in alike]
    if not grid.reading.keeps_blanks or not meaning or (rivals and " " not in grid.told.legend):
        example = f", as others have {shown(grid.first(*rivals)[1])}" if rivals else ""
        raise at_line(grid.first(" ")[0], f"a cell is empty; give it a symbol{example}")


def _check_symbols(grid: Grid) -> None:
    if not (unknown := grid.symbols - grid.legend.keys()):
        return
    line, cell = grid.first(*unknown)
    if "\ufffd" in cell:
        raise at_line(line, "a character cannot be read; save the file as UTF-8")
    problem = f"line {line}: {shown(cell)} is not a cell: there are {grid.kind.usual_symbols}"
    raise needs_symbol(problem, cell, grid.kind.likeliest_meaning)


def _check_shape(grid: Grid) -> None:
    for line, cells in grid.rows:
        if not cells:
            raise at_line(line, "this row has 0 cells")
        if len(cells) != grid.width:
            first = f"the first (line {grid.rows[0].line}) has {grid.width}"
            raise at_line(line, f"this row has {len(cells)} cells, but {first}")


def _check_size(grid: Grid) -> None:
    check_facts(grid.notes, grid.told, width=grid.width, height=grid.height)
    with as_format_error():
        Spec(grid.width, grid.height, grid.facts.get("mines", 0), tiling=grid.told.tiling)


def _check_notes(grid: Grid) -> None:
    """Refuse a note that may be a damaged row, unless a stated height shows no row is missing."""
    if "height" in grid.facts:
        return
    for note in grid.notes:
        if not (note.facts or names_a_tiling(note.text)) and _could_be_a_row(note, grid):
            problem = f"line {note.line}: {shown(note.text)} may be a note or a damaged row"
            raise needs_size(
                f"{problem}: correct a row, or state the size without it",
                [(grid.width, grid.height)],
            )


def _could_be_a_row(note: Note, grid: Grid) -> bool:
    """Whether a line that was taken for a note may really be a row of the grid.

    A comment may be, if it has no words and reads as a row. A line of words may be, if it starts or
    ends with a whole row, or if it is as long as a row and at least half of it is cell symbols.
    """
    # Add the usual symbols, since this line may be the only row with a mine, for example.
    symbols = grid.symbols | {*"*.HFM", "-1"}
    if not grid.symbols.isdisjoint(grid.told.numbers):
        symbols |= {*grid.told.numbers, "9"}
    is_joined = isinstance(grid.rows[0].cells, str)
    # The row may start with its label.
    lengths = {grid.width} if is_joined else {grid.width, grid.width + 1}

    def cuts(text: str) -> Iterator[Sequence[str]]:
        yield grid.reading.split(text)
        yield text if is_joined else ()
        yield text.strip(PADDING + "'[]") if is_joined else _FIELD.findall(text)

    def is_row(cells: Sequence[str]) -> bool:
        found = set(map(symbol_of, cells[-grid.width :]))
        return len(cells) in lengths and found <= symbols and found != {" "}

    def is_half_cells(cells: Sequence[str]) -> bool:
        typed = [symbol_of(cell) for cell in cells if cell.strip() or " " not in symbols]
        return len(cells) in lengths and 2 * sum(each in symbols for each in typed) >= len(typed)

    if mark := COMMENT_MARK.match(note.text):
        comment = note.padded.partition(mark[0])[2]
        if not has_words(comment, grid.told):
            symbols |= {"#"} if grid.symbols & {"0", "."} else {"#", " "}
            texts = note.padded, comment, comment[1:]
            return "#" in grid.symbols or any(is_row(cut) for text in texts for cut in cuts(text))
        if mark[0] != "#" or comment.startswith(" "):
            return False
    return any(
        is_row(cells[: grid.width]) or is_row(cells[-grid.width :]) or is_half_cells(cells)
        for cells in cuts(note.padded)
    )
