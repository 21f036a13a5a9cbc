"""Finds the groups hidden behind data, by sparse recovery.

`groups` recovers overlapping groups from how often pairs were seen together. `cluster` and the
scikit-learn estimator `SubspaceClustering` cluster points that lie near subspaces.
"""

from typing import TYPE_CHECKING

from coterie import _core, guarantees
from coterie._check import Check, check
from coterie._clusters import Clusters, cluster
from coterie._core import GroupsScore, InputError, LabelsScore
from coterie._counts import Counts, read_counts
from coterie._group_lists import Group, project, read_groups
from coterie._groups import Groups, NoisePath, groups, noise_path
from coterie._points import Points, read_points
from coterie._prior import Prior, learn, read_prior
from coterie._running import Interrupted, Progress
from coterie._scores import read_labels, score, score_labels
from coterie._tree import PersistentGroup, Tree, TreeNode, tree

if TYPE_CHECKING:
    from coterie._estimator import SubspaceClustering as SubspaceClustering

__version__ = _core.version
__all__ = [
    "Check",
    "Clusters",
    "Counts",
    "Group",
    "Groups",
    "GroupsScore",
    "InputError",
    "Interrupted",
    "LabelsScore",
    "NoisePath",
    "PersistentGroup",
    "Points",
    "Prior",
    "Progress",
    "Tree",
    "TreeNode",
    "check",
    "cluster",
    "groups",
    "guarantees",
    "learn",
    "noise_path",
    "project",
    "read_counts",
    "read_groups",
    "read_labels",
    "read_points",
    "read_prior",
    "score",
    "score_labels",
    "tree",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> type:
        """scikit-learn is optional, and slow to import."""
        if name != "SubspaceClustering":
            raise AttributeError(f"module 'coterie' has no attribute {name!r}")
        from coterie._estimator import SubspaceClustering

        return SubspaceClustering
