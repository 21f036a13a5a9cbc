"""Recovery of known groups from their pair counts, beside igraph, graph-tool and HiGHS.

Coterie's time is the whole command's, reading and writing included. "ratio" is a peer's time over
Coterie's. Scores are × 100.
"""

import argparse
import json
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

from bench.harness.options import choose_sets, make_parser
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

PEERS = {"igraph": "maximal_cliques", "graph-tool": "bayesian_mdl", "highs": "written_out"}
COLUMNS = {
    "set": -18,
    "system": -10,
    "Jaccard": 7,
    "multi": 6,
    "gap %": 8,
    "seconds": 8,
    "ratio": 7,
    "MB": 5,
    "status": -20,
}


@dataclass(frozen=True)
class Problem:
    make_counts: Callable[[], str]
    truth: Path | None = None


def multipartite_counts() -> str:
    """The complete graph of 20 parts of 3, which has 3.5 billion maximal cliques."""
    return "".join(f"{a} {b} 1\n" for a, b in combinations(range(60), 2) if a // 3 != b // 3)


def from_truth(path: Path) -> Problem:
    return Problem(lambda: coterie("project", path), truth=path)


def find_problems(data: Path, with_training: bool) -> dict[str, Problem]:
    problems = {"multipartite": Problem(multipartite_counts)}
    for path in (data / "groups").glob("*.txt"):
        if with_training or not path.stem.endswith(".train"):
            problems[path.stem.removesuffix(".test")] = from_truth(path)
    for path in (data / "graphs").glob("decaf-*.txt"):
        problems[path.stem] = Problem(path.read_text)
    return problems


def describe(run: Measurement, found: Path, truth: Path | None) -> dict[str, str]:
    cells = {"seconds": significant(run.seconds), "MB": f"{run.megabytes:.0f}"}
    if truth:
        score = scores(found, truth)
        cells["Jaccard"] = f"{100 * score['jaccard']:.2f}"
        cells["multi"] = f"{100 * score['multi_jaccard']:.2f}"
    return cells


def run_set(
    name: str, problem: Problem, options: argparse.Namespace, table: Table, folder: Path
) -> bool:
    """Prints a row for each system, and returns whether Coterie gave an answer."""
    counts, found = folder / "counts.txt", folder / "found"
    counts.write_text(problem.make_counts(), encoding="utf-8")
    try:
        ours = measure(
            [COTERIE, "groups", counts, "-o", found, "--format", "json", *options.flags],
            options.timeout,
        )
    except RunError as error:
        table.row({"set": name, "system": "coterie", "status": str(error)})
        return False
    result = json.loads(found.read_text(encoding="utf-8"))
    gap = "" if result["gap"] is None else f"{100 * result['gap']:.4f}"
    cells = describe(ours, found, problem.truth)
    table.row({"set": name, "system": "coterie", "gap %": gap, "status": result["status"], **cells})

    for peer in options.peers if problem.truth else []:
        if peer == "highs" and name not in options.highs_sets.split(","):
            continue
        python = options.graph_tool_python if peer == "graph-tool" else sys.executable
        try:
            run, report = measure_peer(PEERS[peer], [counts, found], options.timeout, python)
            cells = describe(run, found, problem.truth)
            cells |= {
                "ratio": significant(run.seconds / ours.seconds),
                "status": report.get("status", ""),
            }
        except RunError as error:
            cells = {"status": str(error)}
        table.row({"system": peer, **cells})
    return True


def main(argv: list[str]) -> None:
    parser = make_parser("groups", __doc__, PEERS)
    add = parser.add_argument
    add(
        "--highs-sets",
        default="crime",
        metavar="A,B",
        help="sets small enough to write out (default: crime)",
    )
    add("--train", action="store_true", help="include the sets named .train")
    options = parser.parse_args(argv)
    problems = find_problems(options.data, options.train)
    names = choose_sets(problems, options.sets)
    table = Table(COLUMNS)
    with tempfile.TemporaryDirectory() as folder:
        answered = [run_set(name, problems[name], options, table, Path(folder)) for name in names]
    if not all(answered):
        raise SystemExit(1)
