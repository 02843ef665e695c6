"""Which games the statistics compare with each other."""

from .. import Game, Spec
from .choices import members_of, preset_name
from .helped import counts_as_given, helps
from .played import Played
from .store import Kind


def kind_of(game: Game, played: Played) -> Kind:
    """Given boards of one size are one kind, whatever their layouts."""
    spec = game.spec
    policy, options = ("given", {}) if counts_as_given(game) else _shortest_spelling(game)
    return Kind(
        *(spec.width, spec.height, spec.mines, policy, options, game.setup.first_click),
        helped=bool(helps(game, played)),
        guesses=played.guesses,
        daily=played.day is not None,
    )


def kind_name(kind: Kind) -> str:
    """The size, and whatever differs from the defaults."""
    spec = Spec(kind.width, kind.height, kind.mines)
    words = [preset_name(spec) or str(spec)]
    words += ["daily"] if kind.daily else [kind.policy] * (kind.policy != "random")
    words += [f"{key}={value}" for key, value in kind.options.items()]
    words += ["opening"] * (kind.first_click == "opening")
    words += [kind.guesses] * (kind.guesses != "ordinary")
    return " ".join(words)


def _shortest_spelling(game: Game) -> tuple[str, dict[str, str]]:
    """The policy and options without defaults, such as `method=auto`, or `random` with judges."""
    policy, given = str(game.setup.policy), game.setup.options
    if not (members := members_of(policy)):  # It was removed since, so its defaults are unknown.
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
