"""Progress, Ctrl-C and what is imported."""

import os
import signal
import subprocess
import sys
import threading
from functools import partial

import networkx as nx
import pytest

import coterie

HARD = coterie.read_counts(nx.complete_multipartite_graph(*[3] * 20))


def test_ctrl_c_raises_with_the_best_answer_and_the_next_call_works(request):
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)  # background jobs ignore it
    ctrl_c = threading.Timer(0.01, os.kill, [os.getpid(), signal.SIGINT])
    request.addfinalizer(partial(signal.signal, signal.SIGINT, previous))
    with pytest.raises(KeyboardInterrupt) as caught:
        coterie.groups(HARD, partition=True, progress=lambda _: ctrl_c.ident or ctrl_c.start())
    assert caught.value.result.status == "interrupted"
    assert coterie.project(caught.value.result).to_dict().keys() == HARD.to_dict().keys()
    assert coterie.groups([("a", "b", 1)]).status == "optimal"


def test_a_progress_function_can_stop_the_run():
    seen = []
    result = coterie.groups(
        HARD, partition=True, progress=lambda p: seen.append(p) or len(seen) < 2
    )
    assert result.status == "interrupted"
    assert 0 < seen[0].seconds < seen[1].seconds


def test_an_error_in_a_progress_function_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        coterie.groups(HARD, partition=True, progress=lambda _: 1 / 0)


def test_progress_is_drawn_and_erased(capsys, monkeypatch):
    monkeypatch.setattr(coterie._running, "_QUIET_SECONDS", 0)
    assert (
        coterie.groups(HARD, partition=True, progress=True, time_limit=0.2).status == "time_limit"
    )
    *_, drawn, erased, end = capsys.readouterr().err.split("\r")
    assert drawn.startswith("[")
    assert (erased, end) == (" " * len(drawn), "")


def output_of(code):
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    return subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)


@pytest.mark.skipif(sys.platform != "linux", reason="threads are counted in /proc")
def test_one_thread_holds_for_reading_and_writing(tmp_path):
    """The library's other threads start when first needed, and then stay."""
    code = f"""if True:
        import os, coterie
        os.chdir({str(tmp_path)!r})
        before = len(os.listdir("/proc/self/task"))
        coterie.project([(i, -i) for i in range(1, 40_000)], threads=1).write("counts.txt")
        coterie.groups("counts.txt", threads=1).write("found.txt")
        coterie.score("found.txt", "found.txt", threads=1)
        print(len(os.listdir("/proc/self/task")) - before)
        coterie.read_counts("counts.txt")
        print(len(os.listdir("/proc/self/task")) - before)"""
    limited, unlimited = map(int, output_of(code).split())
    assert limited == 0
    assert unlimited > 0 or len(os.sched_getaffinity(0)) == 1


def test_only_numpy_is_imported():
    code = "import sys, coterie; coterie.groups([(1, 2)]); print(*sys.modules)"
    assert not {"matplotlib", "networkx", "pandas", "scipy", "sklearn"} & set(
        output_of(code).split()
    )
