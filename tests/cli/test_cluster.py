"""`--scheduler`, on a real Dask cluster that listens only on the loopback address."""

import json
import os
import pickle
import re
import socket
import subprocess
import sys
import threading

import pytest

from minesweeper_core.bots import evaluate, least_risk
from minesweeper_core.series import cluster as cluster_module

BOT = """
import os, signal
from contextlib import suppress
from pathlib import Path
from minesweeper_core.bots import least_risk

games = 0

def play(view):
    global games
    games += min(bytes(view)) == 9
    # Each of the eight threads counts its own games, and one of them must get this far.
    if games == 4 and os.getpid() != {parent}:
        with suppress(FileExistsError):
            Path({marker!r}).touch(exist_ok=False)
            os.kill(os.getpid(), signal.SIGKILL)
    return least_risk(view)
"""


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    import dask
    from distributed import LocalCluster

    # From a fork server, the workers share one import of Dask.
    settings = {
        "distributed.worker.multiprocessing-method": "forkserver",
        "distributed.comm.timeouts.connect": "5s",  # How long the dead one may be waited for.
    }
    with (
        dask.config.set(settings),
        LocalCluster(
            n_workers=2,
            threads_per_worker=4,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
            local_directory=tmp_path_factory.mktemp("dask"),
        ) as cluster,
    ):
        yield cluster


# On its first turn it waits for the other run's bot, so the runs are sure to overlap.
RIVAL = """
import time
from pathlib import Path
from helper import think

def play(view):
    Path({own!r}).touch()
    while not Path({other!r}).exists():
        time.sleep(0.01)
    return think(view)
"""


def test_two_overlapping_runs_each_keep_their_own_mybot(cluster, tmp_path):
    answers, processes = {"good": "bots.least_risk(view)", "idle": "[]"}, []
    command = sys.executable, "-m", "minesweeper_core", "arena", "--bot", "mybot:play", "--json"
    for (own, answer), other in zip(answers.items(), reversed(answers), strict=True):
        (tmp_path / own).mkdir()
        marks = {"own": str(tmp_path / own / "up"), "other": str(tmp_path / other / "up")}
        (tmp_path / own / "mybot.py").write_text(RIVAL.format(**marks))
        helper = f"from minesweeper_core import bots\nthink = lambda view: {answer}"
        (tmp_path / own / "helper.py").write_text(helper)
        flags = "--games", "3", "--scheduler", cluster.scheduler_address
        processes.append(
            subprocess.Popen([*command, *flags], cwd=tmp_path / own, stdout=subprocess.PIPE)
        )
    good, idle = (json.loads(run.communicate(timeout=90)[0])["bots"][0] for run in processes)
    assert (good["wins"], good["faults"]) == (evaluate(least_risk, 9, 9, 10, games=3).wins, 0)
    assert (idle["wins"], idle["faults"]) == (0, 3)


def test_a_bot_is_sent_once_and_each_thread_has_its_own(cluster):
    class Heavy:
        def __init__(self):
            self.weights, self.threads = os.urandom(2**20), set()

        def __call__(self, view):
            self.threads.add(threading.get_ident())
            assert len(self.threads) == 1
            return least_risk(view)

    sent = []
    with cluster.get_client() as client:
        send = client._send_to_scheduler
        client._send_to_scheduler = lambda message: (sent.append(message), send(message))
        result = evaluate(Heavy(), 5, 5, 5, games=255, executor=client.get_executor())
    assert result == evaluate(least_risk, 5, 5, 5, games=255)
    assert 2**20 < sum(len(pickle.dumps(message)) for message in sent) < 2 * 2**20


def test_a_cluster_changes_no_result_though_a_worker_is_killed(
    cluster, run, install, tmp_path, monkeypatch
):
    there = "--scheduler", cluster.scheduler_address
    for flags, status in [
        ("--policy symmetric+no-guess", 0),
        ("--policy spread -o cap=1 --width 4 --height 4 --mines 4 --click 0,0", 2),
    ]:
        arguments = "generate", "--seed", 1, "--count", 40, *flags.split()
        alone = run(*arguments)
        assert (alone.status, run(*arguments, *there)) == (status, alone)

    install("here-only", "@hookimpl\ndef place_mines(request): return []")
    lacking = run("generate", "--policy", "here-only", "--mines", 0, *there)
    assert lacking.status == 1
    assert re.search("the cluster at .* no policy called 'here-only'.* need the pack", lacking.err)

    marker = tmp_path / "killed"
    (tmp_path / "doomed.py").write_text(BOT.format(parent=os.getpid(), marker=str(marker)))
    monkeypatch.chdir(tmp_path)
    arguments = "arena", "--bot", "doomed:play", "--games", 60, "--mines", 15, "--json"
    alone = run(*arguments)
    assert not marker.exists()
    result = run(*arguments, *there)
    assert (result.status, result.out, marker.exists()) == (0, alone.out, True)


def test_a_worker_that_may_start_no_process_is_no_fault_of_the_bot(
    cluster, run, tmp_path, monkeypatch
):
    source = "from multiprocessing import Process\nplay = lambda view: Process().start()"
    (tmp_path / "parent.py").write_text(source)
    monkeypatch.chdir(tmp_path)
    result = run("arena", "--bot", "parent:play", "--scheduler", cluster.scheduler_address)
    assert (result.status, result.out) == (1, "")
    assert "a daemonic worker may not" in result.err


def test_a_bot_that_ends_its_process_ends_the_run(cluster, run, tmp_path, monkeypatch):
    (tmp_path / "quitter.py").write_text("import os\nplay = lambda view: os._exit(1)")
    monkeypatch.chdir(tmp_path)
    result = run("arena", "--bot", "quitter:play", "--scheduler", cluster.scheduler_address)
    assert (result.status, result.out) == (1, "")
    assert "workers died twice" in result.err


@pytest.fixture
def silent_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield server.getsockname()[1]


@pytest.mark.parametrize("command", ["generate", "arena"])
def test_a_scheduler_that_does_not_answer(run, monkeypatch, silent_port, command):
    monkeypatch.setattr(cluster_module, "CONNECT_SECONDS", 0.3)
    address = f"tcp://127.0.0.1:{silent_port}"
    result = run(command, "--scheduler", address)
    assert (result.status, result.out) == (1, "")
    assert result.err == f"error: no Dask scheduler answered at {address} within 0.3 seconds\n"


@pytest.mark.parametrize("address", ["", "nonsense://127.0.0.1:{}", "127.0.0.1:{}x"])
def test_a_bad_address(run, silent_port, address):
    result = run("generate", "--scheduler", address.format(silent_port))
    assert result.status == 2
    assert "takes an address such as" in result.err


def test_a_missing_extra_is_named(run, monkeypatch, silent_port):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "minesweeper-core[dask]" in run("arena", "--scheduler", f"127.0.0.1:{silent_port}").err
