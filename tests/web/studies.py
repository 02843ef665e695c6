"""Positions, files and games for the tests of review, practice and the analyser."""

from base64 import b64encode

from minesweeper_core import View
from tests.formats.replays import files
from tests.oracles import all_cells, fitting_layouts
from tests.players import view_of

# (3,2) and (2,3) are safe, and (3,1) and (1,3) are mines.
POSITION = "6x5x7/001HHH/001HHH/112HHH/HHH2HH/HHHHHH"

# On the known board, once it is opened: a mine that the numbers prove, and a safe guess.
PROVED_MINE, LUCKY_GUESS = (0, 4), (4, 8)

REPLAY_FORMATS = {
    "avf": files.avf,
    "rmv": lambda script: files.rmv(script, 2),
    "evf": lambda script: files.evf(script, 4),
    "rawvf": files.rawvf,
}


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def encoded(content):
    return b64encode(as_bytes(content)).decode()


def on_one_line(view):
    spec = view.spec
    return "/".join([f"{spec.width}x{spec.height}x{spec.mines}", *str(view).split()])


def arguments(view):
    return {"rows": "/".join(str(view).split()), "mines": view.spec.mines}


def view_in(drawing):
    width, cells = drawing["width"], drawing["cells"]
    rows = [cells[start : start + width] for start in range(0, len(cells), width)]
    return View.from_text("/".join(rows), drawing["mines"])


def tangle():
    """A position that is too complex to count, with one easy clue at (63,0)."""
    lattice = {(x, y): 3 for x in range(1, 60, 2) for y in range(1, 60, 2)}
    return view_of((64, 61), 900, lattice | {(63, 0): 0})


def chances_by_brute_force(view):
    """Each unopened cell's chance of a mine; None if no layout fits."""
    width, height, mines = view.spec.width, view.spec.height, view.spec.mines
    shown = {cell: view.cell(*cell).adjacent for cell in all_cells(width, height)}
    clues = {cell: number for cell, number in shown.items() if number is not None}
    layouts = list(fitting_layouts(clues, mines, width, height))
    if not layouts:
        return None
    hidden = shown.keys() - clues.keys()
    return {cell: sum(cell in layout for layout in layouts) / len(layouts) for cell in hidden}
