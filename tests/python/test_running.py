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


def test_only_numpy_is_imported():
    code = "import sys, coterie; coterie.groups([(1, 2)]); print(*sys.modules)"
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    loaded = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    assert not {"matplotlib", "networkx", "pandas", "scipy", "sklearn"} & set(loaded.split())
