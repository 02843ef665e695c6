"""A small JSON file that holds one value, as those of the settings and of practice do."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from .. import FormatError, MinesweeperError
from ..formats.files import decode, read_json
from . import disk
from .save_file import NewerError

Value = TypeVar("Value")


@dataclass(frozen=True)
class RecordFile(Generic[Value]):
    name: str
    """The file's name in the save folder. With the ending `.json` it would be taken for a save."""
    contents: str
    """What messages call the file's contents: a plural noun."""
    empty: Value
    from_record: Callable[[dict[str, Any]], Value]
    to_record: Callable[[Value], dict[str, Any]]

    def read(self, folder: Path) -> Value:
        """The stored value. Raises `FormatError` if the file is damaged or of a newer version."""
        path = folder / self.name
        try:
            return self._parse(path)
        except (MinesweeperError, OSError) as error:
            raise FormatError(f"the {self.contents} in {path} are not used: {error}") from error

    def change(self, folder: Path, changed: Callable[[Value], Value]) -> list[str]:
        """Store `changed(value)`. A damaged file is set aside with a notice; a newer one raises."""
        path, notices = folder / self.name, []
        try:
            before = self._parse(path)
        except NewerError:
            raise
        except MinesweeperError:
            before, place = self.empty, disk.set_aside(path)
            notices = [f"warning: the {self.contents} were damaged, and are now in {place}"]
        if (now := changed(before)) != before:
            disk.write(path, json.dumps(self.to_record(now), indent=2).encode())
        return notices

    def _parse(self, path: Path) -> Value:
        content = disk.read(path)
        return self.empty if content is None else self.from_record(read_json(decode(content)))
