"""Clusters from points."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np
from numpy.typing import NDArray

from coterie import _core, _display, _files
from coterie._options import ClusterOptions, RunOptions, configure, with_options, within_threads
from coterie._points import Points, as_points
from coterie._running import run

if TYPE_CHECKING:
    import pandas
    import scipy.sparse
    from matplotlib.figure import Figure

_EDGE = np.dtype([("from", np.uint32), ("to", np.uint32), ("weight", np.float64)])


class Clusters(_core.ClusterResult):
    """A label for each point, with the evidence. It keeps a reference to the points."""

    def __init__(
        self, result: _core.ClusterResult, points: Points, model: _core.ClusterOptions, seed: int
    ) -> None:
        super().__init__(result)
        self.points = points
        self._model = model
        self._seed = seed

    @cached_property
    def labels(self) -> NDArray[np.int64]:
        """One a row: from 0 in order of first appearance, or -1 for a point in no cluster."""
        return self._labels.astype(np.int64)

    @cached_property
    def embedding(self) -> NDArray[np.float32]:
        """The spectral embedding, points × clusters."""
        return self._embedding.reshape(len(self.labels), self.clusters)

    @cached_property
    def affinity(self) -> "scipy.sparse.csr_array":
        """The symmetric graph that was cut, points × points."""
        import scipy.sparse

        edges = np.frombuffer(self._affinity, _EDGE)
        shape = (len(self.labels),) * 2
        upper = scipy.sparse.csr_array((edges["weight"], (edges["from"], edges["to"])), shape)
        return upper + upper.T

    @property
    def summary(self) -> str:
        """What was assumed, what was found, and how far it can be trusted."""
        return "\n".join([*self.points.notes, self._summary()]).strip()

    def __iter__(self) -> Iterator[int]:
        return map(int, self.labels)

    def __repr__(self) -> str:
        return self.summary

    @within_threads
    def predict(self, points: Any, **options: Unpack[RunOptions]) -> NDArray[np.int64]:
        """Labels new points by regressing them on the known ones. Any left at a stop get -1."""
        known, fresh = self.points, as_points(points)
        if known.columns and fresh.columns and known.columns != fresh.columns:
            raise _core.InputError("the new points' columns differ from the known points'")

        def solve(how: _core.RunOptions) -> NDArray[np.int64]:
            prediction = _core.predict(known.values, self, fresh.values, self._model, how)
            return prediction.labels.astype(np.int64)

        return run({"seed": self._seed, **options}, solve)

    def to_pandas(self) -> "pandas.Series":
        """The labels, indexed by the points' names."""
        import pandas

        return pandas.Series(self.labels, self.points.names, name="cluster")

    def _names(self) -> list[str]:
        return [] if self.points.names is None else [str(name) for name in self.points.names]

    def write(self, path: _files.Path, format: _files.Format | None = None) -> None:
        """Writes what the command does. By default the extension gives the format."""
        _files.write(path, format, lambda word: _core.format_clusters(self, self._names(), word))

    def write_affinity(self, path: _files.Path) -> None:
        """Writes the affinity graph, as an edge list in CSV."""
        _files.write(path, "csv", lambda _: _core.format_affinity(self, self._names()))

    def show(self, title: str = "") -> _display.Page:
        """The interactive report, for a notebook."""
        return _display.Page(_core.report_clusters(self, self._names(), title))

    def report(self, path: _files.Path, title: str = "") -> None:
        """Writes the interactive report, as one HTML page that works offline."""
        _core.write_file(_files.encode(path), self.show(title).html)

    def plot(self) -> "Figure":
        """Draws the affinities sorted by cluster, the embedding and the eigenvalues."""
        from coterie._plots import plot_clusters

        return plot_clusters(self)


@with_options(_core.ClusterOptions, _core.RunOptions)
def cluster(points: Any, k: int | None = None, **options: Unpack[ClusterOptions]) -> Clusters:
    """Clusters points that lie near a union of subspaces, each perhaps bent by its own curve.

    `points` has a point a row: an array, a DataFrame, a path, or what `read_points` returns.
    Without `k`, the number of clusters is estimated.
    """
    model = _core.ClusterOptions()
    rest = configure(model, {**options, "_clusters": k})
    known = as_points(points)
    return run(
        rest,
        lambda how: Clusters(_core.find_clusters(known.values, model, how), known, model, how.seed),
    )
