"""adelie, celer or skglm: solves group lassos to a duality gap. Usage: PEER PROBLEMS GAP

Each peer has its own meaning of tolerance, so each problem is timed at the loosest one that reaches
the gap. Finding that tolerance, checking the gap and compiling are not timed.
"""

import json
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

Array = NDArray[Any]
# (Ψ, z, q, λ, tolerance) -> β, for ‖z − Ψβ‖²/(2p) + λ Σ ‖β_g‖
Solver = Callable[[Array, Array, int, float, float], Array]
TOLERANCES = 10 ** np.arange(-1, -14, -0.5)


def solve_adelie(atoms: Array, target: Array, q: int, penalty: float, tolerance: float) -> Array:
    import adelie

    starts = np.arange(0, atoms.shape[1], q)
    state = adelie.grpnet(
        atoms,
        adelie.glm.gaussian(target),
        groups=starts,
        penalty=np.ones(len(starts)),
        lmda_path=np.array([penalty]),
        tol=tolerance,
        intercept=False,
        early_exit=False,
        progress_bar=False,
    )
    return np.asarray(state.betas[-1].toarray()[0])


def by_estimator(module: str) -> Solver:
    def solve(atoms: Array, target: Array, q: int, penalty: float, tolerance: float) -> Array:
        model = __import__(module).GroupLasso(q, penalty, tol=tolerance, fit_intercept=False)
        return np.asarray(model.fit(atoms, target).coef_)

    return solve


SOLVERS = {"adelie": solve_adelie, "celer": by_estimator("celer"), "skglm": by_estimator("skglm")}


def largest_correlation(atoms: Array, residual: Array, q: int) -> float:
    return float(np.linalg.norm((residual @ atoms).reshape(-1, q), axis=1).max()) / len(residual)


def time_one(
    solve: Solver, atoms: Array, target: Array, q: int, fraction: float, gap: float
) -> tuple[float, float]:
    """Returns the seconds and the objective."""
    p = len(target)
    penalty = fraction * largest_correlation(atoms, target, q)
    for tolerance in TOLERANCES:
        start = time.process_time()
        beta = solve(atoms, target, q, penalty, tolerance)
        seconds = time.process_time() - start
        residual = target - atoms @ beta
        lengths = np.linalg.norm(beta.reshape(-1, q), axis=1)
        primal = residual @ residual / (2 * p) + penalty * lengths.sum()
        feasible = residual * min(1, penalty / largest_correlation(atoms, residual, q))
        if primal - feasible @ (target - feasible / 2) / p <= gap * primal:
            return seconds, float(primal)
    raise SystemExit("no tolerance reaches the gap")


def main(peer: str, path: str, gap: str) -> None:
    problems = np.load(path)
    groups, targets, fraction = problems["groups"], problems["targets"], float(problems["fraction"])
    _, q, p = groups.shape
    runs = []
    for row in [problems["rows"][0], *problems["rows"]]:  # the first run imports and compiles
        atoms = np.delete(groups, row, axis=0).reshape(-1, p).T
        with threadpool_limits(1):
            runs.append(time_one(SOLVERS[peer], atoms, targets[row], q, fraction, float(gap)))
    seconds, objectives = zip(*runs[1:], strict=True)
    print(json.dumps({"seconds": np.mean(seconds), "objectives": objectives}))


if __name__ == "__main__":
    main(*sys.argv[1:])
