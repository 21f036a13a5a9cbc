"""Recovery from spoiled counts, and what each mode costs beside the exact one.

"× exact" is the command's time over that of the default on the same groups' clean counts, and
"ratio" is graph-tool's time over Coterie's. The small planted sets show the least and the mean
Jaccard index × 100 of several seeds.
"""

import random
import statistics
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from bench.harness import planted
from bench.harness.options import choose_sets, make_parser
from bench.harness.running import COTERIE, RunError, coterie, jaccard, measure, measure_peer
from bench.harness.table import Table, significant

COLUMNS = {
    "set": -22,
    "system": -14,
    "Jaccard": 7,
    "least": 6,
    "seconds": 8,
    "× exact": 7,
    "ratio": 6,
}
SEEDS = 10
UNWEIGHTED = ["crime", "directors", "hosts", "foursquare", "dblp"]


@dataclass(frozen=True)
class Problem:
    groups: Callable[[random.Random], planted.Groups]
    spoil: (
        Callable[[random.Random, planted.Counts], planted.Counts] | None
    )  # None drops the weights
    modes: list[str]
    seeds: int = 1


def repeated(times: int) -> Callable[[random.Random], planted.Groups]:
    """Groups of 3 to 7 with weights of 1 to 3: 200 among 600 members, or many times that."""
    return lambda rng: [
        group
        for group in planted.uniform_groups(rng, 200 * times, range(3, 8), 600 * times)
        for _ in range(rng.randint(1, 3))
    ]


def large(times: int) -> Callable[[random.Random], planted.Groups]:
    """Groups of 5 to 9: 200 among 1,500 members, or many times that."""
    return lambda rng: planted.uniform_groups(rng, 200 * times, range(5, 10), 1500 * times)


def find_problems(data: Path) -> dict[str, Problem]:
    def real(name: str) -> Callable[[random.Random], planted.Groups]:
        return lambda _: planted.read_groups(data / "groups" / f"{name}.test.txt")

    return {
        "noise": Problem(repeated(1), planted.noisy, ["--noise 0.3", "--noise auto"], SEEDS),
        "noise-large": Problem(repeated(330), planted.noisy, ["--noise 0.3", "--noise auto"]),
        "noise-dblp": Problem(real("dblp"), planted.noisy, ["--noise 0.3"]),
        "missing": Problem(large(1), planted.incomplete, ["--missing"], SEEDS),
        "missing-large": Problem(large(165), planted.incomplete, ["--missing"]),
        "missing-dblp": Problem(real("dblp"), planted.incomplete, ["--missing"]),
        **{f"unweighted-{name}": Problem(real(name), None, [""]) for name in UNWEIGHTED},
    }


def main(argv: list[str]) -> None:
    options = make_parser("modes", __doc__, ["graph-tool"]).parse_args(argv)
    problems = find_problems(options.data)
    table = Table(COLUMNS)
    with tempfile.TemporaryDirectory() as folder:
        truth, clean, spoiled, found = (Path(folder) / name for name in ("a", "b", "c", "d.json"))

        def prepare(problem: Problem, seed: int) -> None:
            rng = random.Random(seed)
            groups = problem.groups(rng)
            counts = planted.project(groups)
            planted.write_groups(truth, groups)
            planted.write_counts(clean, counts)
            if problem.spoil:
                planted.write_counts(spoiled, problem.spoil(rng, counts))
            else:
                planted.write_groups(spoiled, [list(pair) for pair in counts])

        for name in choose_sets(problems, options.sets):
            problem = problems[name]
            scores: dict[str, list[float]] = {mode: [] for mode in problem.modes}
            for seed in range(problem.seeds):
                prepare(problem, seed)
                for mode in problem.modes:
                    coterie("groups", spoiled, "-o", found, *mode.split(), *options.flags)
                    scores[mode].append(jaccard(found, truth))
            command: list[str | Path] = [COTERIE, "groups", "-o", found, *options.flags]
            exact = measure([*command, clean], options.timeout)
            for mode, values in scores.items():
                ours = measure([*command, spoiled, *mode.split()], options.timeout)
                table.row(
                    {
                        "set": name,
                        "system": mode or "coterie",
                        "Jaccard": f"{statistics.mean(values):.2f}",
                        "least": f"{min(values):.2f}" if len(values) > 1 else "",
                        "seconds": significant(ours.seconds),
                        "× exact": significant(ours.seconds / exact.seconds),
                    }
                )
            if problem.spoil or not options.peers:
                continue
            try:
                peer, _ = measure_peer(
                    "bayesian_mdl", [spoiled, clean], options.timeout, options.graph_tool_python
                )
                cells = {
                    "Jaccard": f"{jaccard(clean, truth):.2f}",
                    "seconds": significant(peer.seconds),
                    "ratio": significant(peer.seconds / ours.seconds),
                }
            except RunError as error:
                cells = {"Jaccard": str(error)}
            table.row({"system": "graph-tool", **cells})
