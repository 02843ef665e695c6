import subprocess
import sys

LIBRARY = """
import sys
import minesweeper_core, minesweeper_core.formats, minesweeper_core.solver
from minesweeper_core.testing import check_policy
assert check_policy("random").ok
print(*sys.modules)
"""


def test_the_library_loads_no_heavy_package_and_only_the_policy_chosen():
    modules = set(subprocess.check_output([sys.executable, "-c", LIBRARY], text=True).split())
    assert not modules & {"typer", "rich", "textual", "hypothesis", "pytest", "filelock"}
    assert {m for m in modules if m.startswith("minesweeper_plugins.")} == {
        "minesweeper_plugins.seeded_random"
    }
