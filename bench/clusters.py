"""Clustering of labelled points with one default, beside scikit-learn's spectral clustering.

Accuracy is in %, under the best matching of labels, with the number of clusters k given. "k found"
is the estimate when k is not given, or for a set of several members how often it is right.
Coterie's time is the whole command's, and the peer's is its fit alone. "ratio" is the peer's time
over Coterie's. The set named large takes minutes: name it to run it.
"""

import argparse
import json
import statistics
import tempfile
from collections import defaultdict
from pathlib import Path

import numpy as np

from bench.harness.options import choose_sets, make_parser
from bench.harness.points import Family, find_families
from bench.harness.running import (
    COTERIE,
    Measurement,
    RunError,
    coterie,
    measure,
    measure_peer,
    scores,
)
from bench.harness.table import Table, significant

COLUMNS = {
    "set": -15,
    "system": -12,
    "accuracy": 8,
    "k": 3,
    "k found": 10,
    "clarity": 7,
    "seconds": 8,
    "ratio": 6,
    "MB": 5,
    "status": -24,
}


class Trials:
    """Runs the systems on one member of a set after another, and keeps their figures."""

    def __init__(self, options: argparse.Namespace, folder: Path, repeat: bool) -> None:
        self.options, self.repeat = options, repeat
        self.points, self.truth = folder / "points.npy", folder / "truth.txt"
        self.found = folder / "found"
        self.runs: dict[str, list[tuple[Measurement, float]]] = defaultdict(list)
        self.statuses: set[str] = set()
        self.estimates: list[tuple[int, int, float]] = []  # true k, its estimate, the clarity

    def command(self, *arguments: str | Path) -> list[str | Path]:
        return ["cluster", self.points, "--format", "json", *arguments, *self.options.flags]

    def score(self, system: str, run: Measurement) -> None:
        score = scores(self.found, self.truth)
        self.runs[system].append((run, 100 * score["accuracy"]))

    def run_coterie(self, clusters: int) -> None:
        command = [COTERIE, *self.command("-k", str(clusters), "-o", self.found)]
        self.score("coterie", measure(command, self.options.timeout, self.repeat))
        result = json.loads(self.found.read_text(encoding="utf-8"))
        self.statuses.add(result["status"])
        if "sampling_loss" in result:
            self.statuses.add(f"loss {100 * result['sampling_loss']:.1f}%")

    def estimate(self, clusters: int) -> None:
        result = json.loads(coterie(*self.command()))
        self.estimates.append((clusters, result["clusters"], result["estimate"]["clarity"]))

    def run_peer(self, clusters: int) -> None:
        arguments: list[str | Path] = [self.points, str(clusters), self.found]
        self.score("scikit-learn", measure_peer("knn_spectral", arguments, self.options.timeout)[0])

    def seconds(self, system: str) -> float:
        return statistics.mean(run.seconds for run, _ in self.runs[system])

    def cells(self, system: str) -> dict[str, str]:
        return {
            "system": system,
            "accuracy": f"{statistics.mean(accuracy for _, accuracy in self.runs[system]):.2f}",
            "seconds": significant(self.seconds(system)),
            "MB": f"{max(run.megabytes for run, _ in self.runs[system]):.0f}",
        }

    def estimate_cells(self) -> dict[str, str]:
        if not self.estimates:
            return {}
        true, found, clarity = np.array(self.estimates).T
        return {
            "k": ",".join(f"{k:.0f}" for k in np.unique(true)),
            "k found": f"{sum(true == found)} of {len(true)}" if len(true) > 1 else f"{found[0]:g}",
            "clarity": f"{clarity.mean():.2f}",
        }


def run_set(name: str, family: Family, trials: Trials, table: Table) -> None:
    failure = ""
    for make in family:
        data = make()
        np.save(trials.points, data.points)
        np.savetxt(trials.truth, data.labels, fmt="%d")
        trials.run_coterie(data.clusters)
        if trials.options.estimate:
            trials.estimate(data.clusters)
        try:
            if trials.options.peers and not failure:
                trials.run_peer(data.clusters)
        except RunError as error:
            failure = str(error)
    status = ", ".join(sorted(trials.statuses))
    table.row({"set": name, "status": status, **trials.cells("coterie"), **trials.estimate_cells()})
    if failure:
        table.row({"system": "scikit-learn", "status": failure})
    elif trials.options.peers:
        ratio = trials.seconds("scikit-learn") / trials.seconds("coterie")
        table.row({"ratio": significant(ratio), **trials.cells("scikit-learn")})


def main(argv: list[str]) -> None:
    parser = make_parser("clusters", __doc__, ["scikit-learn"])
    parser.add_argument(
        "--no-estimate", dest="estimate", action="store_false", help="skip the runs without -k"
    )
    options = parser.parse_args(argv)
    families = find_families(options.data)
    if not options.sets:
        del families["large"]
    names = choose_sets(families, options.sets)
    table = Table(COLUMNS)
    with tempfile.TemporaryDirectory() as folder:
        for name in names:
            trials = Trials(options, Path(folder), repeat=len(families[name]) == 1)
            run_set(name, families[name], trials, table)
