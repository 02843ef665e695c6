"""Where the command keeps its saves, history and settings."""

import os
from pathlib import Path

from platformdirs import user_data_path

from ..storage import SaveFolder


def save_folder() -> SaveFolder:
    home = os.environ.get("MINESWEEPER_HOME")
    return SaveFolder(Path(home) if home else user_data_path("minesweeper-core", appauthor=False))
