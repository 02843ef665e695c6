"""Draw the pictures in docs/pictures. `make pictures` runs this."""

from pathlib import Path

from minesweeper_core import Position, View, new_game, pictures
from minesweeper_core.formats import BoardFile

FOLDER = Path(__file__).with_name("pictures")
WIDTH, HEIGHT, MINES, START = 16, 9, 28, Position(7, 4)

SMILE = """
    ................
    ....**....**....
    ....**....**....
    ................
    ..*..........*..
    ..**........**..
    ...***....***...
    ....********....
    ................
"""
POLICIES: dict[str, dict[str, object]] = {
    "random": {},
    "fixed": {"layout": "/".join(SMILE.split())},
    "symmetric": {},
    "spread": {"cap": 3},
    "no-guess": {},
    "3bv": {"max": 20},
    "symmetric+no-guess": {},
    "no-guess+3bv": {"max": 20},
}


def board(policy: str) -> BoardFile:
    game = new_game(WIDTH, HEIGHT, MINES, policy=policy, options=POLICIES[policy], seed=1)
    game.reveal(*START)
    assert game.layout is not None
    return BoardFile(game.layout, START)


def label(policy: str) -> str:
    options = (f"{key}={value}" for key, value in POLICIES[policy].items() if key != "layout")
    return "  ".join([policy, *options])


def file_name(policy: str) -> str:
    return policy.replace("+", "-and-") + ".svg"


def drawings() -> dict[str, str]:
    """Each picture, by the name of its file."""
    position = View.from_text("001HHHH/001HHHH/112HHHH/HHHHHHH", 6)
    return {
        **{
            file_name(policy): pictures.svg(board(policy), labels=label(policy))
            for policy in POLICIES
        },
        "odds.svg": pictures.svg(position, odds=True, hint=True),
    }


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name, drawing in drawings().items():
        (FOLDER / name).write_bytes(drawing.encode())
