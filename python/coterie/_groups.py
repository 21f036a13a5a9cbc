"""Overlapping groups from counts."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Unpack, overload

from coterie import _core, _display, _files
from coterie._counts import Counts, take_counts
from coterie._group_lists import Group, named
from coterie._options import GroupsOptions, PathOptions, configure, with_options
from coterie._running import run

if TYPE_CHECKING:
    import pandas
    import xgi
    from matplotlib.axes import Axes

STRUCTS = _core.GroupsOptions, _core.ReadCountsOptions, _core.RunOptions


def table_of(groups: Sequence[Group]) -> "pandas.DataFrame":
    import pandas

    frame = pandas.DataFrame(groups, columns=Group._fields)
    frame.insert(1, "size", [len(group.members) for group in groups])
    return frame.astype({"size": int, "weight": float, "confidence": float})


class Groups(_core.GroupsResult):
    """The groups, largest first and then heaviest first, with the evidence for them."""

    def __init__(self, result: _core.GroupsResult, counts: Counts) -> None:
        super().__init__()
        self._take(result)
        self._threads = _core.thread_count()
        self.counts = counts

    @cached_property
    def groups(self) -> list[Group]:
        return self._name_groups(self.counts.nodes, Group)

    @cached_property
    def unexplained(self) -> list[Group]:
        """The subsets whose counts the groups miss, each with the signed weight that is left."""
        return named(self._unexplained, self.counts.nodes)

    @property
    def summary(self) -> str:
        """What was assumed, what was found, and how far it can be trusted."""
        return "\n".join([*self.counts.notes, self._summary()]).strip()

    def __iter__(self) -> Iterator[Group]:
        return iter(self.groups)

    @overload
    def __getitem__(self, index: int) -> Group: ...
    @overload
    def __getitem__(self, index: slice) -> list[Group]: ...
    def __getitem__(self, index: int | slice) -> Group | list[Group]:
        return self.groups[index]

    def __repr__(self) -> str:
        return _display.as_text(self.summary, self[: _display.SHOWN_GROUPS], len(self))

    def _repr_html_(self) -> str:
        return _display.as_html(self.summary, self[: _display.SHOWN_GROUPS], len(self))

    def to_pandas(self) -> "pandas.DataFrame":
        """A row for each group. `.explode("members")` gives a row for each membership."""
        return table_of(self.groups)

    def to_xgi(self) -> "xgi.Hypergraph":
        """A hypergraph whose edges have the attributes `weight` and `confidence`."""
        import xgi

        hypergraph = xgi.Hypergraph()
        hypergraph.add_nodes_from((node, {}) for node in self.counts.nodes)
        for members, weight, confidence in self:
            hypergraph.add_edge(members, weight=weight, confidence=confidence)
        return hypergraph

    def to_hif(self) -> dict[str, Any]:
        """The Hypergraph Interchange Format, in which members go by their text."""
        return dict(json.loads(_core.with_threads(self._threads, lambda: self._format("hif"))))

    def _format(self, word: str) -> str:
        return _core.format_groups(self, self.counts, word)

    def write(self, path: _files.Path, format: _files.Format | None = None) -> None:
        """Writes what the command does. By default the extension gives the format."""
        _files.write(path, format, self._format, self._threads)

    def show(self, title: str = "") -> _display.Page:
        """The interactive report, for a notebook."""
        return _display.Page(_core.report_groups(self.counts, self, title))

    def report(self, path: _files.Path, title: str = "") -> None:
        """Writes the interactive report, as one HTML page that works offline."""
        _core.write_file(_files.encode(path), self.show(title).html)

    def plot(
        self,
        top: int = 20,
        *,
        pos: Mapping[Any, Sequence[float]] | None = None,
        ax: "Axes | None" = None,
    ) -> "Axes":
        """Draws the first `top` groups around their members, at positions `pos` if given."""
        from coterie._plots import plot_groups

        return plot_groups(self[:top], pos, ax)


class NoisePath(tuple[Groups, ...]):
    """A result for each noise level."""

    def __repr__(self) -> str:
        return "\n".join(f"noise {r.noise:g}: {len(r)} groups, {r.status}" for r in self)

    def to_pandas(self) -> "pandas.DataFrame":
        """A row for each group at each level."""
        frame = table_of([group for result in self for group in result])
        frame.insert(0, "noise", [result.noise for result in self for _ in result])
        return frame

    def write(self, path: _files.Path, format: _files.Format | None = None) -> None:
        """Writes what the command does. By default the extension gives the format."""
        render = partial(_core.format_noise_path, self, self[0].counts)
        _files.write(path, format, render, self[0]._threads)


def prepare(
    data: Any, options: Mapping[str, Any]
) -> tuple[Counts, _core.GroupsOptions, dict[str, Any]]:
    """The counts, the model, and the options that are left for the run."""
    model = _core.GroupsOptions()
    counts, rest = take_counts(data, configure(model, options))
    return counts, model, rest


@with_options(*STRUCTS)
def groups(data: Any, **options: Unpack[GroupsOptions]) -> Groups:
    """Recovers the overlapping groups behind counts of how often pairs were seen together.

    `data` is a networkx or igraph graph; a pandas edge table; a NumPy, SciPy or pandas matrix; a
    dict such as {("a", "b"): 2}; rows such as ("a", "b", 2); a path; or Counts. The groups hold
    the caller's own node objects. `noise="auto"` estimates the noise, and `weight=None` ignores
    weights.
    """
    counts, model, rest = prepare(data, options)
    return run(rest, lambda how: Groups(_core.find_groups(counts, model, how), counts))


@with_options(*STRUCTS)
def noise_path(data: Any, levels: Iterable[float], **options: Unpack[PathOptions]) -> NoisePath:
    """The groups at each noise level. Each starts from the last, so go from the most noise down."""
    noises = [float(level) for level in levels]
    if not noises or "noise" in options:
        raise _core.InputError("a path takes its noise from `levels`, which cannot be empty")
    counts, model, rest = prepare(data, options)

    def solve(how: _core.RunOptions) -> NoisePath:
        results = _core.noise_path(counts, noises, model, how)
        return NoisePath(Groups(result, counts) for result in results)

    return run(rest, solve)
