"""Writing the picture or book that `--output` names. A file is touched only once it is drawn."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from .files import write_file
from .terminal import UsageError

if TYPE_CHECKING:
    from ...testing import Survey

Picture = Annotated[
    str | None,
    Option(metavar="FILE", help="Also draw a picture: a name that ends in .svg or .png."),
]


def is_picture(name: str) -> bool:
    return name.lower().endswith((".svg", ".png"))


def check_picture_name(name: str) -> None:
    if not is_picture(name):
        raise UsageError(f"--output takes a name that ends in .svg or .png, not {name!r}")


def is_book(name: str) -> bool:
    return name.lower().endswith(".pdf")


def write_picture(name: str, thing: Any, **how: Any) -> None:
    """Write an SVG or PNG file. `thing` and `how` are the arguments of `pictures.svg`."""
    from ...pictures import png, svg

    with _needing_an_extra():
        write_file(name, svg(thing, **how).encode() if _is_svg(name) else png(thing, **how))


def write_survey(name: str, survey: "Survey") -> None:
    with _needing_an_extra():
        write_file(name, survey.svg().encode() if _is_svg(name) else survey.png())


def write_book(name: str, puzzles: Any, **how: Any) -> None:
    """Write a PDF of puzzles. `puzzles` and `how` are the arguments of `pictures.pdf`."""
    from ...pictures import pdf

    with _needing_an_extra():
        write_file(name, pdf(puzzles, **how))


def _is_svg(name: str) -> bool:
    check_picture_name(name)
    return name.lower().endswith(".svg")


@contextmanager
def _needing_an_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise UsageError(f"{error}; or write an .svg file") from error
