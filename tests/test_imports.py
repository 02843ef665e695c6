"""Nobody pays for what they do not use."""

import subprocess
import sys
from importlib.metadata import entry_points

HEAVY = {"typer", "rich", "textual", "hypothesis", "pytest", "filelock"}
EXTRAS = {"numpy", "gymnasium", "PIL", "resvg_py", "distributed"}

LIBRARY = """
from minesweeper_core import bots, formats, pictures, solver, testing
assert testing.check_policy("random").ok
"""


def modules_after(program):
    program += "\nimport sys; print(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", program], text=True).split())


def test_the_library_loads_no_heavy_package_and_only_the_policy_chosen():
    modules = modules_after(LIBRARY)
    assert not modules & (HEAVY | EXTRAS)
    policies = entry_points(group="minesweeper.placement")
    assert [policy.name for policy in policies if policy.module in modules] == ["random"]


def test_a_game_loads_only_the_rules_and_the_placement():
    modules = modules_after("import minesweeper_core as m; m.new_game(9, 9, 10).reveal(4, 4)")
    packages = {m.split(".")[1] for m in modules if m.startswith("minesweeper_core.")}
    assert packages == {"discovery", "engine", "placement", "tilings"}
