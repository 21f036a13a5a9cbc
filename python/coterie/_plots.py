"""Pictures, with matplotlib."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import TYPE_CHECKING, Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Polygon, Rectangle
from matplotlib.ticker import MaxNLocator

from coterie._group_lists import Group

if TYPE_CHECKING:
    from coterie._clusters import Clusters

_MOST_NAMES = 100
_MOST_PIXELS = 300


def _colour(index: Any) -> Any:
    return plt.colormaps["tab10"](index % 10)


def _lay_out(groups: Sequence[Group]) -> Mapping[Any, Any]:
    """Members lie apart by the steps between them, and unconnected ones a little further."""
    import networkx

    graph = networkx.Graph()
    for group in groups:
        graph.add_nodes_from(group.members)
        graph.add_edges_from(combinations(group.members, 2))
    steps = dict(networkx.shortest_path_length(graph))
    far = 1 + max(max(row.values()) for row in steps.values())
    distances = {a: {b: steps[a].get(b, far) for b in graph} for a in graph}
    positions: Mapping[Any, Any] = networkx.kamada_kawai_layout(graph, distances)
    return positions


def _directions(count: int) -> np.ndarray[Any, Any]:
    angles = np.linspace(0, 2 * np.pi, count, endpoint=False)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _outline(points: np.ndarray[Any, Any], margin: float) -> np.ndarray[Any, Any]:
    """The convex hull with a round margin: in each direction, past the farthest point."""
    directions = _directions(90)
    return np.asarray(points[(directions @ points.T).argmax(axis=1)] + margin * directions)


def plot_groups(
    groups: Sequence[Group], pos: Mapping[Any, Sequence[float]] | None, ax: Axes | None
) -> Axes:
    ax = ax or plt.subplots(figsize=(9, 7), layout="constrained")[1]
    ax.set_axis_off()
    if not groups:
        return ax
    pos = _lay_out(groups) if pos is None else pos
    places = {member: pos[member] for group in groups for member in group.members}
    points = np.array(list(places.values()))
    margin = 0.02 * np.ptp(points, axis=0).max()
    for index, group in enumerate(groups):
        outline = _outline(np.array([places[member] for member in group.members]), margin)
        colour = _colour(index)
        ax.add_patch(Polygon(outline, facecolor=(colour, 0.15), edgecolor=colour))
    ax.scatter(points[:, 0], points[:, 1], s=12, color="black", zorder=2)
    if len(places) <= _MOST_NAMES:
        for member, (x, y) in places.items():
            style: dict[str, Any] = {"fontsize": 7, "ha": "center", "parse_math": False}
            ax.annotate(str(member), (x, y), (0, 4), textcoords="offset points", **style)
    ax.set_aspect("equal")
    return ax


def plot_clusters(result: "Clusters") -> Figure:
    figure, (left, middle, right) = plt.subplots(1, 3, figsize=(12, 4), layout="constrained")
    labels, size = result.labels, len(result.labels)
    place = labels.argsort(kind="stable").argsort()
    links = result.affinity.tocoo()
    image, _, _ = np.histogram2d(
        place[links.row],
        place[links.col],
        bins=min(size, _MOST_PIXELS),
        range=[(0, size)] * 2,
        weights=links.data,
    )
    left.imshow(np.sqrt(image), cmap="Greys", extent=(0, size, size, 0))
    sizes = np.bincount(labels + 1)
    for index, (end, side) in enumerate(zip(sizes.cumsum()[1:], sizes[1:], strict=True)):
        left.add_patch(Rectangle((end - side,) * 2, side, side, fill=False, color=_colour(index)))
    left.set_title("Affinity, sorted by cluster")

    # No plane shows many clusters apart, so each gets a direction, and draws the points like it.
    embedding, own = result.embedding[labels >= 0], labels[labels >= 0]
    centres = np.zeros((result.clusters, result.clusters))
    np.add.at(centres, own, embedding / sizes[own + 1, None])
    x, y = ((embedding @ centres.T).clip(0) ** 2 @ _directions(result.clusters)).T
    middle.scatter(x, y, s=6, c=_colour(own))
    middle.set(title="Embedding, with a direction for each cluster", xticks=[], yticks=[])

    eigenvalues = result.eigenvalues
    right.plot(np.arange(1, len(eigenvalues) + 1), eigenvalues, ".")
    right.axvline(result.clusters + 0.5, color="grey", linestyle=":")
    right.xaxis.set_major_locator(MaxNLocator(integer=True))
    right.set_title("Least eigenvalues of the Laplacian")
    return figure
