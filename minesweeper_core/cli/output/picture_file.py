"""Writing the picture that `--output` names."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

from .terminal import UsageError

Picture = Annotated[
    str | None,
    Option(metavar="FILE", help="Also draw a picture: a name that ends in .svg or .png."),
]


def is_picture(name: str) -> bool:
    return name.lower().endswith((".svg", ".png"))


def write_picture(name: str, thing: Any, **how: Any) -> None:
    """Takes what `pictures.svg` takes. The file is touched only once there is a picture."""
    from ... import pictures

    if not is_picture(name):
        raise UsageError(f"--output takes a name that ends in .svg or .png, not {name!r}")
    if name.lower().endswith(".svg"):
        picture = pictures.svg(thing, **how).encode()
    else:
        try:
            picture = pictures.png(thing, **how)
        except ModuleNotFoundError as error:
            raise UsageError(f"{error}; or write an .svg file") from error
    Path(name).write_bytes(picture)
