"""Dealing again in new interpreters, where sets of strings come in other orders."""

import os
import pickle
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from ..engine.errors import MinesweeperError
from ..placement.policy import describe
from .trials import Subject, Trial

# A set of two strings has the same order in all of these, and here too, one time in 16.
_HASH_SEEDS = ("1", "2", "3", "4")
# These decide, if the first agree with each other but not with this process.
_FURTHER_HASH_SEEDS = ("5", "6", "7", "8")
_TRIALS_AN_EXAMPLE = 4
_IN_A_CHILD = "MINESWEEPER_CONTRACT_CHILD"
_PROGRAM = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import _answer; _answer()"


class NotPortableError(Exception):
    """The policy cannot be run in another process. The message says why."""

    def __str__(self) -> str:
        return f"it could not be compared in another process: {self.args[0]}"


def differing(subject: Subject) -> Iterator[Trial]:
    """Each trial whose result depends on `PYTHONHASHSEED`."""
    if getattr(sys, "frozen", False) or sys.platform == "emscripten" or _IN_A_CHILD in os.environ:
        raise NotPortableError("this program cannot start another Python")
    trials = _sample(subject)
    deals = [(t.spec, t.options, t.first_click, t.seed, t.click) for t in trials]
    try:
        import cloudpickle  # type: ignore[import-untyped]

        question = cloudpickle.dumps((subject.portable, deals))
    except Exception as error:
        raise NotPortableError(f"it does not pickle ({describe(error)})") from error
    expected = list(map(_results, trials))
    answers = _ask_each(question, _HASH_SEEDS)
    if all(answer == expected for answer in answers):
        return
    if all(answer == answers[0] for answer in answers):
        answers += _ask_each(question, _FURTHER_HASH_SEEDS)
    if all(answer == answers[0] for answer in answers):
        raise NotPortableError("it deals other boards there, whatever the hash seed")
    for trial, first, *others in zip(trials, *answers, strict=True):
        if any(other != first for other in others):
            yield trial


def _sample(subject: Subject) -> list[Trial]:
    """A few trials of each example, on the smallest boards that leave room for chance."""
    by_options: dict[str, list[Trial]] = {}
    for trial in subject.roomy_trials():
        by_options.setdefault(repr(trial.options), []).append(trial)
    return [trial for trials in by_options.values() for trial in trials[:_TRIALS_AN_EXAMPLE]]


def _results(trial: Trial) -> object:
    try:
        return trial.layout, trial.variations(), trial.distances()
    except MinesweeperError:
        return None


def _ask_each(question: bytes, hash_seeds: tuple[str, ...]) -> list[list[object]]:
    with ThreadPoolExecutor() as pool:
        return list(pool.map(partial(_ask, question), hash_seeds))


def _ask(question: bytes, hash_seed: str) -> list[object]:
    try:
        child = subprocess.run(
            [sys.executable, "-c", _PROGRAM, *map(str, sys.path)],
            input=question,
            env=os.environ | {"PYTHONHASHSEED": hash_seed, _IN_A_CHILD: "1"},
            capture_output=True,
        )
    except OSError as error:
        raise NotPortableError(f"none can be started ({error})") from error
    if child.returncode:
        why = child.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise NotPortableError(f"it fails there ({why})")
    answer: list[object] = pickle.loads(
        bytes.fromhex(child.stdout.decode("latin-1").split("\0")[-2])
    )
    return answer


def _answer() -> None:
    """The other process. Its answer stands between NULs, apart from whatever a policy prints."""
    policy, deals = pickle.load(sys.stdin.buffer)
    subject = Subject(policy)
    answer = [_results(Trial(subject, *deal)) for deal in deals]
    print(f"\0{pickle.dumps(answer).hex()}\0")
