"""All that a program can depend on, as sorted lines of text.

To pin a release, see that `test_surface.py` passes, and then run `python surface.py > surface.txt`.
"""

import dataclasses
import enum
import importlib
import inspect
import json
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from importlib.util import find_spec

MODULES = ["", ".solver", ".formats", ".testing", ".bots", ".pictures", ".gym", ".puzzles"]
# Their constructors are the library's own business.
MADE_BY_THE_LIBRARY = {"Analysis", "Outcome"}
DUNDERS = {"__bytes__", "__copy__", "__deepcopy__", "__eq__", "__hash__"}
REPORTS = {
    "generate": ["--seed", "1", "--figures"],
    "policies": [],
    "check": ["fixed"],
    "inspect": ["..*/...", "--click", "0,0"],
    "inspect of several": ['{"rows": ["*."]}\n{"rows": [".*"]}'],
    "analyze": ["3x2x1\n01H\n01H"],
    "analyze with why": ["3x2x1\n01H\n01H", "--why", "2,0"],
    "puzzles": ["--seed", "1"],
    "solve": ["1../.2."],
    "survey": ["--count", "2"],
    "saves": [],
    "arena": ["--games", "2"],
    "arena with a fault": ["--games", "1", "--bot", "builtins:len"],
    "stats": [],
    "stats as a list": ["--list"],
    "review": [],
    "review of several": ["1", "1"],
}


def parameters(name, function):
    """A line for each way to pass each parameter, and one for each that may be left out."""
    required = []
    for position, p in enumerate(inspect.signature(function).parameters.values()):
        if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD):
            yield f"{name}(): {p.name} at position {position}"
        if p.kind in (p.KEYWORD_ONLY, p.POSITIONAL_OR_KEYWORD):
            yield f"{name}(): {p.name} by keyword"
        if p.default is not p.empty:
            yield f"{name}(): {p.name} defaults to {getattr(p.default, '__name__', p.default)}"
        elif p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD):
            required.append(p.name)
    yield f"{name}(): requires {required}"


def members(name, cls):
    bases = cls.__mro__[1:-1]
    yield from (f"{name} is a {base.__name__}" for base in bases if base.__name__[0] != "_")
    if issubclass(cls, enum.Enum):
        yield from (f"{name}.{member.name} = {member.value}" for member in cls)
        return
    if issubclass(cls, Exception):
        return
    if cls.__name__ not in MADE_BY_THE_LIBRARY:
        yield from parameters(name, cls)
    fields = [f.name for f in dataclasses.fields(cls)] if dataclasses.is_dataclass(cls) else []
    borrowed = {m for base in bases if "gymnasium" in base.__module__ for m in vars(base)}
    for member in {*dir(cls), *fields} - {"count", "index"} - (borrowed - vars(cls).keys()):
        value = getattr(cls, member, None)
        if not member.startswith("_") or (member in DUNDERS and value):
            yield f"{name}.{member}"
        if not member.startswith("_") and (inspect.isfunction(value) or inspect.ismethod(value)):
            yield from parameters(f"{name}.{member}", value)


def library():
    for module in filter(find_spec, ["minesweeper_core" + suffix for suffix in MODULES]):
        loaded = importlib.import_module(module)
        for public in loaded.__all__:
            name, value = f"{module}.{public}", getattr(loaded, public)
            yield name
            if inspect.isclass(value):
                yield from members(name, value)
            elif inspect.isfunction(value):
                yield from parameters(name, value)


def hooks():
    from minesweeper_core.placement.hookspecs import Hooks

    for hook, function in vars(Hooks).items():
        if not hook.startswith("_"):
            yield from (f"hook {hook}: {name}" for name in inspect.signature(function).parameters)


def keys(path, value):
    if isinstance(value, dict):
        for key, inner in value.items():
            if key.isdigit():  # A histogram's keys are data.
                continue
            yield f"{path}.{key}"
            yield from keys(f"{path}.{key}", inner)
    elif isinstance(value, list):
        for inner in value:
            yield from keys(f"{path}[]", inner)


def commands():
    with tempfile.TemporaryDirectory() as home, ThreadPoolExecutor(2) as pool:

        def output(arguments, stdin=""):
            environment = os.environ | {"MINESWEEPER_HOME": home, "COLUMNS": "200"}
            command = [sys.executable, "-m", "minesweeper_core", *arguments]
            return subprocess.check_output(command, input=stdin, env=environment, text=True)

        output(["play", "--seed", "1"], "r 0 0")
        output(["play", "--board", ".*.*."], "r 0 0\nr 3 0")
        names = re.findall(r"^  ([a-z]+)  ", output(["--help"]).split("Commands:")[1], re.MULTILINE)
        pages = [[], *([name] for name in names)]
        for page, text in zip(
            pages, pool.map(lambda p: output([*p, "--help"]), pages), strict=True
        ):
            for usage in re.findall(r"^  (-\S+(?: \S+)*)", text, re.MULTILINE):
                for flag in re.findall(r"(?<![\w-])--?[a-z][a-z-]*", usage):
                    yield " ".join(["minesweeper", *page, flag])
                    for choice in "".join(re.findall(r"[\[<](\S+\|\S+)[\]>]", usage)).split("|"):
                        yield " ".join(["minesweeper", *page, flag, choice]).strip()
        calls = [[name.split()[0], *flags, "--json"] for name, flags in REPORTS.items()]
        for name, text in zip(REPORTS, pool.map(output, calls), strict=True):
            yield from keys(f"minesweeper {name} --json: ", json.loads(text.splitlines()[0]))


def json_forms():
    from minesweeper_core import fixed_game, formats, solver

    game = fixed_game("..*.*")
    outcome, view = game.reveal(0, 0), game.view()
    game.reveal(2, 0)
    values = [game, view, outcome, outcome.action, solver.hint(view), solver.analyze(view)]
    values += [solver.why(view, 2, 0), solver.best_guess(view)]
    for value in [*values, *solver.review(game.layout, game.history)]:
        yield from keys(f"as_json({type(value).__name__}): ", formats.as_json(value))


def page_addresses():
    views = files("minesweeper_core").joinpath("web/page/views.js").read_text("utf-8")
    for routes in re.findall(r"routes: (\[.*?\])", views):
        yield from (f"page address #{route}" for route in json.loads(routes))


def surface():
    return sorted({*library(), *hooks(), *commands(), *json_forms(), *page_addresses()})


if __name__ == "__main__":
    print(*surface(), sep="\n")
