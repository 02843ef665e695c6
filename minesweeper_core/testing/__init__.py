"""The contract that every placement policy must keep.

`check_policy` needs nothing more. `PolicyContract` needs the `test` extra.
"""

from typing import TYPE_CHECKING

from .report import Failure, Report, check_policy

if TYPE_CHECKING:
    from .contract import PolicyContract

__all__ = ["Failure", "PolicyContract", "Report", "check_policy"]


def __getattr__(name: str) -> object:
    if name == "PolicyContract":
        from .contract import PolicyContract

        return PolicyContract
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
