"""A site holds tilings as it holds policies, and a browser's Python names their cells alike."""

import json
import os
import shutil
import subprocess

import pytest

from minesweeper_core.web.site.folder import write_files
from tests.tilings.boards import BUILT_IN
from tests.tilings.test_files import ROOK
from tests.tilings.test_plugins import ROWS
from tests.web.static_host import RUNTIME
from tests.web.test_publish import only_this_tests_policies, packages_of, run_on, site

__all__ = ["only_this_tests_policies", "site"]

NAMES = "from minesweeper_core import *; print(*[t.name for t in list_tilings() if not t.built_in])"


def test_an_installed_tiling_goes_along_unless_a_browser_cannot_run_it(
    run, site, tmp_path, install_tiling
):
    install_tiling("rows", ROWS)
    install_tiling(
        "shell", ROWS + "    import subprocess; subprocess.run(['true'])", package="acme-shell"
    )
    result = run("publish", site)
    assert "tiling 'shell' is left out" in result.err
    assert "rows" in result.out
    assert {"rows", "shell"} & set(run_on(site, NAMES, tmp_path).split()) == {"rows"}


def test_a_tilings_file_is_installed_under_its_name(run, site, tmp_path):
    (file := tmp_path / "rook.py").write_text(ROOK)
    assert run("publish", site, "--tiling", file, "--daily", "--preset", "beginner").status == 0
    first_game = json.loads(next(site.glob("page-*/site/settings.json")).read_text())["first_game"]
    code = f"""
        from minesweeper_core import load_tiling
        from minesweeper_core.web.site.first_game import FirstGame
        spec = FirstGame.from_json({first_game!r}).kind.choices.spec
        print(spec, spec.tiling is load_tiling("rook.py"), len(spec.neighbours(4, 4)))
    """
    assert run_on(site, code, tmp_path) == "9x9@rook.py/10 True 8\n"
    file.write_text(ROOK + "import pwd")
    assert "tiling 'rook.py' cannot run in a browser" in run("publish", site, "--tiling", file).err


BOARDS = f"""
import json
from minesweeper_core import new_game
def board(tiling):
    game = new_game(30, 16, 99, tiling=tiling, policy="no-guess", seed=1)
    game.reveal(15, 8)
    spec = game.spec
    corners = [[round(997 * n) for corner in spec.outline(*c) for n in corner] for c in spec.cells]
    return str(game.layout), [spec.neighbours(*cell) for cell in spec.cells], corners
boards = json.dumps(list(map(board, {BUILT_IN})))
"""
IN_PYODIDE = """
const [runtime, packages, code] = process.argv.slice(1);
const python = await (await import(runtime)).loadPyodide();
python.mountNodeFS("/packages", packages);
console.log(python.runPython(`import sys; sys.path.append("/packages")\\n${code}\\nboards`));
"""


@pytest.mark.skipif(
    not (RUNTIME.exists() and shutil.which("node")) and not os.environ.get("CI"),
    reason="needs Node and Pyodide: make page-tools",
)
def test_pyodide_has_the_same_cells_and_deals_the_same_boards(run, site, tmp_path):
    run("publish", site)
    write_files(folder := tmp_path / "packages", packages_of(site))
    runtime = (RUNTIME / "pyodide.mjs").as_uri()
    command = ["node", "--input-type=module", "-e", IN_PYODIDE, runtime, folder, BOARDS]
    exec(BOARDS, here := {})
    assert json.loads(subprocess.check_output(command)) == json.loads(here["boards"])
