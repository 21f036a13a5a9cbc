"""Comparing what was found with the truth."""

import os
from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coterie import _core, _files
from coterie._group_lists import GroupsLike, list_groups
from coterie._options import within_threads
from coterie._rows import is_a, refuse_missing

LabelsLike = _files.Path | Iterable[Hashable]


@within_threads
def score(found: GroupsLike, truth: GroupsLike, *, threads: int | None = None) -> _core.GroupsScore:
    """Compares two lists of groups. Members are matched by their text, so 7 is a file's "7"."""
    index: dict[Any, int] = {}
    return _core.score_groups(list_groups(found, index)[0], list_groups(truth, index)[0])


def _list_labels(data: Any, delimiter: str | None = None) -> _core.LabelsFile:
    if isinstance(data, str | os.PathLike):
        with _files.reworded_errors():
            return _core.read_labels(_files.encode(data), delimiter)
    listed = _core.LabelsFile()
    if is_a(data, "pandas", "Series"):
        listed.names = [str(name) for name in data.index]
    index: dict[Any, int] = {}
    labels = data.tolist() if isinstance(data, np.ndarray) else data
    listed.labels = [index.setdefault(label, len(index)) for label in labels]
    refuse_missing(index, "the labels")
    return listed


def read_labels(path: _files.Path, *, delimiter: str | None = None) -> NDArray[np.int64]:
    """Reads one label a row, and numbers the labels as they first appear."""
    return np.array(_list_labels(path, delimiter).labels, np.int64)


def score_labels(found: LabelsLike, truth: LabelsLike) -> _core.LabelsScore:
    """Compares two labellings: by name if both name the same rows, and otherwise in order."""
    ours = _list_labels(found)
    return _core.score_labels(ours.labels, _core.align_labels(_list_labels(truth), ours))
