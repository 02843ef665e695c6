"""Going on to another game."""

from collections.abc import Callable
from dataclasses import asdict, replace
from datetime import date
from typing import Any

from ... import PRESETS, FormatError, RegisteredPolicy, Spec, Status, Tiling, list_policies
from ...formats import read_board
from ...play.choices import loadable_members, members_from_form, preset_name
from ...play.kinds import BEGINNER, Kind
from ...play.live import new_games
from ...play.live.session import Session
from ...play.played import GUESSES, Guesses
from ...play.store import PlayError
from ...series import Choices
from ..game_state import State
from ..offers import DROPPED, LONGEST_SIDE, check_size
from ..refusals import in_a_players_words
from ..sitting import Sitting
from ..tilings import nearest_spec
from ..titles import in_words, policy_in_words
from .game import stale_state

__all__ = ["board", "daily", "form", "level", "like_this", "same_board", "start"]


def form(sitting: Sitting) -> dict[str, Any]:
    """What the form offers, and the choices of the game on the board."""
    last, guesses = sitting.session.kind
    policies = {policy.name: policy for policy in reversed(list_policies())}
    members = loadable_members(last.policy)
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
            "tiling": sitting.tilings.name_of(last.spec),
            "base": next((each.prefix for each in members if each.prefix not in judges), "random"),
            "judges": judges,
            "options": options,
            "opening": last.first_click == "opening",
            "guesses": guesses,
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
    tiling: str = "square",
) -> State:
    """Start the game that the form describes. `options` are named `policy.option`."""
    members = members_from_form(base, judges, sitting.session.kind.choices.policy)
    spec = Spec(width, height, mines)
    check_size(spec)
    spec = _on_tiling(sitting, spec, sitting.tilings.tiling(tiling))
    choices = Choices(spec, "+".join(members), options, "opening" if opening else "safe")
    sitting.take_up(new_games.chosen(sitting.store, Kind(choices, guesses), seed))
    new_games.remember_kind(sitting.session)
    return sitting.state()


def level(sitting: Sitting, name: str) -> State:
    """A game like the one on the board, at the size of a preset."""
    if not (preset := PRESETS.get(name.lower())):
        raise PlayError(f"there is no level {name!r:.40}")
    choices, guesses = sitting.session.kind
    if not loadable_members(choices.policy):
        choices = (sitting.offer.own_game or BEGINNER).choices
    spec = _on_tiling(sitting, preset, choices.spec.tiling)
    sitting.take_up(new_games.chosen(sitting.store, Kind(replace(choices, spec=spec), guesses)))
    new_games.remember_kind(sitting.session)
    return sitting.state()


def board(sitting: Sitting, code: str, guesses: Guesses | None = None) -> State:
    """The board of a share code or link. If that is being played already, play goes on.

    A link passes no `guesses`. The rule for guesses then comes from the site's own kind of game,
    which also follows this board. If there is no such kind, the current game's rule is kept.
    """
    try:
        layout = read_board(code).layout
    except FormatError as error:
        reason = in_a_players_words(error)
        raise PlayError(f"this link holds no board that can be read. {reason}") from error
    check_size(layout.spec)
    session = sitting.session
    own, played = None if guesses else sitting.offer.own_game, session.played
    guesses = guesses or (own or played).guesses
    is_known = played.seeded and (session.game.layout, played.guesses) == (layout, guesses)
    if not (is_known and session.game.status is Status.IN_PROGRESS):
        sitting.take_up(new_games.from_code(sitting.store, code, guesses, own and own.choices))
    return sitting.state()


def daily(sitting: Sitting, day: str = "") -> State:
    """Open the daily board of a date, by default today's.

    If the player has already tried it, that game is resumed, or is shown as it ended.
    """
    try:
        wanted = date.fromisoformat(day) if day else None
    except ValueError:
        raise PlayError(f"this link names no daily board: {day!r:.40} is no date") from None
    session = sitting.daily_board(wanted)
    if session.played.key != sitting.session.played.key:
        sitting.take_up(session)
    return sitting.state()


def like_this(sitting: Sitting, seen: str, sure: bool = False) -> State:
    def next_game(session: Session) -> Session:
        own = sitting.offer.own_game
        if own is None or loadable_members(session.kind.choices.policy):
            return new_games.next_game(session)
        sitting.notify(DROPPED)
        return new_games.chosen(sitting.store, own)

    return _restart(sitting, seen, sure, next_game)


def same_board(sitting: Sitting, seen: str, sure: bool = False) -> State:
    return _restart(sitting, seen, sure, new_games.same_board)


def _on_tiling(sitting: Sitting, size: Spec, tiling: Tiling) -> Spec:
    """`size` on this tiling. A preset, unlike a custom size, becomes the nearest size that fits."""
    if not (preset := preset_name(size)):
        return replace(size, tiling=tiling)
    spec = nearest_spec(size, tiling)
    if not preset_name(spec):
        sitting.notify(f"on this tiling, {preset.capitalize()} is {spec.width}x{spec.height}")
    return spec


def _restart(sitting: Sitting, seen: str, sure: bool, after: Callable[[Session], Session]) -> State:
    if not sitting.stands_as(seen):
        return stale_state(sitting)
    session = sitting.session
    if session.restart_needs_asking and not sure:
        return sitting.state() | {"asks": True}
    sitting.take_up(after(session), restart=True)
    return sitting.state()


def _policy(policy: RegisteredPolicy) -> dict[str, Any]:
    return {
        "name": policy.name,
        "title": policy_in_words(policy.name),
        "summary": policy.info.summary if policy.info else policy.error,
        "usable": policy.info is not None,
        "places": policy.places,
        "judges": policy.joins,
        "is_fair": policy.name == "no-guess",
        "fields": [asdict(field) | {"title": in_words(field.name)} for field in policy.fields],
    }
