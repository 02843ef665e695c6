"""Finding policies, and asking them for mines.

The public names are at the top level. These are what the project's own front ends need besides.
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
