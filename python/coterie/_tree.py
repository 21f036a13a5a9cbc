"""Groups that persist as the network is divided."""

from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, NamedTuple, Unpack

from coterie import _core, _files
from coterie._counts import Counts
from coterie._group_lists import Group, named
from coterie._groups import STRUCTS, Groups, prepare, table_of
from coterie._options import GroupsOptions, with_options
from coterie._running import run

if TYPE_CHECKING:
    import pandas


class TreeNode(NamedTuple):
    parent: int | None
    depth: int
    members: list[Any]
    result: Groups
    """For the counts among the members alone."""


class PersistentGroup(NamedTuple):
    group: Group
    persistence: int
    """The longest run of nodes, each the parent of the last, in which the group was found."""
    reaches_root: bool
    node: int
    """The deepest node of that run."""


class Tree(_core.GroupTree):
    """The parts of a network, and the groups found in them."""

    def __init__(self, tree: _core.GroupTree, counts: Counts) -> None:
        super().__init__()
        self._take(tree)
        self._threads = _core.thread_count()
        self.counts = counts

    @cached_property
    def nodes(self) -> list[TreeNode]:
        """The root first, and parents before their children."""
        own = self.counts.nodes

        def convert(node: _core.TreeNode) -> TreeNode:
            result = Groups(_core.GroupsResult(node.result), self.counts)
            result._threads = self._threads
            return TreeNode(node.parent, node.depth, [own[m] for m in node.members], result)

        return [convert(node) for node in self._nodes]

    @cached_property
    def groups(self) -> list[PersistentGroup]:
        """Most persistent first, then heaviest."""
        found = self._groups
        groups = named([each.group for each in found], self.counts.nodes)
        return [
            PersistentGroup(group, each.persistence, each.reaches_root, each.node)
            for group, each in zip(groups, found, strict=True)
        ]

    def __repr__(self) -> str:
        return f"<Tree of {len(self._nodes)} nodes and {len(self._groups)} groups>"

    def to_pandas(self) -> "pandas.DataFrame":
        """A row for each group."""
        names = PersistentGroup._fields[1:]
        columns = {name: [getattr(each, name) for each in self.groups] for name in names}
        return table_of([each.group for each in self.groups]).assign(**columns)

    def write(self, path: _files.Path, format: _files.Format | None = None) -> None:
        """Writes what the command does. By default the extension gives the format."""
        _files.write(path, format, partial(_core.format_tree, self, self.counts), self._threads)


@with_options(*STRUCTS)
def tree(data: Any, leaf_size: int = _core.LEAF_SIZE, **options: Unpack[GroupsOptions]) -> Tree:
    """Divides the network into parts of at most `leaf_size`, and follows each group up the tree."""
    counts, model, rest = prepare(data, options)
    return run(rest, lambda how: Tree(_core.group_tree(counts, leaf_size, model, how), counts))
