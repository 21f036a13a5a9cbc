"""What a run on an executor costs its caller, its workers and the network.

Tasks run on one worker process, so that the caller's CPU time is apart from theirs. "longest" is
the longest task. With the caller's time, it bounds what any number of workers can gain.
"""

import multiprocessing
import time
from collections.abc import Callable
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import coterie
from bench.harness.options import choose_sets, make_parser
from bench.harness.table import Table, significant

COLUMNS = {
    "set": -14,
    "size": 9,
    "tasks": 6,
    "caller s": 8,
    "workers s": 9,
    "longest s": 9,
    "MB sent": 8,
    "MB back": 8,
}


def timed(function: Callable[..., bytes], *arguments: Any) -> tuple[float, bytes]:
    start = time.process_time()
    result = function(*arguments)
    return time.process_time() - start, result


class Meter(Executor):
    def __init__(self, pool: Executor) -> None:
        self.pool = pool
        self.seconds: list[float] = []
        self.shared: dict[Path, int] = {}
        self.sent = self.received = 0

    def submit(self, function: Callable[..., Any], /, *arguments: Any, **_: Any) -> Future[Any]:
        shared, task = arguments[:2]
        self.shared[shared] = shared.stat().st_size
        self.sent += len(task)
        seconds, result = self.pool.submit(timed, function, *arguments).result()
        self.seconds.append(seconds)
        self.received += len(result)
        future: Future[Any] = Future()
        future.set_result(result)
        return future


def dblp(data: Path) -> tuple[int, Callable[..., object]]:
    counts = coterie.project(data / "groups" / "dblp.test.txt")
    return len(counts), partial(coterie.groups, counts)


def subspaces(size: int, data: Path) -> tuple[int, Callable[..., object]]:
    """Ten subspaces of dimension 6 in 100 dimensions, with a tenth as much noise as signal."""
    random = np.random.default_rng(0)
    parts = [random.normal(size=(size // 10, 6)) @ random.normal(size=(6, 100)) for _ in range(10)]
    points = np.vstack(parts) + 0.25 * random.normal(size=(size, 100))
    return size, partial(coterie.cluster, points.astype(np.float32), 10)


def main(argv: list[str]) -> None:
    options = make_parser("spread", __doc__).parse_args(argv)
    sets: dict[str, Callable[[Path], tuple[int, Callable[..., object]]]] = {
        "dblp": dblp,
        "points-12000": partial(subspaces, 12_000),
        "points-40000": partial(subspaces, 40_000),
    }
    table = Table(COLUMNS)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        for name in choose_sets(sets, options.sets):
            size, solve = sets[name](options.data)
            meter = Meter(pool)
            start = time.process_time()
            solve(executor=meter, threads=1, progress=False)
            figures = {
                "caller s": time.process_time() - start,
                "workers s": sum(meter.seconds),
                "longest s": max(meter.seconds),
                "MB sent": (meter.sent + sum(meter.shared.values())) / 1e6,
                "MB back": meter.received / 1e6,
            }
            cells = {column: significant(value) for column, value in figures.items()}
            table.row({"set": name, "size": str(size), "tasks": str(len(meter.seconds)), **cells})
