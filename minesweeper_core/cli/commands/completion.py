"""What the shell offers at a Tab."""

import io
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import redirect_stdout, suppress
from pathlib import Path

import typer

from ... import OptionField, RegisteredPolicy, list_policies
from ...tilings import claims

# Only completions that match this are offered: plugins choose their own names, and some shells
# would run a command hidden in one.
_HARMLESS = re.compile(r"[\w.+=@/ -]+")
_NOT_PLAIN_WORDS = re.compile(r"[^\w.,;*+=/ -]")


def policy_names(incomplete: str) -> list[str]:
    """After a `+`, the policies that are not yet in the combination. After a `/`, files."""
    before, plus, last = incomplete.rpartition("+")
    if "/" in last:
        folder = last.rpartition("/")[0]
        files = Path(f"{folder}/").glob("*.py")
        return _harmless(f"{before}{plus}{folder}/{file.name}" for file in files)
    names = _policies().keys()
    return _harmless([*names, *(before + plus + name for name in names - set(before.split("+")))])


def tiling_names(incomplete: str) -> list[str]:
    with redirect_stdout(io.StringIO()):  # The shell would take a plugin's output for completions.
        return _harmless([claim.name for claim in claims() if claim.tiling])


def option_pairs(context: typer.Context, incomplete: str) -> list[tuple[str, str]]:
    """The options of the policy given so far, each with its help text for the shells that show one.

    A key is offered as `member.key` where a plain key would not do.
    """
    key, at, path = incomplete.partition("=@")
    if at:
        return [(offer, "") for offer in _harmless(f"{key}=@{file}" for file in _files(path))]
    given, policies = context.params.get("policy") or "random", _policies()
    name = given if isinstance(given, str) else given[-1]
    members = [name] if name in policies else policies.keys() & set(name.split("+"))
    fields = {member: policies[member].fields for member in members}
    keys = [option.name for options in fields.values() for option in options]
    pairs: dict[str, str] = {}
    for member, options in fields.items():
        for option in options:
            key = option.name
            is_typed = f"{key}=".startswith(incomplete) or incomplete.startswith(f"{key}=")
            if len(members) > 1 and (keys.count(key) > 1 or not is_typed):
                key = f"{member}.{key}"
            meaning = _NOT_PLAIN_WORDS.sub("", option.help)
            pairs |= dict.fromkeys(_pairs(key, option, started="=" in incomplete), meaning)
    return [(offer, pairs[offer]) for offer in _harmless(pairs)]


def _files(typed: str) -> list[str]:
    folder = typed[: typed.rfind("/") + 1]
    return [f"{folder}{file.name}{'/' * file.is_dir()}" for file in Path(folder).glob("*")]


def save_names() -> list[str]:
    from ..home import save_folder

    return save_folder().names()


def is_asked_by_bash() -> bool:
    """Whether Typer's bash script, which passes one word to a line, is asking for completions."""
    asked = os.environ.get("_MINESWEEPER_COMPLETE") == "complete_bash"
    return asked and "\n" in os.environ.get("COMP_WORDS", "")


def answer_bash() -> int:
    """Print Typer's completions, adapted to bash, which splits words at `=` and adds no quotes."""
    cut = os.environ["COMP_WORDS"].split("\n")[1 : int(os.environ["COMP_CWORD"]) + 1]
    words = re.sub(r"\n(=\n?@|=)\n?", lambda m: m[1].replace("\n", ""), "\n".join(cut)).split("\n")
    offers = _ask_typer(words) if len(words) == 1 or not words[0].startswith("-") else []
    if words[0].startswith("-"):  # With no command, the flags are those of `play`.
        offers += _ask_typer(["play", *words])
    for offer in dict.fromkeys(offers):
        if "=" in words[-1]:
            offer = offer.rpartition("=")[2]
        print(offer if words[-1].startswith(("'", '"')) else offer.replace(" ", "\\ "))
    return 0


def _ask_typer(words: list[str]) -> list[str]:
    from . import app_for

    os.environ.update(COMP_WORDS="\n".join(["minesweeper", *words]), COMP_CWORD=str(len(words)))
    with redirect_stdout(io.StringIO()) as answer, suppress(SystemExit):
        app_for(words)([], prog_name="minesweeper")
    return list(filter(None, answer.getvalue().splitlines()))


def _pairs(key: str, option: OptionField, *, started: bool) -> Iterator[str]:
    values = list(option.choices) or (["true", "false"] if option.type == "bool" else [])
    if not values and not started:
        # The shell adds a space after a lone completion. With two, it stops right after the `=`.
        values = ["", "..."]
    return (f"{key}={value}" for value in values)


def _policies() -> dict[str, RegisteredPolicy]:
    return {policy.name: policy for policy in list_policies() if policy.info}


def _harmless(offers: Iterable[str]) -> list[str]:
    return sorted(set(filter(_HARMLESS.fullmatch, offers)))
