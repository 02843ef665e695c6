"""The whole contract on every registered policy. Install one more, and its tests appear."""

from importlib.metadata import entry_points

from minesweeper_core.testing import PolicyContract

for _entry in entry_points(group="minesweeper.placement"):
    _name = "Test_" + _entry.name.replace("-", "_")
    globals()[_name] = type(_name, (PolicyContract,), {"policy": _entry.name})
