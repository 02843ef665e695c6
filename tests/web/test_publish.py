"""What `minesweeper publish` writes, and what it refuses. These need no browser."""

import json
import os
import subprocess
import sys
import textwrap
from datetime import timedelta
from pathlib import Path
from zipfile import ZipFile

import pytest

from minesweeper_core import PRESETS, new_game, tilings
from minesweeper_core.play.kinds import Kind
from minesweeper_core.play.live import daily
from minesweeper_core.series import Choices
from minesweeper_core.storage import SaveFolder
from minesweeper_core.web import Service
from minesweeper_core.web.site import policies, runtime
from minesweeper_core.web.site.first_game import FirstGame
from minesweeper_core.web.site.folder import write_files
from tests.web.caller import CODE, LAYOUT, Caller

ROOT = Path(__file__).parents[2]

POLICY = """
from minesweeper_core import *

@hookimpl
def describe_policy():
    return PolicyInfo("From the top")

@hookimpl
def place_mines(request):
    {}
    return list(request.allowed_cells)[: request.spec.mines]
"""


@pytest.fixture(autouse=True)
def only_this_tests_policies(install, monkeypatch):
    """Each other plugin would cost a trial."""
    listed, claims = policies.list_policies, tilings.claims
    monkeypatch.setattr(tilings, "claims", lambda: [c for c in claims() if c.name != "basket"])
    monkeypatch.setattr(
        policies, "list_policies", lambda: [each for each in listed() if each.name != "rim"]
    )
    monkeypatch.setattr(sys, "path", list(sys.path))


@pytest.fixture
def site(tmp_path):
    return tmp_path / "www"


def packages_of(site):
    files = {}
    for path in site.glob("page-*/site/*.zip"):
        with ZipFile(path) as archive:
            files |= {name: archive.read(name) for name in archive.namelist()}
    return files


def run_on(site, code, tmp_path):
    """Run code with nothing but the standard library and the site's packages."""
    write_files(folder := tmp_path / "unpacked", packages_of(site))
    command = [sys.executable, "-S", "-c", textwrap.dedent(code)]
    return subprocess.check_output(command, cwd=folder, text=True)


def write(folder, files):
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)


def distribution(folder, name, files, *fields, policy=None, source=None):
    """Install as pip does. With a `source` folder for the files, the install is editable."""
    about = {"METADATA": "\n".join([f"Name: {name}", "Version: 1", *fields, ""])}
    if policy:
        about["entry_points.txt"] = f"[minesweeper.placement]\n{name} = {policy}\n"
    if source:
        write(source, files)
        sys.path.append(str(source))
        origin = {"url": source.as_uri(), "dir_info": {"editable": True}}
        about["direct_url.json"], files = json.dumps(origin), {f"{name}.pth": str(source)}
    files = files | {f"{name}-1.dist-info/{path}": text for path, text in about.items()}
    write(folder, files | {f"{name}-1.dist-info/RECORD": "".join(f"{p},,\n" for p in files)})


def test_the_site_holds_policies_with_what_they_need_and_nothing_of_this_machine(
    run, site, tmp_path, home
):
    installed, work = tmp_path / "site", tmp_path / "work"
    distribution(installed, "deep", {"deep.py": "", "__pycache__/deep.pyc": str(tmp_path)})
    distribution(
        installed,
        "fast",
        {"fast/__init__.py": "import deep, draft", "fast/__init__.abi3.so": "", "../bin/fast": ""},
        'Requires-Dist: deep; extra == "more"',
        "Requires-Dist: draft-kit",
        'Requires-Dist: absent; sys_platform != "emscripten"',
    )
    distribution(installed, "draft_kit", {"draft.py": ""}, source=work / "kit")
    distribution(
        installed,
        "top",
        {
            "top/__init__.py": POLICY.format(
                "import fast, pkgutil; pkgutil.get_data('top', 'map')"
            ),
            "top/map": "",
            "top/.env": "private",
            "top/test_top.py": "import pytest",
            "notes.py": "private",
        },
        "Requires-Dist: fast[more]",
        "Requires-Dist: minesweeper-core",
        policy="top",
        source=work / "top",
    )
    mine = POLICY.format("import helper, shapes.ring") + "\ndef plot():\n    import numpy"
    write(work, {"my rule.py": mine, "helper.py": "", "shapes/ring.py": "", "other.py": "private"})
    run("play", "--plain", stdin="r 4 4\n")
    assert SaveFolder(home).names() or SaveFolder(home).games()

    result = run("publish", site, "--policy", work / "my rule.py")
    assert (result.status, result.err) == (0, "")
    assert "python -m http.server" in result.out

    packages = packages_of(site)
    tops = {path.split("/")[0] for path in packages if not path.startswith("plugin_file_")}
    assert {top for top in tops if not top.endswith(".dist-info")} == {
        *("minesweeper_core", "minesweeper_plugins", "chardet", "pluggy"),
        *("top", "fast", "deep.py", "draft.py", "shapes"),
    }
    assert not [path for path in packages if path.endswith((".so", ".pyc", "RECORD", "url.json"))]
    files = {str(file): file.read_bytes() for file in site.rglob("*") if file.is_file()}
    for path, content in (packages | files).items():
        assert content != b"private", path
        for place in tmp_path, ROOT, Path(sys.prefix, "lib"):
            assert f"{place}/".encode() not in content, path
    code = """
        import pkgutil, minesweeper_core as core, minesweeper_core.web.calls as calls
        from minesweeper_core.formats.replays.names import decode_name
        from minesweeper_core.web.site import worker
        for name in "top", "my rule.py":
            print(core.new_game(9, 9, 10, policy=name).reveal(8, 8).status)
        print(ascii(decode_name("\\u00e9t\\u00e9".encode(), None)))
    """
    assert run_on(site, code, tmp_path).split() == ["won", "won", r"'\xe9t\xe9'"]


def test_policies_that_cannot_run_there_are_named_and_left_out(run, site, tmp_path, install):
    installed = tmp_path / "site"
    distribution(installed, "native", {"native.abi3.so": ""})
    for name, field in [
        ("compiled", "Requires-Dist: native"),
        ("lacking", "Requires-Dist: absent"),
        ("old", "Requires-Python: <3.13"),
    ]:
        distribution(installed, name, {f"{name}.py": POLICY.format("")}, field, policy=name)
    install("broken", "1 / 0")

    result = run("publish", site)
    assert result.status == 0
    reasons = dict(line.split(" is left out: ") for line in result.err.splitlines())
    for name, reason in [
        ("compiled", "native, which is not pure Python"),
        ("lacking", "absent, which is not installed"),
        ("old", "not for Python 3.14"),
        ("broken", "ZeroDivisionError"),
    ]:
        assert reason in reasons[f"warning: policy {name!r}"]
        assert not [path for path in packages_of(site) if path.startswith(name)]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("import psutil", "psutil, which is not pure Python"),
        ("import tkinter", "tkinter, which a browser lacks"),
        ("import resource", "resource, which a browser lacks"),
        ("import importlib; importlib.import_module('pwd')", "pwd, which a browser lacks"),
        ("import threading; threading.Thread().start()", "starts a thread"),
        ("open({file!r}).close()", "opens 'mask.txt'"),
    ],
)
def test_the_policy_that_was_asked_for_must_run_there(run, site, tmp_path, line, reason):
    line = line.format(file=str(tmp_path / "mask.txt"))
    write(tmp_path, {"mine.py": POLICY.format(line), "mask.txt": ""})
    result = run("publish", site, "--policy", f"{tmp_path / 'mine.py'}+no-guess")
    assert result.status != 0
    assert "'mine.py' cannot run in a browser" in result.err
    assert reason in result.err
    assert not site.exists()


@pytest.mark.parametrize(
    "files", [{"index.html": "mine"}, {".git/HEAD": "", "a": ""}, {"minesweeper-site.json": "[]"}]
)
def test_a_foreign_folder_is_left_as_it_is(run, site, files):
    write(site, files)
    result = run("publish", site)
    assert result.status != 0
    assert "did not write" in result.err
    found = (file for file in site.rglob("*") if file.is_file())
    assert {file.relative_to(site).as_posix(): file.read_text() for file in found} == files


def test_publishing_again_replaces_only_the_sites_own_files(run, site, tmp_path):
    write(site, {".git/HEAD": ""})
    run("publish", site)
    (before,) = site.glob("page-*")
    write(tmp_path, {"www/CNAME": "games.example", "outside": "kept"})
    listed = json.loads((site / "minesweeper-site.json").read_text())
    listed["files"] += ["../outside", str(tmp_path / "outside")]
    (site / "minesweeper-site.json").write_text(json.dumps(listed))

    assert run("publish", site, "--preset", "expert").status == 0
    (after,) = site.glob("page-*")
    assert after != before
    assert f'src="{after.name}/main.js"' in (site / "index.html").read_text()
    assert (site / "CNAME").exists()
    assert (tmp_path / "outside").exists()


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--width", "201"], "up to 200x200"),
        (["--policy", "nope"], "no policy called"),
        (["--click", "9,9"], "9"),
        (["--runtime", "."], "npm install pyodide@"),
    ],
)
def test_a_wrong_flag_writes_nothing(run, site, flags, words):
    result = run("publish", site, *flags)
    assert (result.status != 0, words in result.err, site.exists()) == (True, True, False)


def test_the_default_runtime_is_the_one_that_is_tested():
    tools = json.loads((ROOT / ".ci/page/package.json").read_text())
    assert tools["devDependencies"]["pyodide"] == runtime.VERSION


@pytest.fixture
def visitor(run, site, tmp_path):
    """Publishes with some flags. Gives a function that loads the site in one visitor's browser."""

    def publish(*flags):
        assert run("publish", site, *flags).status == 0
        settings = json.loads(next(site.glob("page-*/site/settings.json")).read_text())
        first_game, folder = FirstGame.from_json(settings["first_game"]), tmp_path / "browser"

        def load():
            caller = Caller(folder, Service(SaveFolder(folder), first_game.offer))
            caller.call("game.attend")
            return caller

        return load

    return publish


def test_a_kind_of_game_gives_way_to_the_visitors_choice(visitor):
    load = visitor("--preset", "expert", "--policy", "no-guess", "--guesses", "strict")
    assert (load().state["title"], load().state["subtitle"]) == ("Expert", "Fair, strict guesses")
    load().start()
    assert load().state["title"] == "Beginner"


def test_a_choice_that_the_site_has_dropped_gives_way_to_its_first_game(visitor):
    load = visitor("--preset", "expert")
    load().store.remember(kind=Kind(Choices(PRESETS["intermediate"], "dropped")))
    first, second = load(), load()
    assert (first.state["title"], second.state["title"]) == ("Expert", "Expert")
    assert (len(first.notices), second.notices) == (1, [])


def test_a_first_game_that_deals_no_board_is_warned_of(run, site, tmp_path, monkeypatch):
    write(tmp_path, {"picky.py": POLICY.format("raise UnsupportedBoardError('too narrow')")})
    refused = run("publish", site, "--policy", tmp_path / "picky.py")
    assert (refused.status, "too narrow" in refused.err) == (0, True)

    monkeypatch.setattr("minesweeper_core.cli.commands.publish._PATIENCE_SECONDS", -1)
    slow = run("publish", site, "--policy", "no-guess")
    assert (slow.status, "still searching" in slow.err) == (0, True)


def test_one_board_is_what_every_visit_opens_with(visitor):
    load = visitor("--seed", "7", "--click", "2,3", "--mines", "20")
    game = new_game(9, 9, 20, seed="7")
    game.reveal(2, 3)
    load().start()
    assert load().state["cells"] == str(game.view()).replace("\n", "")


def test_a_given_board_or_position_opens_the_site(visitor):
    assert visitor("--position", "1H/HH", "--mines", "1")().state["cells"] == "1HHH"
    caller = visitor("--board", CODE)()
    assert caller.store.names() == []
    caller.click(0, 4, "flag")
    assert caller.saved_layout() == LAYOUT


def test_an_unfinished_game_comes_before_a_daily_board_only_on_its_own_day(visitor, tmp_path):
    load = visitor("--board", CODE)
    load().click(0, 4, "flag")
    assert load().cell(0, 4) == "F"

    os.utime(next((tmp_path / "browser").glob("*.json")), (0, 0))
    load = visitor("--daily")
    caller = load()
    assert caller.state["subtitle"].startswith("Daily board, ")
    caller.start()
    caller.click(0, 0, "flag")
    assert load().cell(0, 0) == "F"


def test_what_only_this_platform_s_library_imports_is_no_lack(run, site, tmp_path):
    """`shutil.chown` imports `pwd`, as Windows' `asyncio` imports `msvcrt`."""
    line = "import shutil, asyncio; assert shutil._get_uid('no such user') is None"
    write(tmp_path, {"mine.py": POLICY.format(line)})
    assert run("publish", site, "--policy", tmp_path / "mine.py").status == 0


def test_metadata_that_pip_lets_pass_is_let_pass(run, site, tmp_path):
    fields = "Requires-Python: >=3.5.*", "Requires-Dist: other (>=1.*"
    distribution(tmp_path / "site", "lax", {"lax.py": POLICY.format("")}, *fields, policy="lax")
    assert (run("publish", site).err, "lax.py" in packages_of(site)) == ("", True)


def test_a_runtime_of_another_release_is_refused(run, site, tmp_path):
    write(tmp_path / "old", dict.fromkeys(runtime._FILES, 'var version = "0.29.0"'))
    result = run("publish", site, "--runtime", tmp_path / "old")
    assert ("another release" in result.err, site.exists()) == (True, False)


def test_the_title_and_the_description_are_text(run, site):
    run("publish", site, "--title", 'A <b>"site"</b> \\1', "--description", 'href="x" & <more>')
    index = (site / "index.html").read_text()
    assert index.count("A &lt;b&gt;&quot;site&quot;&lt;/b&gt; \\1") == 3
    assert index.count('content="href=&quot;x&quot; &amp; &lt;more&gt;"') == 2


def test_a_visitor_sees_a_policy_file_by_its_summary(visitor, tmp_path):
    write(tmp_path, {"secret_plan.py": POLICY.format("")})
    assert visitor("--policy", tmp_path / "secret_plan.py")().state["subtitle"] == "From the top"


def test_a_day_without_a_board_stops_the_command(run, site, tmp_path, monkeypatch):
    monkeypatch.setattr(daily, "_MOST_SEEDS", 1)
    flags = "--daily", "--policy", "random", "--width", 5, "--height", 1, "--mines", 1
    result = run("publish", site, *flags)
    assert ("no daily board for" in result.err, site.exists()) == (True, False)


def test_a_link_and_a_dropped_policy_lead_to_the_site_s_game(visitor, install):
    caller = visitor("--preset", "expert", "--policy", "no-guess", "--guesses", "strict")()
    caller.call("new_game.board", code=CODE)
    caller.click(2, 4)
    state = caller.move("new_game.like_this")
    assert (state["title"], state["subtitle"]) == ("Expert", "Fair, strict guesses")

    session = caller.service._sitting.session
    session.played.came_from = Choices(PRESETS["beginner"], "dropped")
    assert caller.move("new_game.like_this")["title"] == "Expert"
    assert "no longer has" in caller.notices[-1]


def test_a_site_has_one_daily_board_and_shows_its_result(visitor):
    load = visitor("--daily", "--preset", "expert", "--guesses", "forgiven")
    caller = load()
    assert caller.call("new_game.daily")["title"] == "Expert"
    caller.move("game.pause")
    won = caller.win()
    for state in load().state, caller.call("new_game.daily"):
        assert (state["cells"], state["status"]) == (won["cells"], "won")
        assert "1 day running" in state["result"]["details"]
    shared = caller.move("game.share")
    assert shared.keys() == {"day", "line"}
    caller.move("game.undo")
    caller.lose()
    assert [entry.figures.result for entry in caller.store.games()] == ["won", "lost"]


@pytest.mark.parametrize("started", [False, True])
def test_an_open_tab_notices_midnight(visitor, monkeypatch, started):
    caller, today = visitor("--daily")(), daily.today()
    if started:
        caller.move("game.pause")
    monkeypatch.setattr(daily, "today", lambda: today + timedelta(1))
    shown = caller.call("game.attend")["daily"]["day"]
    assert (shown == str(today), caller.notices) == (started, ["A new daily board is out."])
