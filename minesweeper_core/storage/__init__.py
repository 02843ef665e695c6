"""Saves, history and settings, in a folder that the caller names."""

from .save_file import read_save
from .save_folder import SaveFolder, with_its_journal
from .saves import is_name, journal_of

__all__ = ["SaveFolder", "is_name", "journal_of", "read_save", "with_its_journal"]
