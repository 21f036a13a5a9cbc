"""Carries the library's opaque tasks to an executor, and their results back."""

import tempfile
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import lru_cache
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any
from uuid import uuid4

from coterie import _core
from coterie._rows import is_a

_WAIT_SECONDS = 0.05


class _Shared:
    """Shared data, which each process opens once."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._worker: _core.Worker | None = None
        self._lock = threading.Lock()

    def __reduce__(self) -> tuple[object, ...]:
        return _Shared, (self._data,)

    def run(self, task: bytes, threads: int) -> bytes:
        with self._lock:
            self._worker = self._worker or _core.Worker(self._data)
        return self._worker.run(task, threads)


@lru_cache(maxsize=2)  # the regressions of one run take turns
def _load(path: Path) -> _Shared:
    return _Shared(path.read_bytes())


def coterie_task(shared: _Shared | Path, task: bytes, threads: int) -> bytes | None:
    """Runs on a worker. None means that it cannot see the caller's files."""
    try:
        opened = _load(shared) if isinstance(shared, Path) else shared
    except OSError:
        return None
    return opened.run(task, threads)


class _Carrier:
    """Submits tasks with their shared data, which threads need no copy of."""

    def __init__(self, executor: Any) -> None:
        self._executor = executor

    def share(self, data: bytes) -> Any:
        return _Shared(data)

    def submit(self, shared: Any, task: bytes, threads: int) -> Any:
        return self._executor.submit(coterie_task, shared, task, threads)

    def close(self) -> None:
        pass


class _FileCarrier(_Carrier):
    """A pool cannot address each of its workers, so they read shared data from a file."""

    def __init__(self, executor: Executor) -> None:
        super().__init__(executor)
        self._folder = tempfile.TemporaryDirectory(prefix="coterie-")

    def share(self, data: bytes) -> Path:
        path = Path(self._folder.name, uuid4().hex)
        path.write_bytes(data)
        return path

    def close(self) -> None:
        self._folder.cleanup()


class _DaskCarrier(_Carrier):
    """Shared data is a task's result, which unlike scattered data outlives any worker."""

    def share(self, data: bytes) -> Any:
        return self._submit(_Shared, data)

    def submit(self, shared: Any, task: bytes, threads: int) -> Any:
        return self._submit(coterie_task, shared, task, threads)

    def _submit(self, *call: Any) -> Any:
        import dask.config

        with dask.config.set({"distributed.admin.large-graph-warning-threshold": "1 TB"}):
            return self._executor.submit(*call, pure=False)


def _carrier_for(executor: Any) -> _Carrier:
    if is_a(executor, "distributed", "Client"):
        return _DaskCarrier(executor)
    if not isinstance(executor, Executor):
        raise TypeError(f"executor must be an Executor or a Dask client, not {executor!r}")
    return (_Carrier if isinstance(executor, ThreadPoolExecutor) else _FileCarrier)(executor)


class _Spreader:
    """One run's use of an executor. The solver may call it from several threads at once."""

    def __init__(self, executor: Any, threads: int) -> None:
        self._carrier = _carrier_for(executor)
        self._threads = threads or 1
        self._shared: dict[int, Any] = {}
        self._lock = threading.Lock()

    def close(self) -> None:
        self._shared.clear()
        self._carrier.close()

    def __call__(self, tasks: _core.Tasks) -> None:
        waiting: dict[int, Any] = {}
        done: SimpleQueue[int] = SimpleQueue()

        def submit(index: int) -> None:
            task = tasks.task(index)
            with self._lock:
                if tasks.key not in self._shared:
                    self._shared[tasks.key] = self._carrier.share(tasks.shared())
                future = self._carrier.submit(self._shared[tasks.key], task, self._threads)
            waiting[index] = future
            future.add_done_callback(lambda _: done.put(index))

        try:
            for index in range(tasks.count):
                if not tasks.stopped():
                    submit(index)
            while waiting and not tasks.stopped():
                try:
                    index = done.get(timeout=_WAIT_SECONDS)
                except Empty:
                    continue
                if (result := waiting.pop(index).result()) is not None:
                    tasks.finish(index, result)
                    continue
                with self._lock:  # from now on, the data goes with each task
                    if isinstance(self._shared[tasks.key], Path):
                        self._shared[tasks.key] = _Shared(tasks.shared())
                submit(index)
        finally:
            for future in waiting.values():
                future.cancel()


@contextmanager
def spreading(settings: _core.RunOptions, executor: Any) -> Iterator[None]:
    """While this lasts, runs with these settings use the executor, if there is one."""
    if executor is None:
        yield
        return
    with closing(_Spreader(executor, settings.threads)) as spreader:
        settings.spread_by(spreader)
        yield
