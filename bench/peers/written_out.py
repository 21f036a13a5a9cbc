"""HiGHS: the linear program with a column for every clique. Usage: COUNTS OUTPUT

Only the solve is timed, not listing the cliques or building the matrix.
"""

import json
import math
import sys
import time
from itertools import combinations
from pathlib import Path

import igraph
from scipy.optimize import linprog
from scipy.sparse import csc_array


def main(counts: str, output: str) -> None:
    graph = igraph.Graph.Read_Ncol(counts, directed=False)
    row_of = {tuple(sorted(pair)): row for row, pair in enumerate(graph.get_edgelist())}
    cliques = graph.cliques(min=2)
    rows, starts = [], [0]
    for clique in cliques:
        rows += [row_of[pair] for pair in combinations(sorted(clique), 2)]
        starts.append(len(rows))
    matrix = csc_array(([1.0] * len(rows), rows, starts), shape=(len(row_of), len(cliques)))
    costs = [math.sqrt(math.comb(len(clique), 2)) for clique in cliques]

    start = time.perf_counter()
    solution = linprog(costs, A_eq=matrix, b_eq=graph.es["weight"], method="highs")
    seconds = time.perf_counter() - start
    if not solution.success:
        raise SystemExit(solution.message)

    names = graph.vs["name"]
    groups = [
        {"members": [names[v] for v in clique], "weight": weight}
        for clique, weight in zip(cliques, solution.x, strict=True)
        if weight > 1e-9
    ]
    Path(output).write_text(json.dumps({"groups": groups}), encoding="utf-8")
    print(json.dumps({"seconds": seconds, "status": f"objective {solution.fun:.6f}"}))


if __name__ == "__main__":
    main(*sys.argv[1:])
