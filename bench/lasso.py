"""SASC's regressions by Coterie's group-lasso solver, beside adelie, celer and skglm.

All solve the same problems to the same relative duality gap, and are charged CPU time on one
thread. Coterie solves every point's problem, and is charged for the whole command. A peer solves a
sample. "ratio" is a peer's time for a problem over Coterie's, and "differs" is the largest relative
difference between their objectives, which the gap must bound.
"""

import argparse
import json
import resource
import subprocess
import tempfile
import venv
from collections.abc import Callable
from pathlib import Path

import numpy as np

from bench.harness.options import choose_sets, make_parser
from bench.harness.points import Array, Labelled, Subspaces, load
from bench.harness.running import ROOT, coterie, measure_peer
from bench.harness.table import Table, significant

PEERS = {"adelie": "1.1.52", "celer": "0.7.4", "skglm": "0.5"}
COLUMNS = {"set": -10, "gap": 7, "system": -8, "ms a problem": 12, "ratio": 7, "differs": 8}
Q = 3
FRACTION = 0.1


def install_peers() -> Path:
    """They get a Python of their own, since adelie needs NumPy 1."""
    folder = ROOT / "build" / "lasso-peers"
    if not folder.exists():
        venv.create(folder, with_pip=True)
    wanted = [f"{name}=={version}" for name, version in PEERS.items()]
    subprocess.run([folder / "bin" / "pip", "install", "-q", *wanted], check=True)
    return folder / "bin" / "python"


def regressions(points: Array) -> tuple[Array, Array]:
    """Each point's polynomial basis, n × q × p, and its target: Ψ_gᵀΨ_g = pI and ‖z‖² = p."""
    targets = (points - points.mean(axis=1, keepdims=True)) / points.std(axis=1, keepdims=True)
    powers = targets[:, :, None] ** np.arange(Q + 1)
    centred = np.linalg.qr(powers)[0][:, :, 1:]
    return np.sqrt(points.shape[1]) * centred.transpose(0, 2, 1), targets


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_set(
    name: str, data: Labelled, options: argparse.Namespace, table: Table, folder: Path
) -> bool:
    """Prints a row for each gap and system, and returns whether the objectives agree."""
    points, problems = folder / "points.npy", folder / "problems.npz"
    groups, targets = regressions(data.points.astype(np.float64))
    rows = np.random.default_rng(0).choice(len(targets), options.sample, replace=False)
    np.save(points, data.points)
    np.savez(problems, groups=groups, targets=targets, rows=rows, fraction=FRACTION)
    model = f"-k {data.clusters} --model additive -q {Q} --lambda-fraction {FRACTION} --threads 1"
    agree = True
    for gap in options.gaps.split(","):
        start = children_seconds()
        text = coterie("cluster", points, *model.split(), "--gap", gap, "--format", "json")
        ours = (children_seconds() - start) / len(targets)
        result = json.loads(text)
        agree &= result["gap"] <= float(gap)
        cells = {"set": name, "gap": gap, "system": "coterie"}
        table.row({**cells, "ms a problem": significant(1000 * ours)})
        for peer in options.peers:
            run, report = measure_peer(
                "group_lasso", [peer, problems, gap], options.timeout, options.peer_python
            )
            differs = np.abs(np.array(result["objectives"])[rows] / report["objectives"] - 1).max()
            agree &= differs <= float(gap) / (1 - float(gap))
            cells = {"system": peer, "ms a problem": significant(1000 * run.seconds)}
            table.row(
                {**cells, "ratio": significant(run.seconds / ours), "differs": f"{differs:.1e}"}
            )
    return agree


def main(argv: list[str]) -> None:
    parser = make_parser("lasso", __doc__, PEERS)
    add = parser.add_argument
    add("--gaps", default="1e-2,1e-4", metavar="A,B", help="default: 1e-2,1e-4")
    add("--sample", type=int, default=10, metavar="N", help="problems for each peer (default: 10)")
    add("--peer-python", metavar="PATH", help="a Python that has the peers (default: one is made)")
    options = parser.parse_args(argv)
    options.peer_python = options.peer_python or (install_peers() if options.peers else None)
    folder = options.data / "points"
    sets: dict[str, Callable[[], Labelled]] = {
        "synthetic": lambda: Subspaces(strength=3).draw(0),
        "usps_test": lambda: load(folder / "usps_test.npy"),
        "yaleb-ten": lambda: load(folder / "yaleb.npy").classes(10, seed=0),
    }
    table = Table(COLUMNS)
    with tempfile.TemporaryDirectory() as scratch:
        names = choose_sets(sets, options.sets)
        agreed = [run_set(name, sets[name](), options, table, Path(scratch)) for name in names]
    if not all(agreed):
        raise SystemExit("the objectives differ by more than the gap")
