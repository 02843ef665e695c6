"""The flags that choose a game to play or to watch. Every front end's command takes them."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import wraps
from inspect import Parameter, signature
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Option

from ... import FirstClick, Position, fixed_game
from ...formats import BoardFile, read_boards
from ...formats.files import kind_of
from ...series import Choices
from ..output.terminal import UsageError, listen_to_the_keyboard
from .flags import (
    Click,
    Height,
    Mines,
    Options,
    Policy,
    Preset,
    Seed,
    TilingName,
    Width,
    parse_choices,
    parse_click,
)
from .sources import (
    GridOptions,
    Hidden,
    Index,
    Size,
    Symbols,
    choose,
    grid_options,
    read_chosen_board,
    read_source,
)

if TYPE_CHECKING:
    from ...play.kinds import Kind
    from ...play.live.session import Session
    from ...play.store import Store

FirstClickRule = Annotated[
    FirstClick | None,
    Option(help="Keep the clicked cell clear (the default), or its neighbours too."),
]
Board = Annotated[
    str | None, Option(metavar="FILE_OR_CODE", help="Play a given board or share code.")
]
GivenPosition = Annotated[
    str | None,
    Option(
        metavar="FILE_OR_TEXT",
        help="Play on from a position or a puzzle. Give --mines if it does not state them.",
    ),
]
Daily = Annotated[
    bool,
    Option(
        "--daily",
        help="Play today's board: fair and intermediate, unless other flags say otherwise.",
    ),
]
Guesses = Annotated[
    Literal["ordinary", "forgiven", "strict"] | None,
    Option(
        help="forgiven: a forced guess never loses. "
        "strict: the same, but a needless guess always loses."
    ),
]
Encoding = Annotated[
    str | None,
    Option(help="The encoding of a replay's player name, such as cp1251, if it looks wrong."),
]


@dataclass(frozen=True, slots=True)
class GameFlags:
    """A field for each flag. Those that contradict each other are refused at once."""

    preset: Preset = None
    width: Width = None
    height: Height = None
    mines: Mines = None
    tiling: TilingName = None
    policy: Policy = None
    option: Options = None
    seed: Seed = None
    first_click: FirstClickRule = None
    click: Click = None
    board: Board = None
    index: Index = None
    daily: Daily = False
    position: GivenPosition = None
    hidden: Hidden = None
    size: Size = None
    symbol: Symbols = None
    guesses: Guesses = None

    def __post_init__(self) -> None:
        given = self._given()
        if "index" in given and "board" not in given:
            raise UsageError("--index picks one of the boards in a file: give that with --board")
        if "hidden" in given and "position" not in given:
            raise UsageError("--hidden names a symbol of a position: give that with --position")
        if given & {"size", "symbol"} and not given & {"board", "position"}:
            raise UsageError("--size and --symbol say how to read a --board or a --position")
        given -= {"size", "symbol", "tiling"}
        if "daily" in given and given & {"seed", "click", "board", "position"}:
            raise UsageError(
                "--daily deals and opens its own board; leave out --seed, --click, --board and "
                "--position"
            )
        if "position" in given and given - {"position", "mines", "seed", "hidden"}:
            raise UsageError(
                "--position gives the board; of the board flags it takes --mines and --seed"
            )
        if "board" in given and given - {"board", "index", "first_click", "click"}:
            raise UsageError("--board gives the whole board; leave out the size, policy and seed")

    @property
    def choose_a_board(self) -> bool:
        """Whether any flag but `--guesses` is given."""
        return bool(self._given())

    def choices(self) -> Choices:
        """The size, tiling, policy, options and first-click rule that the flags choose.

        With `--daily`, the defaults are Intermediate and `no-guess`.
        """
        size, preset, policy = (self.width, self.height, self.mines), self.preset, self.policy
        if self.daily:
            preset, policy = preset or "intermediate", policy or ["no-guess"]
        first_click = self.first_click or "safe"
        return parse_choices(preset, size, policy, self.option, first_click, self.tiling)

    def kind(self) -> "Kind":
        from ...play.kinds import Kind

        return Kind(self.choices(), self.guesses or "ordinary")

    def start(self, store: "Store", name: str | None = None) -> tuple["Session", Position | None]:
        """The session, and the cell that the front end should reveal first, if there is one."""
        from ...play.live import daily, new_games
        from ...play.study.positions import read_position_game

        guesses, click = self.guesses or "ordinary", parse_click(self.click)
        options = grid_options(self.size, self.symbol, self.hidden, self.tiling)
        if self.daily:
            return daily.start(store, self.kind(), name), None
        if self.position is not None:
            data = read_source(self.position)
            game = read_position_game(data, self.mines, self.seed, **options)
            session = new_games.given(store, game, guesses, name)
        elif self.board is not None:
            board, is_position = _read_board(self.board, self.index, options)
            game = fixed_game(board.layout, first_click=self.first_click or "safe")
            if board.start and not click:
                game.reveal(*board.start)
            session = new_games.given(store, game, guesses, name)
            if is_position:
                session.add_notices("This board starts covered; --position keeps its open cells.")
        else:
            session = new_games.chosen(store, self.kind(), self.seed, name)
        if "-" in (self.board, self.position):
            listen_to_the_keyboard()
        return session, click

    def _given(self) -> set[str]:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        values |= {"daily": self.daily or None, "option": self.option or None, "guesses": None}
        values["symbol"] = self.symbol or None
        return {name for name, value in values.items() if value is not None}


def taking_game_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Show typer a flag for each field of `GameFlags`, in place of the command's `flags`."""
    game_flags = signature(GameFlags).parameters

    @wraps(command)
    def with_flags(**given: Any) -> None:
        flags = GameFlags(**{name: given.pop(name) for name in game_flags if name in given})
        command(flags=flags, **given)

    parameters = [
        each.replace(kind=Parameter.KEYWORD_ONLY)
        for name, own in signature(command).parameters.items()
        for each in (game_flags.values() if name == "flags" else [own])
    ]
    with_flags.__annotations__ = {each.name: each.annotation for each in parameters}
    vars(with_flags)["__signature__"] = signature(command).replace(parameters=parameters)
    return with_flags


def _read_board(source: str, index: int | None, options: GridOptions) -> tuple[BoardFile, bool]:
    """The board, and whether it was written as a position with open cells."""
    if index is not None:
        return read_chosen_board(source, index, **options), False
    data = read_source(source)
    return choose(read_boards(data, **options), None), kind_of(data, **options) == "position"
