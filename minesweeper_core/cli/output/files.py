"""Writing the file that `--output` names."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO
from uuid import uuid4


@contextmanager
def replacing(name: str | Path) -> Iterator[IO[bytes]]:
    """Open `name` for writing. An existing file is replaced only once the new one is complete.

    A new file, a pipe or a device has nothing to lose, and is written directly.
    """
    if not Path(name).is_file():
        with Path(name).open("wb") as file:
            yield file
        return
    old = Path(name).resolve()
    old.open("ab").close()  # A file that may not be written is not replaced either.
    draft = old.with_name(f".{uuid4().hex}.draft")
    try:
        with draft.open("xb") as file:
            shutil.copymode(old, draft)
            yield file
        draft.replace(old)
    finally:
        draft.unlink(missing_ok=True)


def write_file(name: str | Path, content: bytes) -> None:
    with replacing(name) as file:
        file.write(content)
