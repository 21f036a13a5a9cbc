import itertools
import random

import pytest
from written_out import as_text, groups_of, project


def chain_of_communities():
    """Four dense communities of eight, joined in a row by one triangle each."""
    rng = random.Random(1)
    groups = []
    for block in "abcd":
        members = [f"{block}{i}" for i in range(8)]
        groups += [(members, 1), (rng.sample(members, 3), 2)]
    bridges = [[f"{x}0", f"{x}1", f"{y}7"] for x, y in itertools.pairwise("abcd")]
    return groups, bridges


def test_nodes_split_their_parents_and_solve_their_own_counts(coterie):
    groups, bridges = chain_of_communities()
    counts = project(groups + [(bridge, 1) for bridge in bridges])
    tree = coterie.json("tree", "-", "--leaf-size", 8, stdin=as_text(counts))
    nodes = tree["nodes"]
    assert [node["depth"] for node in nodes] == [0, 1, 1, 2, 2, 2, 2]
    for index, node in enumerate(nodes):
        children = [child["members"] for child in nodes if child["parent"] == index]
        assert not children or sorted(children[0] + children[1]) == sorted(node["members"])
        inside = {row: count for row, count in counts.items() if {*row} <= {*node["members"]}}
        assert project(groups_of(node)) == inside

    runs = {tuple(g["members"]): (g["persistence"], g["reaches_root"]) for g in tree["groups"]}
    assert all(runs[tuple(sorted(members))] == (3, True) for members, _ in groups)
    assert [runs[tuple(bridge)] for bridge in bridges] == [(2, True), (1, True), (2, True)]
    # What a cut leaves of a bridge is a group only below the cut.
    assert runs["b0", "b1"] == (2, False)


@pytest.mark.parametrize(
    ("order", "flags"),
    [
        (2, ["--method", "pursuit"]),
        (2, ["--method", "matching"]),
        (2, ["--method", "pursuit", "--all-subsets", "--sizes", "2..4"]),
        (3, ["--order", 3]),
    ],
)
def test_pieces_carried_down_give_each_node_its_counts(coterie, order, flags):
    rng = random.Random(order)
    members = 24 if "--all-subsets" in flags else 300
    groups = [(rng.sample(range(members), rng.randint(3, 4)), 1) for _ in range(members // 2)]
    counts = project([([f"m{m}" for m in group], y) for group, y in groups], order)
    tree = coterie.json("tree", "-", "--leaf-size", 3, *flags, stdin=as_text(counts))
    assert (
        tree["nodes"][0]["groups"]
        == (coterie.json("groups", "-", *flags, stdin=as_text(counts))["groups"])
    )
    for node in tree["nodes"]:
        held = set(node["members"])
        inside = {row: count for row, count in counts.items() if held.issuperset(row)}
        assert project(groups_of(node), order) == pytest.approx(inside)


def test_doubtful_groups_are_left_out_of_every_node(coterie, examples):
    tree = coterie.json("tree", examples / "les-miserables-33.csv", "--min-confidence", 0.8)
    assert min(group["confidence"] for node in tree["nodes"] for group in node["groups"]) >= 0.8
