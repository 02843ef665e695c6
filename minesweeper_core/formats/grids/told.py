"""What a caller says about a text, to settle how it is read."""

import re
from collections.abc import Iterable, Mapping

from ...engine.arguments import instance, pair, shown, whole
from ...engine.errors import FormatError, InvalidArgumentError
from ...engine.tiling import SQUARE, Tiling
from ...engine.view import DIGITS
from ...tilings import load_tiling
from ..tiling_text import named, stated_tiling

# A cell as a program prints it: `1`, `-1`, `1.0`, `1,0`, `1.000e+00` or `True`.
_NUMBER = re.compile(r"(-?\d{1,9})(?:\.0*+|,0++)?(?:e\+00)?|(true)|false", re.IGNORECASE | re.ASCII)
_NUMBERS_OF_SQUARES = {digit: digit for digit in DIGITS[:9]}
_ALL_NUMBERS = {s: digit for number, digit in enumerate(DIGITS) for s in (digit, str(number))}
_LETTERS = {"hidden": "H", "flag": "F", "mine": "*", "safe": "."}


def symbol_of(cell: str) -> str:
    """One spelling for each symbol: capitals, plain numbers, and a space for an empty field."""
    if number := _NUMBER.fullmatch(cell):
        return number[1] or ("1" if number[2] else "0")
    return cell.upper() or " "


def parse_size(typed: str | None) -> tuple[int, int] | None:
    if typed is None:
        return None
    if not (size := re.fullmatch(r" *(\d{1,9}) *[xX\xd7] *(\d{1,9}) *", typed)):
        raise FormatError(f"a size is a width and a height, as in 30x16, not {shown(typed)}")
    return int(size[1]), int(size[2])


def parse_symbols(typed: Iterable[str]) -> dict[str, str]:
    """Turn texts such as `x=mine` into a mapping from each symbol to its meaning."""
    symbols: dict[str, str] = {}
    for each in typed:
        symbol, equals, meaning = each.rpartition("=")
        if not equals:
            raise FormatError(f"give a symbol and its meaning, as in x=mine, not {shown(each)}")
        if symbols.setdefault(symbol, meaning) != meaning:
            raise FormatError(f"the symbol {shown(symbol)} is given two meanings")
    return symbols


class Told:
    """The arguments of a reader, checked."""

    def __init__(
        self,
        size: tuple[int, int] | None = None,
        symbols: Mapping[str, str] | None = None,
        mines: int | None = None,
        hidden: str | None = None,
        tiling: object = None,
    ) -> None:
        self._tiling = None if tiling is None else load_tiling(tiling)
        self.facts: dict[str, int] = {}
        """Any of the width, the height and the total of mines."""
        if size is not None:
            self.facts["width"], self.facts["height"] = pair(size, "size")
        if isinstance(mines, bool):
            raise InvalidArgumentError(f"mines must be a whole number, not {mines}")
        if mines is not None:
            self.facts["mines"] = whole(mines, "mines")

        if not isinstance(symbols, Mapping | None):
            raise InvalidArgumentError(f"symbols must be a mapping, not {shown(symbols)}")
        self.legend: dict[str, str] = {}
        """The letter of `Grid.cells` for each symbol that the caller has explained."""
        for symbol, meaning in (symbols or {}).items():
            self._explain(instance(symbol, str, "a symbol"), instance(meaning, str, "a meaning"))
        if hidden is not None:
            self._explain(instance(hidden, str, "hidden"), "hidden")

    @property
    def tiling(self) -> Tiling:
        return self._tiling or SQUARE

    @property
    def numbers(self) -> Mapping[str, str]:
        """The digit of `Grid.cells` for each symbol that is a number on the tiling."""
        return _NUMBERS_OF_SQUARES if self.tiling is SQUARE else _ALL_NUMBERS

    def learn_tiling(self, text: str) -> None:
        """Take the tiling that the text names. Call first: it decides which symbols are cells."""
        self._tiling = stated_tiling(text, self._tiling)

    def learn_name_of_tiling(self, name: object) -> None:
        if not isinstance(name, str | None):
            raise FormatError(f"'tiling' must be a name or null, not {shown(name)}")
        self._tiling = self._tiling if name is None else named(name, self._tiling)

    def check_tiling(self, actual: Tiling) -> None:
        """Raise if the caller gave a tiling other than `actual`, the one that the data is on."""
        named(actual.name, self._tiling or actual)

    def _explain(self, symbol: str, meaning: str) -> None:
        if not (letter := _LETTERS.get(meaning.strip().lower())):
            raise FormatError(f"a symbol can mean hidden, flag, mine or safe, not {shown(meaning)}")
        if self.legend.setdefault(symbol_of(symbol.strip()), letter) != letter:
            raise FormatError(f"the symbol {shown(symbol)} is given two meanings")
