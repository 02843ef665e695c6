"""Values as the plain dicts and lists that `json.dumps` takes, and actions back from them."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from ..engine.actions import Action, Chord, Flag, Reveal, Unflag
from ..engine.arguments import shown
from ..engine.errors import FormatError, InvalidArgumentError
from ..engine.game import Game
from ..engine.geometry import Position
from ..engine.grid import find_all
from ..engine.layout import Layout
from ..engine.outcome import Outcome
from ..engine.view import FLAGGED, View
from ..placement.registry import RegisteredPolicy, policy_record
from ..solver import Analysis, Guess, Hint, Proof, ReviewedMove, Step
from .tiling_text import tiling_key

_ACTIONS: dict[str, type[Action]] = {
    "reveal": Reveal,
    "flag": Flag,
    "unflag": Unflag,
    "chord": Chord,
}

_FromSolver: TypeAlias = Analysis | Guess | Hint | Proof | ReviewedMove | Step


def as_json(
    value: Game | View | Outcome | Action | _FromSolver | RegisteredPolicy,
) -> dict[str, Any]:
    """The value as plain dicts and lists. A game's form holds only what its player may see."""
    match value:
        case Game():
            return _game(value)
        case View():
            return _view(value)
        case Outcome():
            return _outcome(value)
        case Reveal() | Flag() | Unflag() | Chord():
            return {"action": _name(value), "x": value.x, "y": value.y}
        case Hint():
            return _hint(value)
        case Analysis():
            return _analysis(value)
        case Proof():
            return _proof(value)
        case Step():
            return _step(value)
        case Guess():
            return _guess(value)
        case ReviewedMove():
            return _reviewed_move(value)
        case RegisteredPolicy():
            return policy_record(value)
    raise InvalidArgumentError(
        "as_json takes a game, view, outcome, action, hint, analysis, proof, step, guess, "
        f"reviewed move or registered policy, not {shown(value)}"
    )


def action_from_json(form: Mapping[str, Any]) -> Action:
    """The action that `as_json` gave this form for. Anything else raises `FormatError`."""
    if not isinstance(form, Mapping) or not {"action", "x", "y"} <= form.keys():
        raise FormatError(f"an action is an object with 'action', 'x' and 'y', not {shown(form)}")
    name = form["action"]
    if not isinstance(name, str) or name not in _ACTIONS:
        raise FormatError(f"'action' must be one of {', '.join(_ACTIONS)}, not {shown(name)}")
    for axis in "xy":
        if isinstance(form[axis], bool):
            raise FormatError(f"{axis} must be a whole number, not {form[axis]}")
    try:
        return _ACTIONS[name](form["x"], form["y"])
    except InvalidArgumentError as error:
        raise FormatError(str(error)) from None


def _name(action: Action) -> str:
    return next(name for name, verb in _ACTIONS.items() if isinstance(action, verb))


def _pairs(cells: Iterable[Position]) -> list[list[int]]:
    """Cells as [x, y], in row order."""
    return [[x, y] for x, y in sorted(cells, key=lambda cell: (cell.y, cell.x))]


def _view(view: View) -> dict[str, Any]:
    spec, rows = view.spec, str(view).split("\n")
    size = {"width": spec.width, "height": spec.height, "mines": spec.mines}
    return {**size, **tiling_key(spec.tiling), "rows": rows}


def _game(game: Game) -> dict[str, Any]:
    form = _view(game.view()) | {
        "status": game.status.value,
        "mines_left": game.mines_left,
        "safe_left": game.safe_left,
        "moves": game.moves,
        "can_undo": game.can_undo,
        "can_redo": game.can_redo,
    }
    return form | _secrets(game, game.layout) if game.is_over and game.layout else form


def _secrets(game: Game, layout: Layout) -> dict[str, Any]:
    """The keys that give the board away: its mines, the wrong flags, and how it was dealt."""
    setup, width = game.setup, layout.width
    flags = {Position(i % width, i // width) for i in find_all(bytes(game.view()), FLAGGED)}
    return {
        "mine_cells": _pairs(layout.mines),
        "wrong_flags": _pairs(flags - layout.mines),
        "policy": setup.policy,
        "options": dict(setup.options),
        "seed": setup.seed,
        "first_click": setup.first_click,
    }


def _outcome(outcome: Outcome) -> dict[str, Any]:
    action, ignored = outcome.action, outcome.ignored
    return {
        "kind": outcome.kind.value,
        "action": action and as_json(action),
        "status": outcome.status.value,
        "ignored": ignored and ignored.value,
        "cells": _pairs(outcome.cells),
    }


def _hint(hint: Hint) -> dict[str, Any]:
    return {
        "action": _name(hint.action),
        "x": hint.position.x,
        "y": hint.position.y,
        "position": list(hint.position),
        "risk": hint.risk,
        "clues": _pairs(hint.clues),
        "text": hint.text,
        "mines": _pairs(hint.mines),
        "steps": list(map(_step, hint.steps)),
        "reasoning": hint.reasoning,
    }


def _proof(proof: Proof) -> dict[str, Any]:
    steps = list(map(_step, proof.steps))
    return {"verdict": proof.verdict, "risk": proof.risk, "steps": steps, "text": proof.text}


def _step(step: Step) -> dict[str, Any]:
    return {
        "rule": step.rule,
        "pattern": step.pattern,
        "clues": _pairs(step.clues),
        "safe": _pairs(step.safe),
        "mines": _pairs(step.mines),
        "text": step.text,
    }


def _guess(guess: Guess) -> dict[str, Any]:
    return {
        "position": list(guess.position),
        "risk": guess.risk,
        "win_chance": guess.win_chance,
        "searched": guess.searched,
    }


def _reviewed_move(move: ReviewedMove) -> dict[str, Any]:
    return as_json(move.action) | {
        "index": move.index,
        "number": move.number,
        "verdict": move.verdict,
        "risk": move.risk,
        "least_risk": move.least_risk,
        "safest": move.safest and list(move.safest),
    }


def _analysis(analysis: Analysis) -> dict[str, Any]:
    return {
        "safe": _pairs(analysis.safe),
        "mines": _pairs(analysis.mines),
        "wrong_flags": _pairs(analysis.wrong_flags),
        "probabilities": analysis.probabilities(),
    }
