"""Going on to another game."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from ... import PRESETS, FormatError, RegisteredPolicy, Spec, Status, list_policies
from ...formats import read_board
from ...play import new_games
from ...play.choices import members_from_form, members_of
from ...play.played import GUESSES, Guesses
from ...play.session import Session
from ...play.store import PlayError
from ...series import Choices
from ..game_state import State, state_of
from ..openings import LONGEST_SIDE, check_size, unfinished_daily
from ..sitting import Sitting
from .game import stale_state

__all__ = ["board", "daily", "form", "like_this", "same_board", "start"]


def form(sitting: Sitting) -> dict[str, Any]:
    """What the form offers, and the choices of the game on the board."""
    session = sitting.session
    last = new_games.choices_of(session.game)
    policies = {policy.name: policy for policy in reversed(list_policies())}
    members = members_of(last.policy)
    options = {
        f"{member.prefix}.{key}": str(value)
        for member in members
        for key in member.fields
        if (value := last.options.get(f"{member.prefix}.{key}", last.options.get(key))) is not None
    }
    judges = [member.prefix for member in members if member.joins]
    return {
        "presets": [{"name": name.capitalize(), **asdict(spec)} for name, spec in PRESETS.items()],
        "longest_side": LONGEST_SIDE,
        "guesses": GUESSES,
        "policies": [_policy(policies[name]) for name in sorted(policies)],
        "last": {
            **asdict(last.spec),
            "base": next((each.prefix for each in members if each.prefix not in judges), "random"),
            "judges": judges,
            "options": options,
            "opening": last.first_click == "opening",
            "guesses": session.played.guesses,
        },
    }


def start(
    sitting: Sitting,
    width: int,
    height: int,
    mines: int,
    base: str,
    judges: list[str],
    options: dict[str, str],
    opening: bool,
    guesses: Guesses,
    seed: str | None,
) -> State:
    """`options` are named `policy.option`."""
    members = members_from_form(base, judges, sitting.session.game.setup.policy)
    spec = Spec(width, height, mines)
    check_size(spec)
    choices = Choices(spec, "+".join(members), options, "opening" if opening else "safe")
    sitting.take_up(new_games.chosen(sitting.store, choices, seed, guesses))
    new_games.remember_choices(sitting.session)
    return state_of(sitting.session)


def board(sitting: Sitting, code: str) -> State:
    """The board of a share code or link. If that is being played already, play goes on."""
    try:
        layout = read_board(code).layout
    except FormatError as error:
        raise PlayError(f"this link holds no board that can be read: {error}") from error
    check_size(layout.spec)
    session = sitting.session
    is_known = session.played.seeded and session.game.layout == layout
    if not (is_known and session.game.status is Status.IN_PROGRESS):
        sitting.take_up(new_games.from_code(sitting.store, code))
    return state_of(sitting.session)


def daily(sitting: Sitting) -> State:
    """Today's board. A first try that is unfinished goes on."""
    first_try = unfinished_daily(sitting.store)
    if not (first_try and first_try.name == sitting.session.name):
        sitting.take_up(first_try or new_games.daily(sitting.store))
    return state_of(sitting.session)


def like_this(sitting: Sitting, seen: str, sure: bool = False) -> State:
    return _restart(sitting, seen, sure, new_games.next_game)


def same_board(sitting: Sitting, seen: str, sure: bool = False) -> State:
    return _restart(sitting, seen, sure, new_games.same_board)


def _restart(sitting: Sitting, seen: str, sure: bool, after: Callable[[Session], Session]) -> State:
    if not sitting.stands_as(seen):
        return stale_state(sitting.session)
    session = sitting.session
    if session.restart_needs_asking and not sure:
        return state_of(session) | {"asks": True}
    sitting.take_up(after(session), restart=True)
    return state_of(sitting.session)


def _policy(policy: RegisteredPolicy) -> dict[str, Any]:
    return {
        "name": policy.name,
        "summary": policy.info.summary if policy.info else policy.error,
        "usable": policy.info is not None,
        "places": policy.places,
        "judges": policy.joins,
        "is_fair": policy.name == "no-guess",
        "fields": [asdict(field) for field in policy.fields],
    }
