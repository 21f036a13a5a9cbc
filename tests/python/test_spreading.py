"""Any executor gives exactly the local answer."""

import contextlib
import multiprocessing
import os
import signal
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from distributed import Client, LocalCluster

import coterie
from coterie import _core


def tangles(count):
    """Many independent pieces of overlapping groups, which share some members."""
    random = np.random.default_rng(0)
    return [
        (8 * piece + random.choice(9, random.integers(2, 6), replace=False)).tolist()
        for piece in range(count)
        for _ in range(3)
    ]


GROUPS = tangles(2200)
COUNTS = coterie.project(GROUPS)
_random = np.random.default_rng(0)
POINTS = np.vstack(
    [_random.normal(size=(1900, 5)) @ _random.normal(size=(5, 30)) for _ in range(3)]
)


def found_groups(**options):
    result = coterie.groups(COUNTS, seed=5, **options)
    return result.to_hif()


def found_clusters(**options):
    result = coterie.cluster(POINTS, 3, landmarks=600, **options)
    arrays = result.labels, result.objectives, result.embedding, result.affinity.data
    return result.status, result.gap, [array.tobytes() for array in arrays]


@pytest.fixture(scope="module")
def local():
    return {job: job() for job in (found_groups, found_clusters)}


class Inline(Executor):
    """Runs each task at once, and keeps the shared data that came with it."""

    def __init__(self, sees_files=True):
        self.sees_files = sees_files
        self.shared = []

    def submit(self, function, shared, *arguments):
        self.shared.append(shared)
        if isinstance(shared, Path) and not self.sees_files:
            shared = shared.with_suffix(".absent")
        future = Future()
        future.set_result(function(shared, *arguments))
        return future


@pytest.mark.parametrize(("job", "most_shared"), [(found_groups, 1), (found_clusters, 2)])
def test_shared_data_is_written_once_and_then_removed(local, job, most_shared):
    executor = Inline()
    assert job(executor=executor) == local[job]
    assert len(set(executor.shared)) <= most_shared < len(executor.shared)
    assert not any(path.exists() for path in executor.shared)


def test_workers_without_the_callers_files(local):
    assert found_groups(executor=Inline(sees_files=False)) == local[found_groups]


def test_a_tree_gets_each_piece_its_own_answer():
    executor = Inline()
    spread, alone = (coterie.tree(COUNTS, 5000, executor=each) for each in (executor, None))
    assert executor.shared
    assert [n.result.to_hif() for n in spread.nodes] == [n.result.to_hif() for n in alone.nodes]


def test_a_pool_of_processes(local):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert found_groups(executor=pool) == local[found_groups]


def test_options_and_noise_levels_reach_the_workers():
    options = {"sizes": [2, 3], "min_confidence": 0.3, "method": "matching"}
    with ThreadPoolExecutor(2) as pool:
        spread = coterie.noise_path(COUNTS, [1, 0.5], executor=pool, **options)
    here = coterie.noise_path(COUNTS, [1, 0.5], **options)
    assert [result.to_hif() for result in spread] == [result.to_hif() for result in here]


def test_a_stop_cancels_the_tasks_and_still_explains_the_counts():
    class Stuck(Executor):
        def submit(self, *_):
            futures.append(Future())
            return futures[-1]

    futures = []
    result = coterie.groups(COUNTS, executor=Stuck(), progress=lambda _: not futures)
    assert result.status == "interrupted"
    assert coterie.project(result).to_dict() == COUNTS.to_dict()
    assert all(future.cancelled() for future in futures)


def test_a_workers_error_reaches_the_caller(monkeypatch):
    worker = _core.Worker
    monkeypatch.setattr(_core, "Worker", lambda shared: worker(b"coterie 0.0.0" + shared))
    with pytest.raises(coterie.InputError, match="another version"):
        found_groups(executor=Inline())


def test_dask_with_a_worker_killed_midway(local, tmp_path):
    def doom():
        """The worker that is the second to finish a task dies before it can hand in the result."""
        run = coterie._spreading._Shared.run
        if run.__name__ != "run":
            return

        def run_and_count(*arguments):
            result = run(*arguments)
            for turn in "first", "killed":
                with contextlib.suppress(FileExistsError):
                    (tmp_path / turn).touch(exist_ok=False)
                    return result if turn == "first" else os.kill(os.getpid(), signal.SIGKILL)
            return result

        coterie._spreading._Shared.run = run_and_count

    settings = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **settings) as cluster, Client(cluster) as client:
        for job, expected in local.items():
            client.wait_for_workers(2)  # the dead one is replaced
            client.run(doom)
            assert job(executor=client) == expected
            (tmp_path / "killed").unlink()
            (tmp_path / "first").unlink()
