"""Finding policies, and asking them for mines.

Import the public API from `minesweeper_core`. The names here are extras for our own front ends.
"""

from ..discovery import DISTRIBUTION, FAULTS, describe
from .dealers import portable, seed_text
from .options import as_text
from .policy import Policy
from .registry import GROUP, load_policy, members_of, policy_files, register_file

__all__ = [
    "DISTRIBUTION",
    "FAULTS",
    "GROUP",
    "Policy",
    "as_text",
    "describe",
    "load_policy",
    "members_of",
    "policy_files",
    "portable",
    "register_file",
    "seed_text",
]
