"""igraph: reads an edge list and lists its maximal cliques. Usage: COUNTS OUTPUT"""

import json
import sys
import time
from pathlib import Path

import igraph


def main(counts: str, output: str) -> None:
    igraph.Graph()  # the first graph imports more modules
    start = time.perf_counter()
    graph = igraph.Graph.Read_Ncol(counts, directed=False)
    cliques = graph.maximal_cliques(min=2)
    seconds = time.perf_counter() - start
    names = graph.vs["name"]
    with Path(output).open("w", encoding="utf-8") as file:
        file.writelines(" ".join(names[v] for v in clique) + "\n" for clique in cliques)
    print(json.dumps({"seconds": seconds}))


if __name__ == "__main__":
    main(*sys.argv[1:])
