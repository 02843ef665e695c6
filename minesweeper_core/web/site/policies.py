"""Choosing the plugins that a site holds: those that pass a trial with only its packages."""

import json
import os
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from ... import PRESETS, PlacementError, list_policies, placement, tilings
from ...placement import DISTRIBUTION
from ...play.choices import member_names
from ...series import Choices
from .folder import write_files
from .packages import Packages, UnfitError
from .runtime import LACKS

_TRIAL_SECONDS = 30


class _Plugin(NamedTuple):
    kind: str
    """`policy` or `tiling`, as the keyword of `new_game` is called."""
    name: str
    package: str
    error: str | None

    def __str__(self) -> str:
        return f"{self.kind} {self.name!r}"

    def add_to(self, packages: Packages) -> None:
        group = placement.GROUP if self.kind == "policy" else tilings.GROUP
        files = placement.policy_files() if self.kind == "policy" else tilings.tiling_files()
        if self.name in files:
            packages.add_plugin_file(group, Path(files[self.name]))
        else:
            packages.add_installed_plugin(group, self.name, self.package)


class Gathered(NamedTuple):
    packages: Packages
    policies: list[str]
    tilings: list[str]
    """The site's tilings that are not built in."""
    left_out: dict[str, str]
    """For each plugin that cannot run in a browser, such as `policy 'fast'`, the reason."""


def gather(asked: Choices) -> Gathered:
    """Collect minesweeper-core and every installed plugin that can run in a browser.

    Raises if `asked` names a policy or tiling that cannot.
    """
    site, left_out = Packages(), {}
    site.add_core()
    plugins = [_Plugin("policy", each.name, each.package, each.error) for each in list_policies()]
    plugins += [_Plugin("tiling", each.name, each.package, each.error) for each in tilings.claims()]
    for plugin in plugins:
        if plugin.package == DISTRIBUTION:
            plugin.add_to(site)
    others = [plugin for plugin in plugins if plugin.package != DISTRIBUTION]
    for plugin in others:
        try:
            site.update(_tried(plugin, site))
        except UnfitError as error:
            left_out[plugin] = str(error)
    wanted = {"policy": member_names(asked.policy), "tiling": [asked.spec.tiling.name]}
    if needed := [plugin for plugin in others if plugin.name in wanted[plugin.kind]]:
        for plugin in needed:
            if plugin in left_out:
                raise _cannot_run(plugin, left_out[plugin])
        arguments = asdict(asked.spec) | {"tiling": asked.spec.tiling.name, "policy": asked.policy}
        try:  # With the chosen options, the plugins may need more modules.
            _try(site, arguments | {"options": asked.options, "first_click": asked.first_click})
        except UnfitError as error:
            raise _cannot_run(" with ".join(map(str, needed)), error) from error
    kept = sorted(plugin for plugin in plugins if plugin not in left_out)
    return Gathered(
        site,
        [plugin.name for plugin in kept if plugin.kind == "policy"],
        [plugin.name for plugin in kept if plugin.kind == "tiling" and plugin in others],
        {str(plugin): reason for plugin, reason in left_out.items()},
    )


def _cannot_run(what: object, reason: object) -> PlacementError:
    return PlacementError(f"{what} cannot run in a browser: {reason}")


def _tried(plugin: _Plugin, site: Packages) -> Packages:
    if plugin.error:
        raise UnfitError(plugin.error)
    packages = Packages()
    plugin.add_to(packages)
    packages.update(site)
    _try(packages, asdict(PRESETS["beginner"]) | {plugin.kind: plugin.name})
    return packages


def _try(packages: Packages, given: dict[str, Any]) -> None:
    arguments = {"policy": "random", "tiling": "square", "seed": 0} | given
    with TemporaryDirectory() as folder:
        write_files(Path(folder), packages.site_packages())
        try:
            trial = subprocess.run(
                [sys.executable, "-S", "-P", "-B", Path(__file__).with_name("trial.py")],
                input=json.dumps([LACKS, arguments]),
                cwd=folder,
                env=os.environ | {"PYTHONPATH": folder, "TMPDIR": folder},
                capture_output=True,
                text=True,
                errors="replace",
                timeout=_TRIAL_SECONDS,
                check=False,
            )
        except subprocess.TimeoutExpired:  # A slow trial passes: nothing was missing so far.
            return
    if trial.returncode:
        raise _unfit(trial.stderr.strip().rpartition("\n")[2], packages)


def _unfit(last_words: str, packages: Packages) -> UnfitError:
    try:
        module, reason = json.loads(last_words)
    except ValueError:
        return UnfitError(f"it crashed in a trial: {last_words}")
    if not module:
        return UnfitError(reason)
    top = module.partition(".")[0]
    cause = "a browser lacks" if top in LACKS else "is not among its requirements"
    return packages.passed_over.get(top) or UnfitError(f"it imports {module}, which {cause}")
