"""Damaged, vast and deeply nested files are refused with their cause, in little memory and time."""

import gzip
import json
import os
import resource
import struct
from itertools import combinations

import numpy as np
import pytest
import scipy.io

DEEP = 100_000
MAT_HEADER = b"MATLAB 5.0".ljust(124) + b"\0\1IM"
CELL, STRUCT, DOUBLE, OBJECT, OPAQUE = 1, 2, 6, 3, 17


def run_capped(coterie, content, *options, status=2):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
        resource.setrlimit(resource.RLIMIT_CPU, (30, 30))

    (coterie.folder / "input").write_bytes(content)
    # Every thread reserves address space, so the cap would otherwise depend on the machine.
    alone = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    arguments = ["groups", "input", "--threads", 1, *options]
    return coterie(*arguments, status=status, preexec_fn=cap, env=alone)


def mat_array(kind, shape, body_size):
    """The opening of an array called x, in a file of version 5."""
    return struct.pack("<12I8s", 14, 48 + body_size, 6, 8, kind, 0, 5, 8, *shape, 1, 1, b"x")


def nested_cells():
    return MAT_HEADER + b"".join(mat_array(CELL, (1, 1), 56 * i) for i in reversed(range(DEEP)))


def short_array():
    return MAT_HEADER + 3 * (mat_array(DOUBLE, (3, 3), 16) + struct.pack("<IId", 9, 8, 1))


CASES = {
    "unpacks past": lambda: gzip.compress(b"a b 1\n" * 1_000_000) * 2000,
    "too deep": lambda: b"[" * DEEP + b"]" * DEEP,
    "ends inside a list": lambda: b"graph [ " + b"a [ " * DEEP,
    "no counts": lambda: b"<graphml><graph>%s</graph></graphml>" % (b"<a>" * DEEP + b"</a>" * DEEP),
    "limit of 100 levels": nested_cells,
    "damaged": short_array,
    "ends after 1 of": lambda: b"%%MatrixMarket matrix array real general\n900000 900000\n1\n",
    "5e+09 subsets": lambda: json.dumps([list(range(100_000))]).encode(),
    "limit of 4194304 fields": lambda: b"a," * 5_000_000,
}


@pytest.mark.parametrize("cause", CASES)
def test_refused(coterie, cause):
    assert cause in run_capped(coterie, CASES[cause]()).stderr


@pytest.mark.parametrize("kind", [CELL, STRUCT])
def test_a_matlab_shape_cannot_promise_more_than_the_file_holds(coterie, kind):
    fields = struct.pack("<HHIII8s", 5, 4, 8, 1, 8, b"A") if kind == STRUCT else b""
    content = MAT_HEADER + mat_array(kind, (25_345, 131_072), len(fields)) + fields
    assert "damaged" in run_capped(coterie, content).stderr


@pytest.mark.parametrize("kind", [OBJECT, OPAQUE])
def test_a_matlab_name_cannot_be_longer_than_the_file(coterie, kind):
    flags = struct.pack("<4I", 6, 8, kind, 0)
    shape = struct.pack("<4I", 5, 8, 1, 1) if kind == OBJECT else struct.pack("<2I", 1, 8)
    body = flags + shape + struct.pack("<2I", 1, 4_000_000_000)
    content = MAT_HEADER + struct.pack("<2I", 14, len(body)) + body
    assert "damaged" in run_capped(coterie, content).stderr


def test_running_out_of_memory_is_not_called_bad_input(coterie):
    content = b'[["a", "b"],' + b" " * (200 << 20) + b'["b", "c"]]'
    assert "out of memory" in run_capped(coterie, content, status=1).stderr


def test_file_past_the_limit_is_refused_unread(coterie, tmp_path):
    with (tmp_path / "sparse").open("wb") as file:
        file.truncate(5 << 30)
    assert "limit of 4 GiB" in coterie.error("groups", "sparse")


def test_no_changed_bit_of_a_compressed_matlab_file_changes_the_answer(coterie, tmp_path):
    path = tmp_path / "a.mat"
    matrix = np.array([[0, 2, 3.5], [0, 0, 4], [0, 0, 0]])
    scipy.io.savemat(path, {"A": matrix}, do_compression=True)
    whole = path.read_bytes()
    for at in range(len(whole) - 24, len(whole) - 5):
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :])
        assert "damaged" in coterie.error("groups", "a.mat")


def test_billions_of_maximal_cliques_get_an_answer_with_its_true_gap(coterie):
    pairs = [(a, b) for a, b in combinations(range(60), 2) if a // 3 != b // 3]
    content = "".join(f"{a} {b} 1\n" for a, b in pairs).encode()
    options = ["--method", "pursuit", "--time-limit", 1, "--format", "json"]
    result = json.loads(run_capped(coterie, content, *options, status=0).stdout)
    optimum = len(pairs) / 190**0.5  # by symmetry, cliques of 20 can cover each pair exactly once
    assert result["lower_bound"] <= optimum * (1 + 1e-9)
    assert result["objective"] >= optimum * (1 - 1e-9)
    assert result["gap"] == pytest.approx(1 - result["lower_bound"] / result["objective"])
    assert (result["status"] == "optimal") == (result["gap"] <= 1e-6)
