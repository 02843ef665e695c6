"""Which games the statistics compare with each other."""

from .. import Game, MinesweeperError, flood
from ..placement import registry
from ..storage.history import Kind
from .given_boards import is_given


def kind_of(game: Game, *, helped: bool) -> Kind:
    """Given boards of one size are one kind, whatever their layouts."""
    spec, setup = game.spec, game.setup
    policy, options = ("given", {}) if counts_as_given(game) else _shortest_spelling(game)
    return Kind(spec.width, spec.height, spec.mines, policy, options, setup.first_click, helped)


def counts_as_given(game: Game) -> bool:
    """A host's own way to reveal makes another game of it, so that counts too."""
    return is_given(game) or game.setup.reveal is not flood


def _shortest_spelling(game: Game) -> tuple[str, dict[str, str]]:
    """The policy and options without what goes without saying, as in `-o method=auto`."""
    policy, given = str(game.setup.policy), game.setup.options
    try:
        members = registry.members_of(policy)
    except MinesweeperError:  # It was removed since, so its defaults are unknown.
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
