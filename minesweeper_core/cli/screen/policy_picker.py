"""Choosing a policy: one that lays the mines, and checkboxes for others to combine with it."""

from textual import on
from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.widgets import Checkbox, Input, Select, Static

from ... import RegisteredPolicy
from ...play.choices import member_names, members_from_form
from ...series import Choices
from ..output.terminal import plain
from .fields import Tick, editor, row, select, text_in

_PLAIN = "random"


class MemberOptions(VerticalGroup):
    """The form fields for one policy's options, filled in from the previous game."""

    def __init__(self, policy: RegisteredPolicy, before: Choices) -> None:
        super().__init__()
        self.member = policy.name
        was = before.options if policy.name in member_names(before.policy) else {}
        self._fields = policy.fields
        self._editors: dict[str, Input | Select[str]] = {
            field.name: editor(field, was.get(f"{policy.name}.{field.name}", was.get(field.name)))
            for field in policy.fields
        }

    def compose(self) -> ComposeResult:
        for field in self._fields:
            yield row(f"  {field.name}", self._editors[field.name])
            if field.help:
                yield row("", Static(plain(field.help), classes="note", markup=False))

    @property
    def values(self) -> dict[str, str]:
        return {f"{self.member}.{k}": text_in(e) for k, e in self._editors.items() if e.value}


class PolicyPicker(VerticalGroup):
    def __init__(self, policies: list[RegisteredPolicy], before: Choices) -> None:
        super().__init__()
        self._before = before
        self._policies = {policy.name: policy for policy in reversed(policies)}
        members = [name for name in member_names(before.policy) if name in self._policies]
        judges = [policy for policy in self._policies.values() if policy.joins]
        judges.sort(key=lambda policy: (not _is_fair(policy), policy.name))
        self._ticks = {
            policy.name: Tick("fair" if _is_fair(policy) else policy.name, policy.name in members)
            for policy in judges
        }
        # A policy that cannot be loaded is listed too, so that its error can be read.
        bases = sorted(name for name, p in self._policies.items() if p.places or p.error)
        base = next((name for name in members if name not in self._ticks), _PLAIN)
        self._base = select(bases, base if base in bases else bases[0], "policy")
        self._options = {name: MemberOptions(p, before) for name, p in self._policies.items()}

    def compose(self) -> ComposeResult:
        yield row("Policy", self._base)
        yield row("", Static(id="summary", classes="note", markup=False))
        yield from (options for name, options in self._options.items() if name not in self._ticks)
        for name, tick in self._ticks.items():
            promise = Static(plain(_promise(self._policies[name])), classes="note", markup=False)
            yield row("Combine with" * (name == next(iter(self._ticks))), tick, promise)
            yield self._options[name]

    def on_mount(self) -> None:
        self._show_members()

    @property
    def chosen(self) -> tuple[str, dict[str, str]]:
        """The policy's name, and its options."""
        base, *judges = self._members
        members = members_from_form(base, judges, self._before.policy)
        options = {k: v for name in members for k, v in self._options[name].values.items()}
        return "+".join(members), options

    @property
    def _members(self) -> list[str]:
        base = str(self._base.value)
        return [base, *(name for name, tick in self._ticks.items() if tick.value and name != base)]

    @on(Select.Changed, "#policy")
    @on(Checkbox.Changed)
    def _show_members(self) -> None:
        members = self._members
        base = self._policies[members[0]]
        self.query_one("#summary", Static).update(plain(_summary(base)))
        for name, options in self._options.items():
            options.display = name in members
        for name, tick in self._ticks.items():
            tick.disabled = name == base.name


def _is_fair(policy: RegisteredPolicy) -> bool:
    return bool(policy.info and policy.info.no_guess)


def _promise(policy: RegisteredPolicy) -> str | None:
    return f"You never have to guess ({policy.name})" if _is_fair(policy) else _summary(policy)


def _summary(policy: RegisteredPolicy) -> str | None:
    return policy.info.summary if policy.info else policy.error
