"""Dealing again in new interpreters, where sets of strings come in other orders."""

import os
import pickle
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from ...discovery import describe
from ...engine.errors import MinesweeperError
from .trials import Subject, Trial, first_of_each

# Values of PYTHONHASHSEED. One time in 16, a set of two strings has the same order under all four
# as in this process. They were chosen to order the likeliest pairs both ways: "left" and "right",
# "x" and "y" and so on.
_HASH_SEEDS = ("1", "2", "9", "43")
# Further seeds are tried if the first ones agree with each other but not with this process.
_FURTHER_HASH_SEEDS = ("5", "6", "7", "8")
_TRIALS_AN_EXAMPLE = 4
_IN_A_CHILD = "MINESWEEPER_CONTRACT_CHILD"
_PROGRAM = f"import sys; sys.path[:] = sys.argv[2:]; from {__name__} import _answer; _answer()"


class NotPortableError(Exception):
    """The policy cannot be run in another process. The message says why."""

    def __init__(
        self,
        why: str,
        cause: str = "it may not be found on sys.path, or was set up in this process",
    ) -> None:
        super().__init__(f"it could not be compared in another process: {why}")
        self.cause = cause


def differing(subject: Subject) -> Iterator[Trial]:
    """Each trial whose result depends on `PYTHONHASHSEED`."""
    # A frozen program's executable is the program itself, and it ignores PYTHONHASHSEED.
    has_python = sys.executable and not getattr(sys, "frozen", False)
    if not has_python or sys.platform == "emscripten" or _IN_A_CHILD in os.environ:
        cause = "no fault of the policy; check it under an ordinary Python too"
        raise NotPortableError("this program cannot start another Python", cause)
    trials = _sample(subject)
    deals = [(t.spec, t.options, t.first_click, t.seed, t.click) for t in trials]
    try:
        import cloudpickle  # type: ignore[import-untyped]

        question = cloudpickle.dumps((subject.portable, deals))
    except Exception as error:
        cause = "it may hold a lock, an open file or the like"
        raise NotPortableError(f"it does not pickle ({describe(error)})", cause) from error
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
    """A few trials of each example on the smallest boards, and one trial of each board."""
    roomy = subject.roomy_trials()
    sample = first_of_each(roomy, lambda trial: trial.options, _TRIALS_AN_EXAMPLE)
    return sample + [t for t in first_of_each(roomy, lambda trial: trial.spec) if t not in sample]


def _results(trial: Trial) -> object:
    """The trial's weights, varied boards and verdicts: all that a whole search would depend on."""
    try:
        return trial.weights(), trial.variations(), trial.verdicts()
    except MinesweeperError:
        return None


def _ask_each(question: bytes, hash_seeds: tuple[str, ...]) -> list[list[object]]:
    with TemporaryDirectory() as folder, ThreadPoolExecutor() as pool:
        return list(pool.map(partial(_ask, question, Path(folder)), hash_seeds))


def _ask(question: bytes, folder: Path, hash_seed: str) -> list[object]:
    answer_file = folder / hash_seed
    try:
        child = subprocess.run(
            [sys.executable, "-c", _PROGRAM, answer_file, *map(str, sys.path)],
            input=question,
            env=os.environ | {"PYTHONHASHSEED": hash_seed, _IN_A_CHILD: "1"},
            capture_output=True,
        )
    except OSError as error:
        raise NotPortableError(f"none can be started ({error})") from error
    if child.returncode or not answer_file.exists():
        why = child.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise NotPortableError(f"it fails there ({why})")
    answer: list[object] = pickle.loads(answer_file.read_bytes())
    return answer


def _answer() -> None:
    """Runs in the other process, and answers in the file that its first argument names."""
    answer_file = Path(sys.argv[1])
    policy, deals = pickle.load(sys.stdin.buffer)
    subject = Subject(policy)
    with subject.supervised():
        answer = [_results(Trial(subject, *deal)) for deal in deals]
    answer_file.write_bytes(pickle.dumps(answer))
