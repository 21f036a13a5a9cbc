"""Every command and mode, from a file to its result, through the command, Python and C++.

The small input is Les Misérables or the example of bent subspaces. The large one is the training
half of dblp, or USPS. The table has seconds; C++ is split into reading, solving and writing.
"""

import random
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import coterie
from bench.harness import planted, running
from bench.harness.options import choose_sets, make_parser
from bench.harness.running import COTERIE, ROOT, build_program, measure
from bench.harness.table import Table, significant

COLUMNS = {
    "job": -10,
    "input": -5,
    "command": 8,
    "MB": 5,
    "Python": 8,
    "read": 8,
    "solve": 8,
    "write": 8,
}


@dataclass(frozen=True)
class Job:
    source: str
    arguments: str
    call: Callable[[Path, Path], object]


def groups_job(source: str, flags: str = "", **options: Any) -> Job:
    return Job(
        source, f"groups {flags}", lambda path, out: coterie.groups(path, **options).write(out)
    )


JOBS = {
    "auto": groups_job("counts"),
    "pursuit": groups_job("counts", "--method pursuit", method="pursuit"),
    "matching": groups_job("counts", "--method matching", method="matching"),
    "noise": groups_job("noisy", "--noise 0.3", noise=0.3),
    "missing": groups_job("incomplete", "--missing", missing=True),
    "unweighted": groups_job("edges"),
    "triples": groups_job("triples", "--order 3", order=3),
    "stagewise": groups_job(
        "counts",
        "--sizes 2..4 --stagewise --largest-first",
        sizes=[2, 3, 4],
        stagewise=True,
        largest_first=True,
    ),
    "report": Job(
        "counts",
        "groups --report {folder}/page.html",
        lambda path, out: coterie.groups(path).report(out),
    ),
    "path": Job(
        "noisy",
        "path --noise 0.3..0.5 --steps 2",
        lambda path, out: coterie.noise_path(path, [0.5, 0.4, 0.3]).write(out),
    ),
    "tree": Job("counts", "tree", lambda path, out: coterie.tree(path).write(out)),
    "check": Job("groups", "check", lambda path, _: coterie.check(path)),
    "learn": Job("groups", "learn", lambda path, out: coterie.learn(path).write(out)),
    "project": Job(
        "groups",
        "project --format table",
        lambda path, out: coterie.project(path).write(out, "table"),
    ),
    "score": Job("groups", "score {path}", lambda path, _: coterie.score(path, path)),
    "cluster": Job("points", "cluster", lambda path, out: coterie.cluster(path).write(out)),
}


def write_sources(groups: Path, points: Path, folder: Path) -> dict[str, Path]:
    rng = random.Random(0)
    counts = planted.project(planted.read_groups(groups))
    running.coterie("project", groups, "--order", "3", "-o", folder / "triples")
    return {
        "groups": groups,
        "points": points,
        "triples": folder / "triples",
        "counts": planted.write_counts(folder / "counts", counts),
        "noisy": planted.write_counts(folder / "noisy", planted.noisy(rng, counts)),
        "incomplete": planted.write_counts(folder / "lost", planted.incomplete(rng, counts)),
        "edges": planted.write_groups(folder / "edges", [list(pair) for pair in counts]),
    }


def time_job(name: str, path: Path, folder: Path, timeout: float) -> dict[str, str]:
    job, out = JOBS[name], folder / "out.json"
    arguments = [word.format(path=path, folder=folder) for word in job.arguments.split()]
    command = measure([COTERIE, *arguments, path, "-o", out], timeout, repeat=False)
    start = time.perf_counter()
    job.call(path, out)
    python = time.perf_counter() - start
    laps = measure([COTERIE.with_name("calls"), name, path], timeout, repeat=False).stdout.split()
    seconds = [command.seconds, python, *map(float, laps[1:])]
    cells = dict(zip(["command", "Python", "read", "solve", "write"], seconds, strict=True))
    return {key: significant(round(value, 3)) for key, value in cells.items()} | {
        "MB": f"{command.megabytes:.0f}"
    }


def main(argv: list[str]) -> None:
    parser = make_parser("commands", __doc__)
    parser.add_argument("--inputs", default="small,large", help="small, large or both")
    options = parser.parse_args(argv)
    build_program("calls")
    table = Table(COLUMNS)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        scenes = coterie.groups(ROOT / "examples" / "les-miserables.csv", method="pursuit")
        lines = (
            " ".join(group.members) + "\n" for group in scenes for _ in range(int(group.weight))
        )
        (folder / "scenes").write_text("".join(lines), encoding="utf-8")
        inputs = {
            "small": (folder / "scenes", ROOT / "examples" / "bent-subspaces.csv"),
            "large": (
                options.data / "groups" / "dblp.train.txt",
                options.data / "points" / "usps_test.npy",
            ),
        }
        for size in options.inputs.split(","):
            sources = write_sources(*inputs[size], folder)
            for job in choose_sets(JOBS, options.sets or list(JOBS)):
                cells = time_job(job, sources[JOBS[job].source], folder, options.timeout)
                table.row({"job": job, "input": size, **cells})
