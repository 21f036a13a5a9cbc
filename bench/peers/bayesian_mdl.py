"""graph-tool: the reconstruction of Young, Petri and Peixoto (2021). Usage: COUNTS OUTPUT"""

import json
import sys
import time
from pathlib import Path

import graph_tool.all as gt
import numpy as np

SWEEPS = 200


def main(counts: str, output: str) -> None:
    gt.seed_rng(1)
    np.random.seed(1)
    start = time.perf_counter()
    graph = gt.Graph(directed=False)
    with Path(counts).open(encoding="utf-8") as file:
        names = graph.add_edge_list((line.split()[:2] for line in file), hashed=True)
    state = gt.CliqueState(graph)
    state.mcmc_sweep(niter=SWEEPS)
    seconds = time.perf_counter() - start
    active = np.flatnonzero((state.is_fac.a == 0) & (state.x.a > 0))
    with Path(output).open("w", encoding="utf-8") as file:
        file.writelines(" ".join(names[v] for v in state.c[i]) + "\n" for i in active)
    print(json.dumps({"seconds": seconds}))


if __name__ == "__main__":
    main(*sys.argv[1:])
