"""Runs programs, and measures their time and memory."""

import json
import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
COTERIE = ROOT / "build" / "bin" / "coterie"
MEMORY_LIMIT = 12 << 30  # a peer that lists billions of cliques must not take the machine down
REPEAT_SECONDS = 3.0
MAX_REPEATS = 21

Command = Sequence[str | Path]


class RunError(Exception):
    """A run failed or timed out."""


@dataclass(frozen=True)
class Measurement:
    seconds: float
    megabytes: float
    stdout: str


def _run(command: Command, timeout: float) -> tuple[float, str]:
    start = time.perf_counter()
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8", process_group=0
    ) as process:
        try:
            stdout, stderr = process.communicate(timeout=timeout)
        except BaseException as error:
            os.killpg(process.pid, signal.SIGKILL)
            if isinstance(error, subprocess.TimeoutExpired):
                raise RunError(f"over {timeout:g} s") from None
            raise
    if process.returncode != 0:
        raise RunError((stderr.strip().splitlines() or [f"exit status {process.returncode}"])[-1])
    return time.perf_counter() - start, stdout


def measure(command: Command, timeout: float, repeat: bool = True) -> Measurement:
    """The whole command's wall time and peak memory. A quick one gets the median of many runs."""
    # GNU time, since a child of this process would inherit its peak memory.
    with tempfile.NamedTemporaryFile("r") as report:
        seconds, stdout = _run(["time", "-f", "%M", "-o", report.name, *command], timeout)
        megabytes = int(report.read()) * 1024 / 1e6
    repeats = min(int(REPEAT_SECONDS / seconds), MAX_REPEATS) if repeat else 0
    if repeats > 0:
        seconds = statistics.median(_run(command, timeout)[0] for _ in range(repeats))
    return Measurement(seconds, megabytes, stdout)


def measure_peer(
    script: str, arguments: Command, timeout: float, python: str = sys.executable
) -> tuple[Measurement, dict[str, Any]]:
    """Runs bench/peers/SCRIPT.py, and returns the time that it reports and all that it printed."""
    limit = ["prlimit", f"--data={MEMORY_LIMIT}"]
    path = ROOT / "bench" / "peers" / f"{script}.py"
    whole = measure([*limit, python, path, *arguments], timeout, repeat=False)
    report = json.loads(whole.stdout)
    return Measurement(report["seconds"], whole.megabytes, whole.stdout), report


def coterie(*arguments: str | Path) -> str:
    """Runs an untimed step, such as project or score."""
    return _run([COTERIE, *arguments], timeout=3600)[1]


def scores(found: Path, truth: Path) -> dict[str, float]:
    """Every measure that `coterie score` gives, from 0 to 1."""
    measures: dict[str, float] = json.loads(coterie("score", found, truth, "--format", "json"))
    return measures


def jaccard(found: Path, truth: Path) -> float:
    """× 100."""
    return 100 * scores(found, truth)["jaccard"]


def build_program(name: str) -> Path:
    """Builds bench/NAME.cpp."""
    subprocess.run(
        ["cmake", "--build", ROOT / "build", "--target", name], stdout=sys.stderr, check=True
    )
    return COTERIE.with_name(name)
