"""Policies, tilings, options and kinds of game, in a player's words."""

from datetime import date

from .. import Spec
from ..play.choices import policy_title, preset_name
from ..play.messages import plural, shortened
from ..play.store import Category

_POLICIES = {
    "random": "Classic",
    "no-guess": "Fair",
    "given": "A given board",
    "fixed": "A given board",
    "3bv": "Chosen 3BV",
}
_TILINGS = {
    "square": "Squares",
    "hex": "Hexagons",
    "triangle": "Triangles",
    "octagon": "Octagons",
}


def titles(category: Category, day: date | None = None) -> dict[str, str]:
    """A game's `title`, which is its size, and `subtitle`, which lists its policy and rules."""
    preset = preset_name(Spec(category.width, category.height, category.mines))
    size = f"{category.width}\N{MULTIPLICATION SIGN}{category.height}"
    if day:
        words = [f"Daily board, {day.day} {day:%b %Y}"]
    else:
        words = ["Daily board" if category.daily else policy_in_words(category.policy)]
    words += [tiling_in_words(category.tiling)] * (category.tiling != "square")
    words += [] if preset else [plural(category.mines, "mine")]
    words += [f"{in_words(key).lower()} {shortened(v)}" for key, v in category.options.items()]
    words += ["opening"] * (category.first_click == "opening")
    words += [f"{category.guesses} guesses"] * (category.guesses != "ordinary")
    return {"title": (preset or size).capitalize(), "subtitle": ", ".join(words)}


def policy_in_words(policy: str) -> str:
    """A policy's name for a player. A member from a file goes by its summary, not its file name."""
    return ", ".join(
        _POLICIES.get(name) or (policy_title if name.endswith(".py") else in_words)(name)
        for name in policy.split("+")
    )


def tiling_in_words(tiling: str) -> str:
    return _TILINGS.get(tiling) or in_words(tiling.removesuffix(".py"))


def in_words(name: str) -> str:
    """A plugin's or option's name for a player: `no-guess.level` becomes `Level`."""
    return name.rpartition(".")[2].replace("_", " ").replace("-", " ").capitalize()
