"""The whole contract on every registered policy. Install one more, and its tests appear."""

from importlib.metadata import entry_points

import pytest

from minesweeper_core import Spec
from minesweeper_core.testing import PolicyContract, check_policy
from minesweeper_core.testing.contract.trials import EXTREME

ENTRIES = entry_points(group="minesweeper.placement")

for _entry in ENTRIES:
    _name = "Test_" + _entry.name.replace("-", "_")
    globals()[_name] = type(_name, (PolicyContract,), {"policy": _entry.name})


@pytest.mark.parametrize("name", sorted(ENTRIES.names - {"no-guess"}))
def test_with_no_guess(name):
    boards = [Spec(9, 9, 10), Spec(16, 12, 30), *EXTREME]
    report = check_policy([name, "no-guess"], {"no-guess.level": None}, boards=boards)
    assert (report.ok, report.warnings) == (True, ()), str(report)
