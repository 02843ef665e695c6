"""What the contract is run on: a policy or a combination, and the options to try."""

from collections.abc import Mapping
from itertools import islice

from ..engine.arguments import instance
from ..engine.geometry import Spec
from ..engine.layout import Layout
from ..placement.combination import Combination
from ..placement.options import convert_all, share_out
from ..placement.policy import FAULTS, Policy, describe
from ..placement.registry import load_policy

_MOST_EXAMPLES = 32
# Many of the boards tried cannot be had, and each would spend a whole budget.
_MOST_STEPS = 400


class Subject:
    def __init__(self, policy: object, options: Mapping[str, object] | None = None) -> None:
        self.policy = load_policy(policy)
        self.searches = isinstance(self.policy, Combination)
        if isinstance(self.policy, Combination):
            self.policy.most_steps = _MOST_STEPS
        members = self.policy.members
        given = {} if options is None else instance(options, Mapping, "options")  # type: ignore[type-abstract]
        shares = share_out(given, {m.prefix: m.fields for m in members}, self.policy.label)
        self._chosen = {
            member: convert_all(member.fields, shares[member.prefix], member.label)
            for member in members
            if shares[member.prefix]
        }
        for member, chosen in self._chosen.items():
            member.make_options(chosen)  # Bad options are the caller's fault, not the policy's.

    @property
    def given_boards(self) -> list[Spec]:
        """The sizes of the layouts among the options, which fit no other board."""
        values = (value for chosen in self._chosen.values() for value in chosen.values())
        return [value.spec for value in values if isinstance(value, Layout)]

    def examples(self, spec: Spec) -> list[dict[str, object]]:
        """Each member's examples in turn, beside the others' first. With none, it skips a board."""
        lists = [self._examples_of(member, spec) for member in self.policy.members]
        if not all(lists):
            return []
        firsts = [examples[0] for examples in lists]
        rows = [firsts] + [
            [*firsts[:number], example, *firsts[number + 1 :]]
            for number, examples in enumerate(lists)
            for example in examples[1:]
        ]
        return [{key: value for part in row for key, value in part.items()} for row in rows]

    def _examples_of(self, member: Policy, spec: Spec) -> list[dict[str, object]]:
        prefix = f"{member.prefix}." if len(self.policy.members) > 1 else ""
        try:
            if member in self._chosen or member.info.examples is None:
                examples = [self._chosen.get(member, {})]
            else:
                examples = list(map(dict, islice(member.info.examples(spec), _MOST_EXAMPLES)))
        except FAULTS as error:
            raise member.fault(f"examples raised {describe(error)}") from error
        return [{f"{prefix}{key}": value for key, value in one.items()} for one in examples]
