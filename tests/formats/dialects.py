"""Random boards, positions and puzzles, written in each way that people write them."""

import json
from itertools import product

from minesweeper_core import Layout, View
from minesweeper_core.formats import read_board, read_position, read_puzzle
from minesweeper_core.puzzles import Puzzle


def cells(layout, mine, zero=0, safe=None):
    """Rows of cells. A safe one is `safe`, or else its number, with `zero` for 0."""

    def cell(x, y):
        if (x, y) in layout.mines:
            return mine
        count = sum(abs(x - i) <= 1 and abs(y - j) <= 1 for i, j in layout.mines)
        return safe if safe is not None else count or zero

    return [[cell(x, y) for x in range(layout.width)] for y in range(layout.height)]


def opened(layout, hidden, zero=0):
    """A position with the zeros and their neighbours open."""
    rows = cells(layout, "*")

    def shown(x, y):
        is_open = any(0 in row[max(x - 1, 0) : x + 2] for row in rows[max(y - 1, 0) : y + 2])
        return (rows[y][x] or zero) if is_open else hidden

    return [[shown(x, y) for x in range(layout.width)] for y in range(layout.height)]


def text(rows, separator="", form="{}"):
    return "".join(separator.join(map(form.format, row)) + "\n" for row in rows)


def printed(rows):
    top = "  | " + " ".join(str(x) for x in range(len(rows[0])))
    lines = (f"{y} | " + " ".join(map(str, row)) for y, row in enumerate(rows))
    return "\n".join([top, "--+" + "--" * len(rows[0]), *lines, ""])


def markdown(rows):
    top, *rest = (f"| {' | '.join(map(str, row))} |" for row in rows)
    return "\n".join([top, "|:-:" * len(rows[0]) + "|", *rest, ""])


def spaces(rows):
    return [[" " if cell == "" else cell for cell in row] for row in rows]


def header(rows, first=0):
    return [list(range(first, first + len(rows[0]))), *rows]


def index(rows, first=0):
    return [[y, *row] for y, row in enumerate(rows, first)]


def axes(rows, first=0, corner="", name="{}"):
    return [[corner, *map(name.format, header(rows, first)[0])], *index(rows, first)]


def margins(rows):
    empty = [""] * (len(rows[0]) + 2)
    return [empty, *(["", *row, ""] for row in rows), empty]


def indented(written):
    return "".join("   " + line for line in written.splitlines(keepends=True))


# Each dialect, with what its cells cannot be: "" a blank, and "--" a symbol of several characters.
DIALECTS = {
    "joined": (lambda rows: text(spaces(rows)), "--"),
    "joined, indented": (lambda rows: indented(text(spaces(rows))), "--"),
    "slashes": (lambda rows: text(rows).strip().replace("\n", "/") + "\n", "", "--"),
    "double spaced": (lambda rows: text(rows).replace("\n", "\n\n"), "", "--"),
    "spaces": (lambda rows: text(spaces(rows), " "),),
    "aligned": (lambda rows: text(rows, " ", "{!s:>5}"), ""),
    "tabs and spaces": (lambda rows: text(rows, " ").replace(" ", "\t", len(rows)), ""),
    "commas": (lambda rows: text(rows, ","),),
    "semicolons": (lambda rows: text(rows, ";").replace("\n", "\r\n"),),
    "tabs": (lambda rows: text(rows, "\t"),),
    "quoted": (lambda rows: text(rows, ",", '"{}"'),),
    "margins": (lambda rows: text(margins(rows), ","), ""),
    "header": (lambda rows: text(header(rows), ","),),
    "index": (lambda rows: text(index(rows), ","),),
    "both labels": (lambda rows: text(axes(rows), ","),),
    "labels from 1": (lambda rows: text(axes(rows, 1), "\t"),),
    "named labels": (lambda rows: text(axes(rows, 0, "row", "col{}"), ","),),
    "a printed frame": (lambda rows: text(axes(rows), " ", "{!s:>5}"), ""),
    "lists": (lambda rows: f"grid = {rows!r}\n",),
    "strings": (lambda rows: json.dumps(text(spaces(rows)).split("\n")[:-1]) + "\n", "--"),
    "numpy": (lambda rows: "[[" + text(rows, " ")[:-1].replace("\n", "]\n [") + "]]\n", ""),
    "JSON": (lambda rows: json.dumps({"name": "x", "field": rows}, indent=1) + "\n",),
    "Markdown": (lambda rows: markdown([[""] * len(rows[0]), *rows]),),
    "Markdown with labels": (lambda rows: markdown(axes(rows)),),
    "printed": (printed, ""),
}


def board(mine, zero=0, safe=None):
    return lambda layout, rng: (cells(layout, mine, zero, safe), layout)


def position(hidden, zero):
    def draw(layout, rng):
        view = View.from_text(text(opened(layout, "H")), layout.spec.mines)
        return opened(layout, hidden, zero), view

    return draw


def puzzle(hidden):
    def draw(layout, rng):
        rows, clues = cells(layout, None), {}
        for y, x in product(range(layout.height), range(layout.width)):
            if rows[y][x] is not None and rng.random() < 0.4:
                clues[x, y] = rows[y][x]
            rows[y][x] = clues.get((x, y), hidden)
        return rows, Puzzle(layout.width, layout.height, clues, layout.spec.mines)

    return draw


READERS = {
    "board": lambda data, mines, **options: read_board(data, **options).layout,
    "position": read_position,
    "puzzle": read_puzzle,
}
# For each kind and set of symbols: what draws the rows and the value, and a symbol that stands out.
STYLES = {
    ("board", "symbols"): (board("*", safe="."), None),
    ("board", "numbers"): (board("*"), None),
    ("board", "dots for zeros"): (board("M", "."), None),
    ("board", "nines"): (board(9), None),
    ("board", "ones"): (board(1, safe=0), None),
    ("board", "minus one"): (board(-1), "--"),
    ("board", "floats"): (board(1.0, safe=0.0), "--"),
    ("board", "savetxt"): (board(f"{1:.18e}", safe=f"{0:.18e}"), "--"),
    ("board", "bools"): (board(True, safe=False), "--"),
    ("board", "blank zeros"): (board("*", ""), ""),
    ("board", "mines alone"): (board("*", safe=""), ""),
    ("position", "H"): (position("H", 0), None),
    ("position", "#"): (position("#", "."), None),
    ("position", "blank zeros"): (position("?", ""), ""),
    ("puzzle", "dots"): (puzzle("."), None),
    ("puzzle", "X"): (puzzle("X"), None),
    ("puzzle", "minus two"): (puzzle(-2), "--"),
    ("puzzle", "blanks"): (puzzle(""), ""),
}


def styles_of(dialect):
    return [style for style, (_, symbol) in STYLES.items() if symbol not in DIALECTS[dialect][1:]]


def random_layout(rng, width, height, mines):
    return Layout(width, height, rng.sample(list(product(range(width), range(height))), mines))


def sample(dialect, style, layout, rng):
    """A text, and the value that it stands for."""
    rows, value = STYLES[style][0](layout, rng)
    return DIALECTS[dialect][0](rows), value
