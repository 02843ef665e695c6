"""Saved games: versioned JSON, loaded by replaying the moves through the engine."""

import json
import re
from collections.abc import Mapping
from typing import Any

from ..engine.actions import Action, Chord, Flag, Reveal, Unflag
from ..engine.arguments import instance, shown
from ..engine.errors import (
    FormatError,
    InvalidBoardError,
    InvalidOptionError,
    OutOfBoundsError,
    PlacementError,
    UnknownPolicyError,
    UnsupportedBoardError,
)
from ..engine.game import Game
from ..engine.geometry import Position, Spec
from ..engine.layout import Layout
from ..engine.strategies import flood, single_cell
from ..engine.tiling import SQUARE
from ..engine.view import View, open_cells
from ..placement.dealers import DeferredDealer
from ..placement.factory import fixed_game
from ..placement.registry import load_policy
from . import tiling_text
from .decoding import MAX_BYTES, decode
from .json_text import layout_from_rows, read_json

FORMAT = "minesweeper-core save"
VERSION = 3
"""The newest version. A save is written in the oldest one whose readers would not misread it."""

_STRATEGIES = {"flood": flood, "single_cell": single_cell}
_VERBS: dict[str, type[Action]] = {"r": Reveal, "f": Flag, "u": Unflag, "c": Chord}
_LETTERS = {verb: letter for letter, verb in _VERBS.items()}
_MOVE = re.compile(r"([rfuc]) ([0-9]{1,8}) ([0-9]{1,8})")
_MOVES_TYPES: dict[str, tuple[type, ...]] = {"layout": (list, type(None)), "moves": (list,)}
_TYPES: dict[str, tuple[type, ...]] = {
    "width": (int,),
    "height": (int,),
    "mines": (int,),
    "first_click": (str,),
    "reveal": (str,),
    "policy": (str, type(None)),
    "options": (dict,),
    "seed": (str, type(None)),
    **_MOVES_TYPES,
}


def dump_game(game: Game, *, redo: bool = False) -> str:
    """The game as JSON text; with `redo`, what can be redone too.

    Raises `FormatError` for a game that could not be loaded again.
    """
    return to_text(to_record(game, redo=redo))


def load_game(text: str | bytes) -> Game:
    """The game that `dump_game` wrote. A game with its mines laid needs no plugin."""
    return from_record(read_record(text))


def to_record(game: Game, *, redo: bool = False) -> dict[str, Any]:
    setup, layout = instance(game, Game, "game").setup, game.layout
    strategy = next((name for name, known in _STRATEGIES.items() if known is setup.reveal), None)
    if strategy is None:
        raise FormatError("a save cannot hold a host's own strategy, only flood or single_cell")
    if layout is None:
        refusal = "before the first reveal, a game can be saved only if its policy is registered"
        if setup.policy is None:
            raise FormatError(refusal)
        try:
            load_policy(setup.policy)
        except (UnknownPolicyError, PlacementError) as error:
            raise FormatError(f"{refusal}: {error}") from error
    record = {
        "format": FORMAT,
        "version": 1,
        **spec_record(game.spec),
        "first_click": setup.first_click,
        "reveal": strategy,
        "policy": setup.policy,
        "options": dict(setup.options),
        "seed": setup.seed,
        "layout": _rows(layout),
        "moves": list(map(action_as_text, game.history)),
    }
    if layout and game.opened_at_start:
        start = fixed_game(layout, opened=game.opened_at_start).view()
        record |= {"version": 2, "start": str(start).split("\n")}
    if game.spec.tiling is not SQUARE:
        record["version"] = 3
    if redo and game.can_redo:
        ahead = game.copy()
        while ahead.can_redo:
            ahead.redo()
        record["redo"] = {
            # The layout is stored here only if the first reveal is undone.
            "layout": None if layout else _rows(ahead.layout),
            "moves": list(map(action_as_text, ahead.history[game.moves :])),
        }
    return record


def _rows(layout: Layout | None) -> list[str] | None:
    return None if layout is None else str(layout).split("\n")


def action_as_text(action: Action) -> str:
    return f"{_LETTERS[type(action)]} {action.x} {action.y}"


def action_from_text(text: object) -> Action | None:
    """The action that a text such as `r 4 7` names, or None."""
    parts = _MOVE.fullmatch(text) if isinstance(text, str) else None
    return _VERBS[parts[1]](int(parts[2]), int(parts[3])) if parts else None


def to_text(record: dict[str, Any]) -> str:
    text = json.dumps(record)
    if len(text) > MAX_BYTES:
        raise FormatError(f"this game's save would pass the limit of {MAX_BYTES // 2**20} MB")
    return text


def read_record(text: str | bytes) -> dict[str, Any]:
    """The JSON of a save in a version that we know."""
    record = read_json(decode(text))
    if record.get("format") != FORMAT:
        raise FormatError(f"this is not a saved game: its 'format' is not {FORMAT!r}")
    version = record.get("version")
    if type(version) is not int or version < 1:
        raise edited(f"its version is {shown(version)}")
    if version > VERSION:
        raise FormatError(
            f"this save is from a newer version (format {version}; this release reads up to "
            f"{VERSION}): upgrade minesweeper-core"
        )
    return record


def edited(evidence: object) -> FormatError:
    return FormatError(f"this save was edited or damaged: {evidence}")


def from_record(record: dict[str, Any]) -> Game:
    redo = record.get("redo", {"layout": None, "moves": []})
    _check_types(record, _TYPES)
    if not isinstance(redo, dict):
        raise edited("'redo' is of the wrong type")
    _check_types(redo, _MOVES_TYPES, " under 'redo'")
    if record["layout"] is not None and redo["layout"] is not None:
        raise edited("it has two layouts")
    if record["reveal"] not in _STRATEGIES:
        raise edited(f"there is no strategy {shown(record['reveal'])}")
    if not all(isinstance(value, str) for value in record["options"].values()):
        raise edited("its options are not all text")
    if record["policy"] is not None and record["seed"] is None:
        raise edited("it has a policy but no seed")
    if record["version"] == 3 and "tiling" not in record:
        raise edited("it is of version 3, but has no tiling")
    if record["policy"] is None and record["layout"] is None:
        raise edited("it has neither a policy nor a layout")
    try:
        spec = read_spec(record)
        dealer = _SavedDealer(spec, record)
        game = _game_before_any_move(spec, dealer, record)
        _replay(game, dealer, record)
        _replay(game, dealer, redo)
    except (
        FormatError,
        InvalidBoardError,
        InvalidOptionError,
        OutOfBoundsError,
        PlacementError,
        UnsupportedBoardError,
    ) as error:
        raise edited(error) from error
    for _ in redo["moves"]:
        game.undo()
    if game.layout is None:
        try:
            dealer.load()  # A missing plugin is told now, not at the first click.
        except (InvalidOptionError, UnsupportedBoardError) as error:
            raise FormatError(
                f"this save was edited, or its policy has changed: {error}"
            ) from error
    return game


def spec_record(spec: Spec) -> dict[str, Any]:
    """A spec as the keys of a save. The key `tiling` is left out for a board of squares."""
    record: dict[str, Any] = {"width": spec.width, "height": spec.height, "mines": spec.mines}
    return record if spec.tiling is SQUARE else record | {"tiling": tiling_text.to_record(spec)}


def read_spec(record: Mapping[str, Any]) -> Spec:
    size = record["width"], record["height"]
    tiling = tiling_text.from_record(record["tiling"], *size) if "tiling" in record else SQUARE
    return Spec(*size, record["mines"], tiling=tiling)


def _check_types(part: dict[str, Any], types: dict[str, tuple[type, ...]], where: str = "") -> None:
    for key, allowed in types.items():
        if key not in part or type(part[key]) not in allowed:
            raise edited(f"{key!r}{where} is missing or of the wrong type")


def _game_before_any_move(spec: Spec, dealer: "_SavedDealer", record: dict[str, Any]) -> Game:
    rules = {"first_click": record["first_click"], "reveal": _STRATEGIES[record["reveal"]]}
    if record["version"] == 1 or "start" not in record:
        return Game(spec, dealer, **rules)
    rows = record["start"]
    if not (isinstance(rows, list) and all(isinstance(row, str) for row in rows)):
        raise FormatError("'start' must be a list of rows")
    start = View.from_text("\n".join(rows), spec.mines, tiling=spec.tiling)
    dealer.saved = layout_from_rows(record["layout"], "layout", spec.tiling)
    game = Game(spec, dealer, opened=open_cells(start), **rules)
    if game.view() != start:
        raise FormatError("'start' does not fit the layout")
    return game


def _replay(game: Game, dealer: "_SavedDealer", part: dict[str, Any]) -> None:
    """Play `part["moves"]`. If they include the first reveal, `part["layout"]` has the mines."""
    rows = part["layout"]
    dealer.saved = None if rows is None else layout_from_rows(rows, "layout", game.spec.tiling)
    for number, move in enumerate(part["moves"], game.moves + 1):
        if not (action := action_from_text(move)):
            raise FormatError(f"move {number} is {shown(move)}, which is no move")
        if isinstance(action, Reveal) and not (dealer.saved or game.layout):
            raise FormatError(f"move {number} is a reveal, but there is no layout")
        outcome = game.apply(action)
        if outcome.ignored:
            raise FormatError(f"move {number}, {move!r}, cannot be made ({outcome.ignored})")
    if dealer.saved and game.layout is None:
        raise FormatError("it has a layout, but no reveal")
    dealer.saved = None


class _SavedDealer(DeferredDealer):
    """Gives the saved layout during the replay, and afterwards asks the policy, like any game."""

    def __init__(self, spec: Spec, record: dict[str, Any]) -> None:
        name = record["policy"]
        members = [] if name is None else [name]
        super().__init__(
            name, spec, members, record["seed"], record["options"], record["first_click"]
        )
        self.saved: Layout | None = None

    def __call__(self, click: Position, keep_clear: frozenset[Position]) -> Layout:
        return super().__call__(click, keep_clear) if self.saved is None else self.saved
