"""Groups as input."""

import os
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from coterie import _core, _files
from coterie._counts import Counts
from coterie._options import within_threads
from coterie._rows import is_a, refuse_missing


class Group(NamedTuple):
    members: tuple[Any, ...]
    weight: float = 1.0
    """How often the group met, in the units of the counts."""
    confidence: float | None = None
    """The probability that the group is a true one."""


GroupsLike = _files.Path | Iterable[Group | Iterable[Hashable]] | Mapping[Any, float]
"""A file, a result, an XGI hypergraph, collections of members, or a dict of those to weights."""


def named(groups: Sequence[_core.Group], nodes: list[Any]) -> list[Group]:
    return _core.name_groups(groups, nodes, Group)


def _weighted(data: Any) -> Iterable[tuple[Any, float]]:
    if is_a(data, "xgi", "Hypergraph"):
        return ((data.edges.members(e), data.edges[e].get("weight", 1)) for e in data.edges)
    if is_a(data, "pandas", "DataFrame"):
        if "members" not in data:
            raise _core.InputError("a table of groups needs a column called members")
        return zip(data["members"], data.get("weight", [1] * len(data)), strict=True)
    if isinstance(data, Mapping):
        return data.items()
    return (group[:2] if isinstance(group, Group) else (group, 1) for group in data)


def list_groups(
    data: GroupsLike, index: dict[Any, int] | None = None, delimiter: str | None = None
) -> tuple[_core.GroupList, list[Any]]:
    """The groups and their members. Lists that share an `index` label their members alike."""
    if isinstance(data, str | os.PathLike):
        with _files.reworded_errors():
            listed = _core.read_groups(_files.encode(data), delimiter)
        return listed, listed.labels
    index = {} if index is None else index
    groups = []
    for members, weight in _weighted(data):
        if isinstance(members, str | bytes) or not isinstance(members, Iterable):
            raise _core.InputError(f"a group must be a collection of members, not {members!r}")
        groups.append(([index.setdefault(node, len(index)) for node in members], float(weight)))
    refuse_missing(index, "the groups")
    return _core.tidy_groups(list(index), groups)


@within_threads
def read_groups(
    path: _files.Path, *, delimiter: str | None = None, threads: int | None = None
) -> list[Group]:
    """Reads groups: one a line, a table of memberships, HIF, or any result."""
    listed, nodes = list_groups(path, delimiter=delimiter)
    return named(listed.groups, nodes)


@within_threads
def project(groups: GroupsLike, order: int = 2, *, threads: int | None = None) -> Counts:
    """The counts that groups produce: how often each subset of `order` members shares one."""
    listed, nodes = list_groups(groups)
    return Counts(_core.project(listed, order), nodes)
