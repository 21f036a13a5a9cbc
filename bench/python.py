"""The Python package on data in memory, beside the command on the same data in a file.

The command's time includes reading and writing. Python's includes converting the data and making
the list of groups. "overhead" is the time beyond the library's own call, on a tiny input.
"""

import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import igraph
import networkx
import numpy as np

import coterie
from bench.harness.options import choose_sets, make_parser
from bench.harness.running import COTERIE, measure
from bench.harness.table import Table, significant
from coterie import _core

COLUMNS = {"set": -8, "input": -10, "seconds": 8, "ratio": 6, "overhead ms": 11}


def median_seconds(call: Callable[[], object], repeats: int) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def forms_of(counts: coterie.Counts) -> dict[str, Callable[[], Any]]:
    def matrix() -> Any:
        return networkx.to_scipy_sparse_array(counts.to_networkx())

    return {
        "pandas": counts.to_pandas,
        "scipy": matrix,
        "dict": counts.to_dict,
        "networkx": counts.to_networkx,
        "igraph": lambda: igraph.Graph.DataFrame(counts.to_pandas(), False, use_vids=False),
    }


def find_groups(data: Any) -> object:
    return coterie.groups(data, progress=False).groups


def compare(
    table: Table, name: str, command: list[Any], calls: dict[str, Callable[[], Any]], repeats: int
) -> None:
    """Each call makes its data, and returns what is to be timed."""
    base = statistics.median(measure(command, 600, repeat=False).seconds for _ in range(repeats))
    table.row({"set": name, "input": "command", "seconds": significant(base)})
    for form, prepare in calls.items():
        seconds = median_seconds(prepare(), repeats)
        table.row(
            {"input": form, "seconds": significant(seconds), "ratio": f"{seconds / base:.2f}"}
        )


def run_dblp(data: Path, table: Table, folder: Path, repeats: int) -> None:
    counts = coterie.project(data / "groups" / "dblp.test.txt")
    counts.write(folder / "counts.txt")
    command = [COTERIE, "groups", folder / "counts.txt", "-o", folder / "found.json"]

    def prepare(make: Callable[[], Any]) -> Callable[[], object]:
        return partial(find_groups, make())

    calls: dict[str, Any] = {
        form: partial(prepare, make) for form, make in forms_of(counts).items()
    }
    compare(table, "dblp", command, calls, repeats)


def run_yaleb(data: Path, table: Table, folder: Path, repeats: int) -> None:
    path = data / "points" / "yaleb.npy"
    points = np.load(path)
    command = [COTERIE, "cluster", path, "-k", "38", "-o", folder / "found.json"]
    calls: dict[str, Any] = {
        "numpy": lambda: partial(coterie.cluster, points, 38, progress=False),
        "estimator": lambda: partial(coterie.SubspaceClustering(38).fit, points),
    }
    compare(table, "yaleb", command, calls, repeats)


def run_tiny(data: Path, table: Table, folder: Path, repeats: int) -> None:
    def report(form: str, call: Callable[[], object], bare: Callable[[], object]) -> None:
        seconds, least = (median_seconds(each, 100 * repeats) for each in (call, bare))
        overhead = f"{1000 * (seconds - least):.2f}"
        table.row(
            {"set": "tiny", "input": form, "seconds": f"{seconds:.5f}", "overhead ms": overhead}
        )

    counts = coterie.project([[*"abc"], [*"cdef"]])
    bare = partial(_core.find_groups, counts, _core.GroupsOptions(), _core.RunOptions())
    for form, make in forms_of(counts).items():
        report(form, partial(find_groups, make()), bare)
    points = np.random.default_rng(0).normal(size=(12, 5))
    model = _core.ClusterOptions()
    model._clusters = 2
    cluster = partial(_core.find_clusters, points, model, _core.RunOptions())
    report("numpy", partial(coterie.cluster, points, 2), cluster)
    report("estimator", partial(coterie.SubspaceClustering(2).fit, points), cluster)


def main(argv: list[str]) -> None:
    parser = make_parser("python", __doc__)
    parser.add_argument("--repeats", type=int, default=3, help="runs for each median (default: 3)")
    options = parser.parse_args(argv)
    sets = {"dblp": run_dblp, "yaleb": run_yaleb, "tiny": run_tiny}
    table = Table(COLUMNS)
    with tempfile.TemporaryDirectory() as folder:
        for name in choose_sets(sets, options.sets):
            sets[name](options.data, table, Path(folder), options.repeats)
