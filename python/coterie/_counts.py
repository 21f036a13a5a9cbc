"""How often subsets were seen together."""

import os
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from coterie import _core, _files
from coterie._options import ReadCountsOptions, configure, refuse_unknown, with_options
from coterie._rows import as_numbers, rows_of

if TYPE_CHECKING:
    import networkx
    import pandas

_OPTIONS = ReadCountsOptions.__optional_keys__
_FILE_OPTIONS = _OPTIONS - {"order", "columns", "weight", "merge"}


class Counts(_core.Counts):
    """Checked counts, which every function that takes data accepts at no further cost."""

    def __init__(
        self, counts: _core.Counts, nodes: list[Any] | None, notes: Iterable[str] = ()
    ) -> None:
        super().__init__()
        self._take(counts)
        self._threads = _core.thread_count()
        if nodes is not None:
            self.nodes = nodes
        self.notes = [_files.reword(note) for note in notes]
        """What was assumed or left out, a sentence each."""

    @cached_property
    def nodes(self) -> list[Any]:
        """The members: the caller's own objects, or a file's names."""
        return self._labels

    def __repr__(self) -> str:
        return f"<Counts of {len(self)} subsets of {self.order} members>"

    def _columns(self) -> list[list[Any]]:
        members = self._members.reshape(-1, self.order).T.tolist()
        return [list(map(self.nodes.__getitem__, column)) for column in members]

    def to_dict(self) -> dict[tuple[Any, ...], float | None]:
        """Each subset's count, which is None if it only means "at least once"."""
        weights = self._weights.tolist() or [None] * len(self)
        return dict(zip(zip(*self._columns(), strict=True), weights, strict=True))

    def to_pandas(self) -> "pandas.DataFrame":
        """A row for each subset."""
        import pandas

        numbered = [f"member{i + 1}" for i in range(self.order)]
        names = ["source", "target"] if self.order == 2 else numbered
        frame = pandas.DataFrame(dict(zip(names, self._columns(), strict=True)))
        return frame.assign(weight=self._weights) if self._weights.size else frame

    def to_networkx(self) -> "networkx.Graph":
        """The graph of pair counts."""
        import networkx

        if self.order != 2:
            raise _core.InputError(f"a graph holds pairs, but the order is {self.order}")
        rows = self.to_dict().items()
        return networkx.Graph([(*pair, {} if w is None else {"weight": w}) for pair, w in rows])

    def write(self, path: _files.Path, format: _files.Format | None = None) -> None:
        """Writes an edge list, as a table or CSV."""
        _files.write(path, format, lambda word: _core.format_counts(self, word), self._threads)


def _from_memory(
    data: Any, options: Mapping[str, Any], settings: _core.ReadCountsOptions
) -> Counts:
    if unusable := sorted(name for name in _FILE_OPTIONS if options.get(name) is not None):
        raise _core.InputError(f"{unusable[0]} is an option for files")
    rows = rows_of(data, options)
    if options.get("order") is None:
        settings.order = rows.order
    if options.get("weight") is not None:
        settings.weight = ""  # the rows hold the one that was picked, even if it is called "none"
    members = np.ascontiguousarray(rows.members, np.uint32).ravel()
    weights = as_numbers([] if rows.weights is None else rows.weights, f"{rows.name}'s weights")
    if weights.ndim != 1:
        raise _core.InputError(f"{rows.name}: each weight must be one number")
    return Counts(
        *_core.tidy_counts(
            rows.nodes, rows.order, members, weights.ravel(), settings, rows.name, rows.place
        )
    )


def take_counts(data: Any, options: Mapping[str, Any]) -> tuple[Counts, dict[str, Any]]:
    """The counts, and the options that reading did not use."""
    settings = _core.ReadCountsOptions()
    rest = configure(settings, options)
    with _files.reworded_errors():
        if isinstance(data, str | os.PathLike):
            counts, notes = _core.read_counts(_files.encode(data), settings)
            return Counts(counts, None, notes), rest
        if not isinstance(data, Counts):
            return _from_memory(data, options, settings), rest
    if options.get("order", data.order) != data.order or (options.keys() & _OPTIONS) - {"order"}:
        raise _core.InputError("these counts are already read, so options for reading do not apply")
    return data, rest


@with_options(_core.ReadCountsOptions)
def read_counts(
    data: Any, *, threads: int | None = None, **options: Unpack[ReadCountsOptions]
) -> Counts:
    """Reads counts from anything that `groups` takes."""
    counts, rest = take_counts(data, options)
    refuse_unknown(rest)
    return counts
