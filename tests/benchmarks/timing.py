"""CPU time, peak memory, and tables."""

import gc
import resource
import sys
import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import mean


def cpu(work):
    """The CPU seconds of one call. Its result is freed after the clock stops."""
    start = time.process_time()
    _result = work()
    return time.process_time() - start


def in_turns(measures, rounds):
    """Each measure's mean result. They take turns, so that a busy spell falls on all alike."""
    results = {name: [] for name in measures}
    for _ in range(rounds):
        for name, measure in measures.items():
            gc.collect()
            results[name].append(measure())
    return {name: mean(times) for name, times in results.items()}


def allocated(work):
    """The bytes that one call keeps, and the most that it holds at once."""
    tracemalloc.start()
    work()
    kept, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return kept, peak


def alone(work, *arguments):
    """The result of a call in a process that does nothing else, and that process's peak MB."""
    # A spawned process would start with the peak memory of this one.
    with ProcessPoolExecutor(1, get_context("forkserver")) as fresh:
        result = fresh.submit(work, *arguments).result()
        usage = fresh.submit(resource.getrusage, resource.RUSAGE_SELF).result()
    return result, megabytes(usage.ru_maxrss)


def megabytes(maxrss):
    return maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def heading(*titles):
    row(*titles)
    print("|---" * len(titles) + "|")


def row(*values):
    print("| " + " | ".join(map(str, values)) + " |", flush=True)


def ms(seconds):
    value = seconds * 1e3
    return f"{value:,.0f}" if value >= 100 else f"{value:#.3g}"
