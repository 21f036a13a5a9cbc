"""How time and memory grow with the input, and what a second thread gives.

The coauthorship networks are simulated and connected; see harness/planted.py. "hub" adds one member
to 30,000 groups, and "crowd" has a group of 1,000 that 300 small ones overlap.
"""

import json
import random
import tempfile
from collections.abc import Callable
from pathlib import Path

from bench.harness import planted
from bench.harness.options import choose_sets, make_parser
from bench.harness.running import COTERIE, jaccard, measure
from bench.harness.table import Table, significant

COLUMNS = {
    "set": -12,
    "pairs": 10,
    "Jaccard": 7,
    "gap %": 7,
    "seconds": 8,
    "MB": 5,
    "one thread": 10,
}


def hub(rng: random.Random) -> planted.Groups:
    return [
        [*group, 300_000] for group in planted.uniform_groups(rng, 30_000, range(2, 7), 300_000)
    ]


def crowd(rng: random.Random) -> planted.Groups:
    return [list(range(1000)), *planted.uniform_groups(rng, 300, range(2, 7), 3000)]


SETS: dict[str, Callable[[random.Random], planted.Groups]] = {
    "authors-1e5": lambda rng: planted.coauthorship(rng, 100_000),
    "authors-1e6": lambda rng: planted.coauthorship(rng, 1_000_000),
    "authors-1e7": lambda rng: planted.coauthorship(rng, 10_000_000),
    "hub": hub,
    "crowd": crowd,
}


def main(argv: list[str]) -> None:
    options = make_parser("scale", __doc__).parse_args(argv)
    table = Table(COLUMNS)
    with tempfile.TemporaryDirectory() as folder:
        truth, counts, found = (Path(folder) / name for name in ("a", "b", "c.json"))
        for name in choose_sets(SETS, options.sets):
            groups = SETS[name](random.Random(1))
            planted.write_groups(truth, groups)
            pairs = planted.project(groups)
            planted.write_counts(counts, pairs)
            command: list[str | Path] = [COTERIE, "groups", counts, "-o", found, *options.flags]
            alone = measure([*command, "--threads", "1"], options.timeout)
            run = measure(command, options.timeout)
            table.row(
                {
                    "set": name,
                    "pairs": f"{len(pairs):,}",
                    "Jaccard": f"{jaccard(found, truth):.2f}",
                    "gap %": significant(100 * json.loads(found.read_bytes())["gap"]),
                    "seconds": significant(run.seconds),
                    "MB": f"{run.megabytes:.0f}",
                    "one thread": f"{alone.seconds / run.seconds:.2f}×",
                }
            )
