"""Saves, history and settings, in a folder that it is given."""

from .save_file import read_save
from .save_folder import SaveFolder
from .saves import is_name

__all__ = ["SaveFolder", "is_name", "read_save"]
