"""The secret in the local server's address. It is kept, so that a bookmark outlives a restart."""

import os
import re
import secrets
from contextlib import suppress
from pathlib import Path

_FILE = "web-secret"
_SECRET = re.compile(rb"[0-9a-f]{32}")


def new_secret() -> str:
    return secrets.token_hex(16)


def kept_secret(folder: Path) -> str:
    """The folder's secret. One that is damaged, or that another account can read, is replaced."""
    path = folder / _FILE
    with suppress(FileNotFoundError):
        if _is_private(path) and _SECRET.fullmatch(kept := path.read_bytes().strip()):
            return kept.decode()
        path.unlink()
    folder.mkdir(parents=True, exist_ok=True)
    path.touch(0o600, exist_ok=False)
    path.write_text(secret := new_secret(), "ascii")
    return secret


def _is_private(path: Path) -> bool:
    """Whether only the owner has access. Always true on Windows, which guards the user's folder."""
    return os.name == "nt" or not path.stat().st_mode & 0o077
