"""Which games the statistics compare with each other. Helped games set no records."""

from .. import Game, Spec, flood
from .choices import is_given, loadable_members, preset_name
from .messages import shortened
from .played import Played
from .store import Category


def category_of(game: Game, played: Played) -> Category:
    """Given boards of one size are one category, whatever their layouts."""
    spec = game.spec
    policy, options = ("given", {}) if _counts_as_given(game) else _shortest_spelling(game)
    return Category(
        *(spec.width, spec.height, spec.mines, policy, options, game.setup.first_click),
        helped=bool(helps(game, played)),
        guesses=played.guesses,
        daily=played.day is not None,
        tiling=spec.tiling.name,
    )


def category_name(category: Category) -> str:
    """A category in words: the size, and whatever differs from the defaults."""
    spec = Spec(category.width, category.height, category.mines)
    words = [preset_name(spec) or str(spec)]
    words += [category.tiling] * (category.tiling != "square")
    words += ["daily"] if category.daily else [category.policy] * (category.policy != "random")
    words += [f"{key}={shortened(value)}" for key, value in category.options.items()]
    words += ["opening"] * (category.first_click == "opening")
    words += [category.guesses] * (category.guesses != "ordinary")
    return " ".join(words)


def helps(game: Game, played: Played) -> tuple[str, ...]:
    """The help that the player had. A game is helped if there was any."""
    given = _counts_as_given(game)
    had = {
        "hints": played.hints,  # A hint, a why or the odds, shown while the game was in progress.
        "undo": played.undo,
        "seed": played.seeded and not given,  # A chosen seed, or a second try at a board.
        "board": given,
    }
    return tuple(name for name, used in had.items() if used)


def _counts_as_given(game: Game) -> bool:
    """Whether the board or position was given. A host's own reveal strategy counts as given too."""
    return is_given(game) or game.setup.reveal is not flood


def _shortest_spelling(game: Game) -> tuple[str, dict[str, str]]:
    """The game's policy and options, without anything that is the default.

    That drops an option such as `method=auto`, and `random` where it is a combination's placer.
    """
    policy, given = str(game.setup.policy), game.setup.options
    # The policy is no longer installed, so its defaults are unknown.
    if not (members := loadable_members(policy)):
        return policy, dict(given)
    placers = [member for member in members if member.places]
    if len(members) > 1 and [member.prefix for member in placers] == ["random"]:
        members = [member for member in members if not member.places]
    options = {}
    for member in members:
        for key, option in member.fields.items():
            full_key = f"{member.prefix}.{key}"
            if (value := given.get(full_key, given.get(key))) not in (None, option.default):
                options[full_key if len(members) > 1 else key] = str(value)
    return "+".join(member.prefix for member in members), options
