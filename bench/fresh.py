"""The default method beside the best trivial answer, on simulated networks that no fit has seen.

The rivals are pursuit, the pairs themselves and the maximal cliques. "behind" counts the networks
on which the default is over a point of Jaccard × 100 below the best of them, and "worst" is its
least lead. ECE is the mean of the networks' expected calibration errors.
"""

import json
import random
import tempfile
from collections.abc import Callable, Collection, Iterator
from itertools import combinations, islice
from pathlib import Path
from statistics import fmean

import igraph

from bench.harness.options import choose_sets, make_parser
from bench.harness.planted import Counts, write_counts, write_groups
from bench.harness.reliability import Reliability
from bench.harness.running import coterie
from bench.harness.simulated import FAMILIES, Groups
from bench.harness.table import Table

COLUMNS = {"family": -11, "default": 7, "best rival": 10, "behind": 6, "worst": 6, "ECE": 5}
MOST_PAIRS = 3000
MOST_CLIQUES = 100_000


def networks(
    simulate: Callable[[random.Random], Groups], weights: str
) -> Iterator[tuple[Groups, Counts]]:
    """True groups and their counts. The built-in prior's examples have numbers for seeds."""
    rng = random.Random("fresh")
    while True:
        truth = simulate(rng)
        counts: Counts = {}
        for group, times in truth.items():
            factor = rng.uniform(0.3, 3)
            weight = times * factor if weights == "real" else times
            for pair in combinations(sorted(group), 2):
                counts[pair] = counts.get(pair, 0) + weight
        if 0 < len(counts) <= MOST_PAIRS:
            yield truth, counts


def solve(path: Path, *flags: str) -> dict[frozenset[int], float]:
    """Each group's confidence."""
    groups = json.loads(coterie("groups", path, "--format", "json", *flags))["groups"]
    return {frozenset(map(int, group["members"])): group["confidence"] for group in groups}


def jaccard(found: Collection[frozenset[int]], truth: Groups) -> float:
    hits = sum(group in truth for group in found)
    return 100 * hits / (len(found) + len(truth) - hits)


def compare(truth: Groups, counts: Counts, path: Path, flags: list[str]) -> list[float]:
    """The default's score, the best rival's, and the default's calibration error."""
    found = solve(path, *flags)
    cliques = igraph.Graph(list(counts)).maximal_cliques(min=2, max_results=MOST_CLIQUES)
    rivals = solve(path, "--method", "pursuit", *flags), counts, cliques
    best = max(jaccard([frozenset(group) for group in rival], truth) for rival in rivals)
    curve = Reliability((confidence, group in truth) for group, confidence in found.items())
    return [jaccard(found, truth), best, curve.error()]


def main(argv: list[str]) -> None:
    parser = make_parser("fresh", __doc__)
    parser.add_argument("--networks", type=int, default=20, help="of each family (default: 20)")
    parser.add_argument("--weights", choices=["whole", "real", "none"], default="whole")
    options = parser.parse_args(argv)
    families = {simulate.__name__: simulate for simulate in FAMILIES}
    table = Table(COLUMNS)
    for name in choose_sets(families, options.sets):
        results = []
        for truth, counts in islice(networks(families[name], options.weights), options.networks):
            with tempfile.TemporaryDirectory() as folder:
                write = write_groups if options.weights == "none" else write_counts
                path = write(Path(folder, "counts.txt"), counts)
                results.append(compare(truth, counts, path, options.flags))
        default, best, error = map(fmean, zip(*results, strict=True))
        leads = [ours - theirs for ours, theirs, _ in results]
        table.row(
            {
                "family": name,
                "default": f"{default:.1f}",
                "best rival": f"{best:.1f}",
                "behind": str(sum(lead < -1 for lead in leads)),
                "worst": f"{min(leads):+.1f}",
                "ECE": f"{error:.3f}",
            }
        )
