"""The default method beside its rivals, its calibration, and what examples add.

Scores are Jaccard × 100, or multi-Jaccard × 100 for a set marked †. "learnt" uses a prior from the
set's .train file, "left out" one that was fitted to simulations alone, and "pairs" answers with
the pairs themselves. ECE is the expected calibration error over ten equal bins.
"""

import argparse
import json
import statistics
import tempfile
from collections import Counter
from pathlib import Path

from bench.harness.examples import fit_prior, simulations
from bench.harness.options import choose_sets, make_parser
from bench.harness.reliability import Reliability, draw
from bench.harness.running import COTERIE, RunError, coterie, measure, measure_peer, scores
from bench.harness.table import Table, significant

WEIGHED = {"enron.multi", "hschool.multi", "pschool.multi"}
COLUMNS = {
    "set": -18,
    "default": 7,
    "ECE": 5,
    "left out": 8,
    "its ECE": 7,
    "learnt": 6,
    "pursuit": 7,
    "pairs": 5,
    "cliques": 7,
    "seconds": 7,
    "pursuit's": 9,
    "learn's": 7,
    "status": -10,
}


class Trial:
    """One set, with its counts written out."""

    def __init__(self, name: str, truth: Path, options: argparse.Namespace, folder: Path) -> None:
        self.name, self.truth, self.options = name, truth, options
        self.counts, self.found = folder / "counts.txt", folder / "found"
        coterie("project", truth, "-o", self.counts)
        lines = truth.read_text(encoding="utf-8").splitlines()
        self.true_groups = {frozenset(line.split()) for line in lines}

    def solve(self, *flags: str | Path) -> str:
        """Returns the seconds that it took."""
        command = ["groups", self.counts, "-o", self.found, "--format", "json", *flags]
        run = measure([COTERIE, *command, *self.options.flags], self.options.timeout, repeat=False)
        return significant(run.seconds)

    def score(self) -> str:
        score = scores(self.found, self.truth)
        return f"{100 * score['multi_jaccard' if self.name in WEIGHED else 'jaccard']:.1f}"

    def reliability(self) -> Reliability:
        groups = json.loads(self.found.read_text(encoding="utf-8"))["groups"]
        return Reliability(
            (group["confidence"], frozenset(group["members"]) in self.true_groups)
            for group in groups
        )

    def rivals(self) -> dict[str, str]:
        cells = {"pursuit's": self.solve("--method", "pursuit"), "pursuit": self.score()}
        rows = (line.split() for line in self.counts.read_text(encoding="utf-8").splitlines())
        pairs = Counter({f"{a} {b}\n": int(count) for a, b, count in rows})
        self.found.write_text("".join(pairs.elements()), encoding="utf-8")
        cells["pairs"] = self.score()
        if "igraph" in self.options.peers:
            try:
                measure_peer("maximal_cliques", [self.counts, self.found], self.options.timeout)
                cells["cliques"] = self.score()
            except RunError:
                cells["cliques"] = "failed"
        return cells

    def learnt(self, train: Path) -> dict[str, str]:
        prior = self.found.with_name("learnt.prior")
        run = measure([COTERIE, "learn", train, "-o", prior], self.options.timeout, repeat=False)
        self.solve("--prior", prior)
        return {"learnt": self.score(), "learn's": significant(run.seconds)}


def left_out_prior(folder: Path) -> Path:
    """A prior that has seen no real data."""
    path = folder / "simulations-alone.prior"
    if not path.exists():
        path.write_text(fit_prior(simulations()), encoding="utf-8")
    return path


def main(argv: list[str]) -> None:
    parser = make_parser("confidence", __doc__, ["igraph"])
    add = parser.add_argument
    add(
        "--left-out",
        type=Path,
        metavar="FOLDER",
        help="fit the left-out prior, and keep it here",
    )
    add("--plot", type=Path, metavar="FILE.svg", help="draw the reliability plot")
    add("--alone", action="store_true", help="skip the rivals")
    options = parser.parse_args(argv)
    paths = (options.data / "groups").glob("*.txt")
    truths = {p.stem.removesuffix(".test"): p for p in paths if not p.stem.endswith(".train")}
    prior = left_out_prior(options.left_out) if options.left_out else None

    table = Table(COLUMNS)
    curves, left_out_errors = [], []
    for name in choose_sets(truths, options.sets):
        with tempfile.TemporaryDirectory() as folder:
            trial = Trial(name, truths[name], options, Path(folder))
            cells = {"set": name + " †" * (name in WEIGHED), "seconds": trial.solve()}
            curves.append(curve := trial.reliability())
            cells["status"] = json.loads(trial.found.read_text(encoding="utf-8"))["status"]
            cells |= {"default": trial.score(), "ECE": f"{curve.error():.3f}"}
            if prior:
                trial.solve("--prior", prior)
                left_out_errors.append(error := trial.reliability().error())
                cells |= {"left out": trial.score(), "its ECE": f"{error:.3f}"}
            if (train := truths[name].with_name(f"{name}.train.txt")).exists():
                cells |= trial.learnt(train)
            table.row(cells if options.alone else cells | trial.rivals())
    cells = {"set": "mean", "ECE": f"{statistics.mean(curve.error() for curve in curves):.3f}"}
    if prior:
        cells["its ECE"] = f"{statistics.mean(left_out_errors):.3f}"
    table.row(cells)
    if options.plot:
        options.plot.write_text(draw(curves), encoding="utf-8")
