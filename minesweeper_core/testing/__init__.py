"""For the authors of plugins: the contract that each keeps, and a survey of what a policy deals.

Only `PolicyContract` needs the `test` extra.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .contract.pytest_class import PolicyContract
    from .contract.report import Failure, Report, check_policy
    from .contract.tilings import check_tiling
    from .surveying import Survey, survey

__all__ = [
    "Failure",
    "PolicyContract",
    "Report",
    "Survey",
    "check_policy",
    "check_tiling",
    "survey",
]

# These names load on first use: `PolicyContract` needs pytest, and the contract's subprocesses need
# none of them.
_MODULES = {
    "check_tiling": "contract.tilings",
    "PolicyContract": "contract.pytest_class",
    "Survey": "surveying",
    "survey": "surveying",
}


def __getattr__(name: str) -> object:
    if name in __all__:
        return getattr(import_module(f".{_MODULES.get(name, 'contract.report')}", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
