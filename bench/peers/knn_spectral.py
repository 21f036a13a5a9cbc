"""scikit-learn: spectral clustering of the nearest-neighbour graph. Usage: POINTS K OUTPUT"""

import json
import sys
import time

import numpy as np
from sklearn.cluster import SpectralClustering
from sklearn.preprocessing import normalize


def main(path: str, clusters: str, output: str) -> None:
    points = normalize(np.load(path).astype(np.float64))  # as for any subspace method
    model = SpectralClustering(int(clusters), affinity="nearest_neighbors", random_state=0)
    start = time.perf_counter()
    labels = model.fit_predict(points)
    seconds = time.perf_counter() - start
    np.savetxt(output, labels, fmt="%d")
    print(json.dumps({"seconds": seconds}))


if __name__ == "__main__":
    main(*sys.argv[1:])
