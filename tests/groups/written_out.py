"""Radon basis pursuit with its matrix written out, solved by HiGHS: the independent check."""

import itertools
import math
import random
from collections import Counter

import numpy as np
from scipy import sparse
from scipy.optimize import linprog


def project(groups, order=2):
    counts = Counter()
    for members, weight in groups:
        for row in itertools.combinations(sorted(members), order):
            counts[row] += weight
    return counts


def random_counts(seed, order=2, real=False):
    """Counts of a few overlapping groups or, for odd seeds, of no groups in particular."""
    rng = random.Random(seed)
    members = "abcdefghij"[: rng.randint(order + 3, 10 if order == 2 else 8)]

    def weight():
        return rng.uniform(0.2, 3) if real else rng.randint(1, 3)

    if seed % 2:
        rows = list(itertools.combinations(members, order))
        counts = {row: weight() for row in rng.sample(rows, int(len(rows) * rng.uniform(0.5, 1)))}
    else:
        sizes = [rng.randint(order, order + 3) for _ in range(rng.randint(2, 8))]
        counts = project([(rng.sample(members, size), weight()) for size in sizes], order)
    return dict(counts)


def as_text(counts):
    return "".join(f"{' '.join(row)} {weight!r}\n" for row, weight in counts.items())


def groups_of(result):
    return [(group["members"], group["weight"]) for group in result["groups"]]


def cost(groups, order=2):
    return sum(math.sqrt(math.comb(len(members), order)) * abs(y) for members, y in groups)


def optimum(
    counts,
    noise=0,
    sizes=None,
    all_subsets=False,
    signed=False,
    cover=False,
    mismatch=None,
    whole=False,
):
    """The least objective, or None if the program is infeasible."""
    order = len(next(iter(counts)))
    members = sorted({member for row in counts for member in row})
    rows = list(itertools.combinations(members, order)) if all_subsets else list(counts)
    index = {row: i for i, row in enumerate(rows)}
    columns = [
        group
        for size in sizes or range(order, len(members) + 1)
        for group in itertools.combinations(members, size)
        if all(row in index for row in itertools.combinations(group, order))
    ]
    matrix = np.zeros((len(rows), len(columns) + 1))  # a spare column, as there may be no other
    for j, group in enumerate(columns):
        matrix[[index[row] for row in itertools.combinations(group, order)], j] = 1
    costs = np.sqrt(matrix.sum(axis=0))
    if signed:
        matrix, costs = np.hstack([matrix, -matrix]), np.tile(costs, 2)
    if mismatch:
        identity = np.eye(len(rows))
        matrix = np.hstack([matrix, identity, -identity])
        costs = np.append(costs, np.repeat(mismatch, len(rows)))
    observed = np.array([counts.get(row, 0) for row in rows])
    capped = observed == 0 if cover else np.full(len(rows), True)
    solution = linprog(
        costs,
        A_ub=sparse.csr_array(np.vstack([-matrix, matrix[capped]])),
        b_ub=np.append(noise - observed, (observed + noise)[capped]),
        integrality=int(whole),
    )
    assert solution.status in (0, 2)
    return solution.fun if solution.status == 0 else None
