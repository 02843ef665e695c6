"""A Minesweeper rules engine with pluggable mine placement.

The other public modules are `solver`, `formats`, `puzzles`, `testing`, `pictures`, `bots`
and `gym`.
"""

from .discovery import hookimpl
from .engine.actions import Action, Chord, Flag, Reveal, Unflag
from .engine.errors import (
    ContradictionError,
    FormatError,
    InvalidArgumentError,
    InvalidBoardError,
    InvalidOptionError,
    MinesweeperError,
    OutOfBoundsError,
    PlacementError,
    TooComplexError,
    UnknownPolicyError,
    UnknownTilingError,
    UnsupportedBoardError,
)
from .engine.game import Game
from .engine.geometry import Position, Spec
from .engine.layout import Layout
from .engine.outcome import Ignored, Outcome, OutcomeKind
from .engine.presets import PRESETS
from .engine.setup import FirstClick, Setup
from .engine.states import Cell, CellState, Status
from .engine.strategies import Board, RevealStrategy, flood, single_cell
from .engine.tiling import Tiling
from .engine.view import View
from .placement.factory import fixed_game, new_game
from .placement.hookspecs import PlacementRequest, PolicyInfo
from .placement.options import OptionField
from .placement.registry import RegisteredPolicy, list_policies
from .placement.watching import watch_deals
from .tilings import list_tilings, load_tiling, pick_cells

__all__ = [
    "PRESETS",
    "Action",
    "Board",
    "Cell",
    "CellState",
    "Chord",
    "ContradictionError",
    "FirstClick",
    "Flag",
    "FormatError",
    "Game",
    "Ignored",
    "InvalidArgumentError",
    "InvalidBoardError",
    "InvalidOptionError",
    "Layout",
    "MinesweeperError",
    "OptionField",
    "OutOfBoundsError",
    "Outcome",
    "OutcomeKind",
    "PlacementError",
    "PlacementRequest",
    "PolicyInfo",
    "Position",
    "RegisteredPolicy",
    "Reveal",
    "RevealStrategy",
    "Setup",
    "Spec",
    "Status",
    "Tiling",
    "TooComplexError",
    "Unflag",
    "UnknownPolicyError",
    "UnknownTilingError",
    "UnsupportedBoardError",
    "View",
    "fixed_game",
    "flood",
    "hookimpl",
    "list_policies",
    "list_tilings",
    "load_tiling",
    "new_game",
    "pick_cells",
    "single_cell",
    "watch_deals",
]
