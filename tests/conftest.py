import importlib
import io
import signal
import sys
import textwrap
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings

from minesweeper_core import tilings
from minesweeper_core.cli import main
from minesweeper_core.placement import registry

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A shell starts a background job with Ctrl-C ignored, and some tests press it.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real save folder."""
    monkeypatch.setenv("MINESWEEPER_HOME", str(tmp_path / "saves"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    return tmp_path / "saves"


@dataclass
class Result:
    status: int
    out: str
    err: str


@pytest.fixture
def run(capsys, monkeypatch):
    """Run the command in this process, on a pipe."""

    def run(*arguments, stdin=""):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        status = main([str(argument) for argument in arguments])
        return Result(status, *capsys.readouterr())

    return run


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Put a distribution with one policy where the real discovery finds it."""
    site = tmp_path / "site"
    site.mkdir()
    monkeypatch.syspath_prepend(site)
    monkeypatch.setattr(registry, "_loaded", {})
    modules = []

    def install(name, source, package="acme-mines", header="from minesweeper_core import *\n"):
        module = package.replace("-", "_")
        (site / f"{module}.py").write_text(header + textwrap.dedent(source))
        info = site / f"{module}-2.5.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 2.5\n")
        (info / "entry_points.txt").write_text(f"[minesweeper.placement]\n{name} = {module}\n")
        modules.append(module)
        importlib.invalidate_caches()
        return info

    yield install
    for module in modules:
        sys.modules.pop(module, None)


@pytest.fixture
def install_tiling(install):
    """The same for a tiling."""

    def install_tiling(*arguments, **keywords):
        points = install(*arguments, **keywords) / "entry_points.txt"
        points.write_text(points.read_text().replace("placement", "tiling"))
        return points

    return install_tiling


@pytest.fixture(autouse=True)
def _forget_tilings(monkeypatch):
    """A test's own tilings are not listed in the next."""
    monkeypatch.setattr(tilings.registry, "_files", {})
    yield
    for name, tiling in list(tilings.registry._loaded.items()):
        if not tiling.built_in:
            del tilings.registry._loaded[name]
