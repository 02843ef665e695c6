"""Choosing the policies that a site holds: those that pass a trial with only its packages."""

import json
import os
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ... import PRESETS, PlacementError, RegisteredPolicy, list_policies
from ...placement import DISTRIBUTION, policy_files
from ...play.choices import member_names
from ...series import Choices
from .folder import write_files
from .packages import Packages, UnfitError
from .runtime import LACKS

_TRIAL_SECONDS = 30


class Gathered(NamedTuple):
    packages: Packages
    names: list[str]
    left_out: dict[str, str]
    """For each policy that cannot run in a browser, the reason."""


def gather(asked: Choices) -> Gathered:
    """This package and every policy that can go with it. Raises if one that is `asked` cannot."""
    site, names, left_out = Packages(), [], {}
    site.add_core()
    policies = list_policies()
    built_ins = [policy.name for policy in policies if policy.package == DISTRIBUTION]
    for name in built_ins:
        site.add_installed_policy(name, DISTRIBUTION)
    for policy in policies:
        try:
            if policy.package != DISTRIBUTION:
                site.update(_tried(policy, site))
            names.append(policy.name)
        except UnfitError as error:
            left_out[policy.name] = str(error)
    others = [name for name in member_names(asked.policy) if name not in built_ins]
    for name in others:
        if name in left_out:
            raise _cannot_run(name, left_out[name])
    try:
        if others:  # With these options, it may need more.
            _try(site, asked)
    except UnfitError as error:
        raise _cannot_run(asked.policy, error) from error
    return Gathered(site, sorted(names), left_out)


def _cannot_run(name: str, reason: object) -> PlacementError:
    return PlacementError(f"policy {name!r} cannot run in a browser: {reason}")


def _tried(policy: RegisteredPolicy, site: Packages) -> Packages:
    if policy.error:
        raise UnfitError(policy.error)
    packages = Packages()
    if path := policy_files().get(policy.name):
        packages.add_policy_file(Path(path))
    else:
        packages.add_installed_policy(policy.name, policy.package)
    packages.update(site)
    _try(packages, Choices(PRESETS["beginner"], policy.name))
    return packages


def _try(packages: Packages, choices: Choices) -> None:
    arguments = asdict(choices.spec) | {
        "policy": choices.policy,
        "options": choices.options,
        "first_click": choices.first_click,
        "seed": 0,
    }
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
        except subprocess.TimeoutExpired:  # It is slow, and has lacked nothing so far.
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
