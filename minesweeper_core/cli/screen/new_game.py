"""The new-game dialog."""

from collections.abc import Iterable

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalGroup
from textual.widget import Widget
from textual.widgets import Button, Input, Label, Select, Static

from ... import PRESETS
from ...engine.errors import MinesweeperError
from ...engine.game import Game
from ...engine.geometry import Spec
from ...placement.options import Option, read_fields
from ...placement.registry import RegisteredPolicy
from ..output.messages import sentence
from ..output.terminal import UsageError, plain
from ..play.choices import Choices, preset_name
from .dialogs import Dialog
from .threads import in_thread

_SIZE_FIELDS = ("width", "height", "mines")
_DEFAULT = ""


def _row(label: str, *widgets: Widget) -> HorizontalGroup:
    return HorizontalGroup(Label(plain(label), classes="name", markup=False), *widgets)


def _select(
    choices: Iterable[str], value: str, id: str | None = None, unset: str = ""
) -> Select[str]:
    options = [(Text(plain(choice or unset)), choice) for choice in choices]
    return Select(options, value=value, allow_blank=False, compact=True, id=id)


class NewGame(Dialog[Game]):
    """Gives a fresh game. It starts from the settings of the game before."""

    def __init__(self, before: Game, policies: list[RegisteredPolicy]) -> None:
        super().__init__()
        self._spec, self._setup = before.spec, before.setup
        self._policies = {policy.name: policy for policy in reversed(policies)}
        self._editors: dict[str, Input | Select[str]] = {}

    def compose(self) -> ComposeResult:
        policy = self._setup.policy or ""
        if policy not in self._policies or _is_given(self._policies[policy]):
            policy = "random"
        with self.frame("New game", "tab moves, enter starts, esc closes"):
            yield _row(
                "Board",
                _select([*PRESETS, "custom"], preset_name(self._spec) or "custom", "preset"),
            )
            for field in _SIZE_FIELDS:
                value = str(getattr(self._spec, field))
                yield _row(field.capitalize(), Input(value, id=field, classes="size", compact=True))
            yield _row("Policy", _select(sorted(self._policies), policy, "policy"))
            yield _row("", Static(id="summary", markup=False))
            yield VerticalGroup(id="options")
            yield _row("First click", _select(["safe", "opening"], self._setup.first_click, "rule"))
            yield _row("Seed", Input(placeholder="any", id="seed", compact=True))
            yield Static(id="refusal", markup=False)
            yield Button("Start", variant="primary", compact=True)

    def on_mount(self) -> None:
        self.query_one(Button).focus().active_effect_duration = 0  # It is deaf during the effect.

    @on(Select.Changed, "#preset")
    def _fill_in_size(self, event: Select.Changed) -> None:
        if spec := PRESETS.get(str(event.value)):
            with self.prevent(Input.Changed):
                for field in _SIZE_FIELDS:
                    self.query_one(f"#{field}", Input).value = str(getattr(spec, field))

    @on(Input.Changed, ".size")
    def _name_the_size(self) -> None:
        try:
            name = preset_name(self._read_spec())
        except MinesweeperError:
            name = None
        with self.prevent(Select.Changed):
            self.query_one("#preset", Select).value = name or "custom"

    @on(Select.Changed, "#policy")
    async def _offer_options(self, event: Select.Changed) -> None:
        policy = self._policies[str(event.value)]
        self.query_one("#summary", Static).update(
            plain(policy.info.summary if policy.info else policy.error)
        )
        as_before = policy.name == self._setup.policy and not _is_given(policy)
        before = self._setup.options if as_before else {}
        fields = read_fields(policy.info.options if policy.info else None)
        self._editors = {name: _editor(option, before.get(name)) for name, option in fields.items()}
        options = self.query_one("#options")
        await options.remove_children()
        await options.mount_all(_row(f"  {name}", editor) for name, editor in self._editors.items())

    @on(Button.Pressed)
    @on(Input.Submitted)
    async def _start(self) -> None:
        try:
            choices = Choices(
                self._read_spec(),
                str(self.query_one("#policy", Select).value),
                {name: str(editor.value) for name, editor in self._editors.items() if editor.value},
                "opening" if self.query_one("#rule", Select).value == "opening" else "safe",
            )
            game = await in_thread(choices.game, self.query_one("#seed", Input).value or None)
        except MinesweeperError as error:
            refusal = self.query_one("#refusal", Static)
            refusal.update(plain(sentence(error)))
            refusal.scroll_visible()
        else:
            self.answer(game)

    def _read_spec(self) -> Spec:
        numbers = []
        for field in _SIZE_FIELDS:
            text = self.query_one(f"#{field}", Input).value
            try:
                numbers.append(int(text))
            except ValueError:
                raise UsageError(f"the {field} must be a whole number, not {text!r}") from None
        return Spec(*numbers)


def _is_given(policy: RegisteredPolicy) -> bool:
    """A new game should not offer the last game's layout again."""
    return bool(policy.info and policy.info.given_layout)


def _editor(option: Option, value: str | None) -> Input | Select[str]:
    """A field that is left empty is not passed on, so the policy's default applies."""
    unset = "required" if option.required else f"default: {option.default}"
    if option.choices:
        chosen = value if value in option.choices else _DEFAULT
        return _select(dict.fromkeys([_DEFAULT, *option.choices]), chosen, unset=unset)
    return Input(plain(value or ""), placeholder=plain(f"{option.takes}; {unset}"), compact=True)
