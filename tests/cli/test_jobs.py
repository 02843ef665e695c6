"""`--jobs`, as if there were three cores."""

import json
import multiprocessing
import os
import signal
import subprocess
import sys

import loky
import pytest

POLICY = """
    import os, time
    from pathlib import Path

    class FussyError(UnsupportedBoardError):
        def __init__(self, what, why):
            super().__init__(f"{what}: {why}")

    @hookimpl
    def place_mines(request):
        if request.spec.mines == 1:
            Path(__file__).with_name(f"{os.getpid()}.pid").touch()
            while len(list(Path(__file__).parent.glob("*.pid"))) < request.spec.width - 7:
                time.sleep(0.01)  # One worker must not do it all before the others have started.
        if request.spec.mines == 2 and request.rng.random() < 0.1:
            raise FussyError("no", "not this one")
        if request.spec.mines == 3:
            os._exit(1)
        if request.spec.mines == 4:
            os.write(2, b"stuck\\n")
            time.sleep(60)
        return [(x, 8) for x in range(request.spec.mines)]
"""
COMMANDS = ["generate --count", "arena --bot least_risk --games"]
ON_THREE_CORES = (
    "import loky, sys; loky.cpu_count = lambda: 3; "
    "from minesweeper_core.cli import console; sys.exit(console())"
)
SIGNAL_AFTER_EACH_START = """
import os
from loky.backend.process import LokyProcess
start = LokyProcess.start
LokyProcess.start = lambda process: (start(process), os.killpg(0, {number}))
"""


@pytest.fixture(autouse=True)
def site(install, monkeypatch):
    monkeypatch.setattr(loky, "cpu_count", lambda: 3)
    return install("odd", POLICY).parent


def start(site, flags, prelude=""):
    return subprocess.Popen(
        [sys.executable, "-c", prelude + ON_THREE_CORES, *flags.split()],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        cwd=site,
        start_new_session=True,
    )


@pytest.mark.parametrize(
    ("command", "jobs", "workers"), [(COMMANDS[1], 2, 2), (COMMANDS[0], 0, 3), (COMMANDS[0], 9, 3)]
)
def test_the_work_is_done_in_other_processes(run, site, command, jobs, workers):
    flags = "--policy", "odd", "--mines", 1, "--width", 7 + workers, "--jobs", jobs
    assert run(*command.split(), 9, *flags).status == 0
    assert len({int(file.stem) for file in site.glob("*.pid")} - {os.getpid()}) == workers
    assert multiprocessing.active_children() == []


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize(
    ("flags", "status"),
    [("--policy symmetric+no-guess", 0), ("--policy odd --mines 2", 2)],
)
def test_jobs_change_no_output_and_no_error(run, command, flags, status):
    arguments = [*command.split(), 40, "--seed", 1, *flags.split()]
    alone = run(*arguments)
    assert alone.status == status
    assert run(*arguments, "--jobs", 2) == alone


def test_a_bot_need_not_pickle(run, site):
    (site / "unpicklable.py").write_text("play = lambda view: []")
    arguments = "arena", "--bot", "unpicklable:play", "--bot", "least_risk", "--games", 4
    assert run(*arguments, "--jobs", 2) == run(*arguments)


POOLED_BOT = """
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import cache
from multiprocessing import get_context
from minesweeper_core.bots import least_risk

# As in JAX, a thread starts at import. A forked process would wait for it for ever.
threads = ThreadPoolExecutor(1)
threads.submit(int).result()
pool = ProcessPoolExecutor(1)

def think(view):
    return least_risk(view)

@cache
def spawn_once():
    with ProcessPoolExecutor(1, get_context("spawn")) as spawned:
        spawned.submit(int).result()

def play(view):
    spawn_once()
    return threads.submit(lambda: pool.submit(think, view).result()).result()
"""


def test_a_bot_may_have_threads_and_processes_of_its_own(run, site):
    (site / "pooled.py").write_text(POOLED_BOT)
    [expected] = json.loads(run("arena", "--bot", "least_risk", "--games", 6, "--json").out)["bots"]
    with start(site, "arena --bot pooled:play --games 6 --json --jobs 2") as process:
        out, err = process.communicate(timeout=60)
    assert (json.loads(out)["bots"], err) == ([expected | {"bot": "pooled:play"}], b"")


def test_a_policy_in_a_file_goes_to_the_workers(run, tmp_path):
    (file := tmp_path / "mine.py").write_text("from minesweeper_plugins.spread import *")
    arguments = "generate", "--policy", f"{file}+no-guess", "--seed", 1, "--count", 4, "--json"
    alone = run(*arguments)
    assert (alone.status, run(*arguments, "--jobs", 2)) == (0, alone)


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="only Linux pins a process")
def test_a_process_pinned_to_one_core_starts_no_worker(site):
    program = (
        "import os; os.sched_setaffinity(0, [min(os.sched_getaffinity(0))]); "
        "from minesweeper_core.cli import console; console()"
    )
    flags = "generate --count 9 --jobs 0 --policy odd --mines 1 --width 8"
    with subprocess.Popen([sys.executable, "-c", program, *flags.split()], cwd=site) as process:
        assert process.wait() == 0
    assert [file.stem for file in site.glob("*.pid")] == [str(process.pid)]


def test_a_worker_that_dies_is_reported(run):
    result = run("generate", "--count", 4, "--jobs", 2, "--policy", "odd", "--mines", 3)
    assert (result.status, result.out) == (1, "")
    assert "worker process died" in result.err


@pytest.mark.parametrize("jobs", [1, 2])
def test_generate_streams_and_ends_quietly_on_a_closed_pipe(site, jobs):
    with start(site, f"generate --count {10**12} --jobs {jobs}") as process:
        assert process.stdout.readline() == b"# start 4,4\n"
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize(
    ("send", "number", "status"),
    [
        (os.kill, signal.SIGTERM, 143),
        (os.kill, signal.SIGKILL, -9),
        (os.killpg, signal.SIGINT, 130),
    ],
)
def test_busy_workers_end_with_the_command(site, send, number, status):
    with start(site, "generate --count 9 --jobs 2 --policy odd --mines 4") as process:
        assert process.stderr.read(12) == b"stuck\n" * 2
        send(process.pid, number)
        # The pipes stay open for as long as any worker lives.
        assert (*process.communicate(timeout=20), process.returncode) == (b"", b"", status)


@pytest.mark.parametrize(("number", "status"), [(signal.SIGTERM, 143), (signal.SIGINT, 130)])
def test_a_signal_while_the_workers_start_ends_the_command(site, number, status):
    prelude = SIGNAL_AFTER_EACH_START.format(number=int(number))
    with start(site, "generate --count 9 --jobs 2", prelude) as process:
        assert (*process.communicate(timeout=20), process.returncode) == (b"", b"", status)
