"""A save's JSON file: what `dump_game` writes, plus keys that `load_game` ignores."""

import hashlib
import json
import re
from contextlib import suppress
from datetime import date
from typing import Any, NamedTuple

from .. import FormatError, Game, InvalidBoardError, Layout
from ..formats import saves
from ..play.played import GUESSES, Event, Played
from ..series import Choices
from ..tilings import with_its_plugin

LOG_VERSION = 1

_DRAWN_SEED = re.compile(r"[0-9a-f]{16}")


class NewerError(FormatError):
    def __init__(self, thing: str) -> None:
        super().__init__(f"this {thing} is from a newer version: upgrade minesweeper-core")


class Encoded(NamedTuple):
    content: bytes
    checksum: str


class Decoded(NamedTuple):
    game: Game
    played: Played
    checksum: str | None


def encode(game: Game, played: Played) -> Encoded:
    record = saves.to_record(game, redo=True)
    record["played"] = {"seconds": played.seconds, "hints": played.hints, "undo": played.undo}
    record["log"] = {
        "version": LOG_VERSION,
        "key": played.key,
        "seeded": played.seeded,
        "events": None if played.events is None else list(map(str, played.events)),
    }
    rare = {
        "day": played.day and played.day.isoformat(),
        "paused": played.paused,
        "named": played.named,
        "came_from": played.came_from and choices_record(played.came_from),
    }
    record["log"] |= {key: value for key, value in rare.items() if value}
    if played.guesses != "ordinary":
        # A program that reads only version 1 would ignore the rule for guesses, so it must refuse.
        record["version"] = max(record["version"], 2)
        record |= {"guesses": {"rule": played.guesses, "redeals": played.redeals}}
    if played.old_layouts:
        record["guesses"]["old_layouts"] = [
            [end, str(layout).replace("\n", "/")] for end, layout in played.old_layouts.items()
        ]
    record["checksum"] = checksum_of(record)
    return Encoded(saves.to_text(record).encode(), record["checksum"])


def decode(content: bytes, key: str = "") -> Decoded:
    """Parse and check a save. `key` identifies the game if the save has no key of its own."""
    record = saves.read_record(content)
    if not record.keys() & {"played", "checksum"}:
        # This is plain `dump_game` output, so nothing is known of how the game was played.
        return Decoded(saves.from_record(record), Played(seeded=True, key=key), None)
    if (checksum := record.pop("checksum", None)) != checksum_of(record):
        raise saves.edited("its checksum does not match")
    game = saves.from_record(record)
    match record.get("played"):
        case {"seconds": float(seconds), "hints": bool(hints), "undo": bool(undo)} if (
            0 <= seconds < 1e12
        ):
            rest: dict[str, Any] = (
                {"key": key} | _read_log(record, game) | _read_guesses(record, game)
            )
            return Decoded(game, Played(seconds, hints, undo, **rest), checksum)
    raise saves.edited("its time played is not valid")


def read_save(content: bytes) -> tuple[Game, Played]:
    """A whole save on its own, without a journal."""
    return decode(content)[:2]


def _read_log(record: dict[str, Any], game: Game) -> dict[str, Any]:
    match record.get("log"):
        case None:
            # A save from release 1.0 has no log. Its seed counts as chosen by the player unless it
            # has the form of a random seed.
            return {"seeded": not _DRAWN_SEED.fullmatch(game.seed or "")}
        case {"version": int(version)} if version > LOG_VERSION:
            raise NewerError("save")
        case {"key": str(key), "seeded": bool(seeded), "events": list() | None as lines, **rest}:
            events = None if lines is None else list(map(Event.from_text, lines))
            with suppress(ValueError):
                day = date.fromisoformat(str(rest["day"])) if "day" in rest else None
                return {
                    "key": key,
                    "seeded": seeded,
                    "events": events,
                    "day": day,
                    **{flag: rest.get(flag) is True for flag in ("paused", "named")},
                    "came_from": read_choices(rest["came_from"]) if "came_from" in rest else None,
                }
    raise saves.edited("its log is not valid")


def _read_guesses(record: dict[str, Any], game: Game) -> dict[str, Any]:
    match record.get("guesses"):
        case None:
            return {}
        case {"rule": str(rule), "redeals": int(redeals), **rest} if rule in GUESSES:
            pairs: Any = rest.get("old_layouts", [])
            with suppress(InvalidBoardError, TypeError, ValueError):
                layouts = {
                    int(end): Layout.from_text(rows, tiling=game.spec.tiling) for end, rows in pairs
                }
                return {"guesses": rule, "redeals": redeals, "old_layouts": layouts}
    raise saves.edited("its rule for guesses is not valid")


def choices_record(choices: Choices) -> dict[str, Any]:
    return {
        **saves.spec_record(choices.spec),
        "policy": choices.policy,
        "options": choices.options,
        "first_click": choices.first_click,
    }


def read_choices(record: object) -> Choices:
    match record:
        case {
            "width": int(),
            "height": int(),
            "mines": int(),
            "policy": str(policy),
            "options": dict(options),
            "first_click": "safe" | "opening" as first_click,
        } if isinstance(record, dict):
            return Choices(with_its_plugin(saves.read_spec(record)), policy, options, first_click)
    raise FormatError("its kind of game is not valid")


def checksum_of(record: dict[str, object]) -> str:
    return hashlib.sha256(json.dumps(record, sort_keys=True).encode()).hexdigest()
