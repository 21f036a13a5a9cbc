"""Counts in memory give the same answer as in a file, or an error that names the cause."""

from dataclasses import dataclass

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.sparse

import coterie

GRAPH = nx.les_miserables_graph()
EDGES = list(GRAPH.edges(data="weight"))
TABLE = nx.to_pandas_edgelist(GRAPH)
MATRIX = nx.to_pandas_adjacency(GRAPH)

FORMS = {
    "networkx": GRAPH,
    "directed": GRAPH.to_directed(),
    "view": nx.union(GRAPH, nx.path_graph(3)).subgraph(GRAPH),
    "multigraph": nx.MultiGraph(GRAPH),
    "attribute": nx.Graph([(a, b, {"scenes": w, "year": 1862, "kind": "x"}) for a, b, w in EDGES]),
    "igraph": igraph.Graph.TupleList(EDGES, weights=True),
    "table": TABLE,
    "shuffled": TABLE.sample(frac=1, random_state=0)[["weight", "target", "source"]],
    "gephi": TABLE.assign(Id=range(len(TABLE)), Type="Undirected").rename(columns=str.title),
    "unnamed": pd.DataFrame(EDGES),
    "categories": TABLE.astype({"source": "category", "target": "string", "weight": "Int64"}),
    "series": TABLE.set_index(["source", "target"])["weight"],
    "matrix": MATRIX,
    "reordered": MATRIX.sort_index(),
    "dict": {(a, b): w for a, b, w in EDGES},
    "sets": {frozenset((a, b)): w for a, b, w in EDGES},
    "rows": EDGES,
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_counts_of_the_file(form, examples):
    expected = coterie.read_counts(examples / "les-miserables.csv").to_dict()
    assert list(coterie.read_counts(FORMS[form]).to_dict().items()) == list(expected.items())


@pytest.mark.parametrize(
    "convert",
    [np.array, np.triu, np.asfortranarray, scipy.sparse.csc_array, scipy.sparse.lil_matrix],
)
def test_a_matrix_numbers_its_members_from_zero(convert):
    counts = coterie.read_counts(convert(np.array([[9, 2, 0], [2, 0, 1], [0, 1, 0]])))
    assert counts.to_dict() == {(0, 1): 2, (1, 2): 1}
    assert counts.notes == ["Self-pairs left out: 1."]


def test_sparse_entries_add_up_as_in_scipy_and_the_matrix_is_untouched():
    matrix = scipy.sparse.coo_array(([1, 2, 0], ([0, 0, 1], [1, 1, 0])), shape=(2, 2))
    assert coterie.read_counts(matrix).to_dict() == {(0, 1): 3}
    assert matrix.nnz == 3


@dataclass(frozen=True)
class Person:
    number: int

    def __str__(self):
        return "Li"


@pytest.mark.parametrize("nodes", [[1, "1", (1, 2)], [Person(1), Person(2), Person(3)]])
def test_groups_hold_the_callers_own_objects(nodes):
    graph = nx.complete_graph(nodes)
    for data in graph, list(graph.edges), pd.DataFrame(graph.edges, columns=["from", "to"]):
        (group,) = coterie.groups(data)
        assert sorted(map(id, group.members)) == sorted(map(id, nodes))


def test_objects_are_numbered_as_by_a_dict():
    numbers = np.random.default_rng(0).integers(-500, 500, 5000).tolist()  # -1 and -2 share a hash
    objects = [kind(number) for kind in (int, str, float) for number in numbers]
    index = {}
    expected = [index.setdefault(each, len(index)) for each in objects]
    found, distinct = coterie._core.number_objects(tuple(objects))
    assert (found.tolist(), distinct) == (expected, list(index))


def test_a_table_keeps_the_types_of_its_members():
    table = pd.DataFrame({"source": [2**60 + 1], "target": [0.5], "weight": [1.5]})
    assert coterie.read_counts(table).to_dict() == {(0.5, 2**60 + 1): 1.5}
    days = pd.to_datetime(["2020-01-01", "2020-01-02"]).as_unit("ns")
    assert coterie.read_counts(pd.DataFrame({"from": days[:1], "to": days[1:]})).nodes == [*days]


def test_columns_are_picked_by_their_labels():
    table = pd.DataFrame([[5, "a", "b", 7]])
    assert coterie.read_counts(table, columns=[1, 2], weight=0).to_dict() == {("a", "b"): 5}
    assert coterie.read_counts(table, columns=[1, 2], weight=None).to_dict() == {("a", "b"): None}


def test_without_weights_an_edge_means_at_least_once():
    diamond = nx.diamond_graph()
    for data in diamond, nx.to_numpy_array(diamond, dtype=bool), igraph.Graph(diamond.edges):
        assert {group.members for group in coterie.groups(data)} == {(0, 1, 2), (1, 2, 3)}
    assert coterie.read_counts(nx.MultiGraph([(0, 1), (1, 0)]), merge="sum").to_dict() == {
        (0, 1): 2
    }


def test_larger_subsets():
    counts = coterie.project([range(5), range(3, 7)], order=3)
    for data in counts, counts.to_dict():
        assert [group.members for group in coterie.groups(data)] == [(0, 1, 2, 3, 4), (3, 4, 5, 6)]
    assert coterie.read_counts(counts.to_pandas(), order=3).to_dict() == counts.to_dict()


@pytest.mark.parametrize(
    ("data", "options", "cause"),
    [
        ({("a", "b"): 2, ("b", "a"): 3}, {}, "merge='sum'"),
        ({("a", "b"): -1}, {}, 'negative ."a" and "b".'),
        ({("a", "b"): None}, {}, "nan"),
        ({("a", "b"): "x"}, {}, "real numbers"),
        ({("a", "b"): [1, 2]}, {}, "one number"),
        ({("a", None): 1}, {}, "None or NaN"),
        ({("a", ""): 1}, {}, "empty"),
        ({"ab": 1}, {}, "tuple of members"),
        ({("a", "b"): 1, ("a", "b", "c"): 1}, {}, "2 members, and one 3"),
        ({("a", "b"): 1}, {"order": 3}, "needs 3"),
        ({("a", "b"): 1}, {"delimiter": ","}, "for files"),
        ({}, {}, "no counts"),
        ([("a", "b"), ("a", "c", 2)], {}, "rows must all"),
        ([[0, 1, 1], [1, 0, 1], [1, 1, 0]], {}, "a matrix or rows"),
        (np.array([[0, 1], [2, 0]]), {}, "weight 2 here and 1"),
        (np.ones((4, 3)), {}, "square"),
        (np.ones((2, 2), complex), {}, "real numbers"),
        (nx.Graph([(0, 1), (1, 2, {"weight": 2})]), {}, r"\(0, 1\) has no 'weight'"),
        (nx.Graph([(0, 1, {"x": 1, "y": 2})]), {}, "Pick one with weight="),
        (nx.path_graph(2), {"weight": "w"}, "no edge has"),
        (nx.Graph(), {}, "no counts"),
        (pd.DataFrame({"source": ["a", "b"], "target": ["b", None]}), {}, "row 1: a member"),
        (pd.DataFrame({"source": ["a"], "target": ["b"], "x": [1], "y": [2]}), {}, "weight="),
        (TABLE, {"weight": "size"}, "no column 'size'"),
        (pd.DataFrame({"from": [1, None], "to": [2.0, 3.0]}), {}, "row 1: a member"),
        (TABLE[:0], {}, "no rows"),
        (TABLE[["source"]], {}, "1 columns"),
        ("absent.csv", {}, "absent.csv"),
        (EDGES, {"method": "best"}, "One of: auto, pursuit"),
        (EDGES, {"gap": 2}, "gap is 2"),
    ],
)
def test_bad_input_is_refused_with_its_cause(data, options, cause):
    with pytest.raises(coterie.InputError, match=cause):
        coterie.groups(data, **options)


def test_bad_options_are_named():
    with pytest.raises(TypeError, match="no option 'nosie'"):
        coterie.groups(EDGES, nosie=1)
    with pytest.raises(TypeError, match="gap cannot be 'small'"):
        coterie.groups(EDGES, gap="small")
