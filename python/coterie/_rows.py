"""Lists the rows of whatever holds counts. The library then applies its readers' rules to them."""

import sys
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from itertools import chain
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from coterie import _core
from coterie._core import InputError

_SAMPLE_ROWS = 20
Options = Mapping[str, Any]


class Rows(NamedTuple):
    nodes: list[Any]
    members: ArrayLike  # indices of nodes, row after row
    weights: Any  # None if there are none
    name: str  # what messages call the data
    place: str  # and one of its rows
    order: int = 2


def is_a(data: object, module: str, name: str) -> bool:
    """No instance can exist before its module is imported, so this need not import it."""
    return isinstance(data, getattr(sys.modules.get(module), name, ()))


def is_sparse(data: object) -> bool:
    return is_a(data, "scipy.sparse", "sparray") or is_a(data, "scipy.sparse", "spmatrix")


def refuse_missing(nodes: Collection[Any], name: str) -> None:
    if set(map(type, nodes)) <= {int, str}:
        return
    if any(node is None or (isinstance(node, Real) and node != node) for node in nodes):
        raise InputError(f"{name}: a member is None or NaN")


def _from_subsets(subsets: Sequence[Any], weights: Any, name: str, place: str) -> Rows:
    if not all(
        issubclass(kind, tuple | list | frozenset | set) for kind in set(map(type, subsets))
    ):
        raise InputError(f"{name}: each {place} must be a tuple of members, such as ('a', 'b')")
    orders = set(map(len, subsets)) or {2}
    if len(orders) > 1:
        raise InputError(f"{name}: one {place} has {min(orders)} members, and one {max(orders)}")
    members, nodes = _core.number_objects(tuple(chain.from_iterable(subsets)))
    refuse_missing(nodes, name)
    return Rows(nodes, members, weights, name, place, orders.pop())


def _from_list(data: Iterable[Any], order: int) -> Rows:
    rows = list(data)
    if not all(isinstance(row, tuple | list | frozenset | set) for row in rows):
        raise InputError("the list: each row must be a tuple, such as ('a', 'b', 2)")
    if rows and all(
        isinstance(row, list) and len(row) == len(rows) and all(isinstance(x, Real) for x in row)
        for row in rows
    ):
        raise InputError("this could be a matrix or rows. Pass a NumPy array, or a list of tuples")
    if {len(row) for row in rows} <= {order}:
        return _from_subsets(rows, None, "the list", "row")
    if not all(isinstance(row, tuple | list) and len(row) == order + 1 for row in rows):
        raise InputError(
            f"the list: rows must all hold {order} members, or all hold those and a weight. "
            "Use order= for larger subsets"
        )
    return _from_subsets([row[:-1] for row in rows], [row[-1] for row in rows], "the list", "row")


def _from_matrix(matrix: Any, nodes: list[Any] | None = None) -> Rows:
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1]:
        raise InputError(
            f"a matrix of counts is square, but this has shape {matrix.shape}. "
            "Pass rows of members as a DataFrame or a list of tuples"
        )
    places: tuple[Any, ...]
    if is_sparse(matrix):
        entries = matrix.tocsr(copy=True)
        entries.sum_duplicates()
        entries.eliminate_zeros()
        entries = entries.tocoo()
        places, values = (entries.row, entries.col), entries.data
    else:
        matrix = np.asarray(np.ma.filled(matrix, 0))
        places = np.nonzero(matrix if matrix.dtype == bool else as_numbers(matrix, "the matrix"))
        values = matrix[places]
    nodes = list(range(matrix.shape[0])) if nodes is None else nodes
    weights = None if values.dtype == bool else values
    return Rows(nodes, np.column_stack(places), weights, "the matrix", "entry")


def as_numbers(values: Any, name: str) -> np.ndarray[Any, Any]:
    """None becomes NaN, which the library refuses with its place."""
    array = np.asarray(values)
    try:
        if array.dtype.kind in "cmM":
            raise TypeError(f"the values are {array.dtype}")
        return array.astype(np.float64, copy=False)
    except (TypeError, ValueError) as error:
        raise InputError(f"{name}: real numbers are needed: {error}") from None


def _find_columns(
    header: Iterable[Any], rows: Iterable[Iterable[Any]], name: str, **given: Any
) -> tuple[list[int], int | None]:
    settings = _core.ReadCountsOptions()
    for option, value in given.items():
        setattr(settings, option, value)
    cells = [[str(cell) for cell in row] for row in rows]
    return _core.find_columns([str(column) for column in header], cells, settings, name)


def _from_frame(frame: Any, options: Options) -> Rows:
    import pandas as pd

    names = frame.columns.tolist()
    columns = options.get("columns")
    if columns is None and len(frame) == len(names) > 0 and set(frame.index) == set(names):
        if len(set(names)) < len(names):
            raise InputError("the matrix: a name is used twice")
        return _from_matrix(frame.loc[names].to_numpy(), names)

    def number_of(column: Hashable) -> str:
        if column not in names:
            raise InputError(f"the table: there is no column {column!r} among {names[:20]}")
        return str(names.index(column) + 1)

    given: dict[str, Any] = {"order": options.get("order") or len(columns or ()) or 2}
    if columns is not None:
        given["columns"] = [number_of(column) for column in columns]
    if "weight" in options:
        given["weight"] = "none" if options["weight"] is None else number_of(options["weight"])
    header = [] if names == list(range(len(names))) else names
    sample = frame.iloc[:_SAMPLE_ROWS].to_numpy(object)
    members, weight = _find_columns(header, sample, "the table", **given)

    arrays = [_column(frame, position) for position in members]
    if len({array.dtype for array in arrays}) > 1:  # so that 1 does not become 1.0 or "1"
        arrays = [array.astype(object) for array in arrays]
    cells = np.column_stack(arrays).ravel()
    if cells.dtype == object:
        codes, nodes = _core.number_objects(tuple(cells.tolist()))
    else:
        codes, distinct = pd.factorize(cells, use_na_sentinel=False)
        nodes = pd.Index(distinct).tolist()
    if (missing := pd.isna(np.fromiter(nodes, object))[codes]).any():
        raise InputError(f"the table, row {missing.argmax() // len(members)}: a member is missing")
    weights = None if weight is None else _column(frame, weight)
    return Rows(nodes, codes, weights, "the table", "row", len(members))


def _column(frame: Any, position: int) -> np.ndarray[Any, Any]:
    column = frame[frame.columns[position]] if frame.columns.is_unique else frame.iloc[:, position]
    return np.asarray(column)


def _weight_attribute(examples: Mapping[Any, Any], options: Options) -> Any:
    """Which attribute holds the weight, given a value of each; None if there is none."""
    if "weight" in options:
        if options["weight"] is not None and options["weight"] not in examples:
            raise InputError(f"the graph: no edge has the attribute {options['weight']!r}")
        return options["weight"]
    if "weight" in examples:
        return "weight"
    numeric = {name: value for name, value in examples.items() if isinstance(value, Real | str)}
    header, row = ["source", "target", *numeric], ["a", "b", *numeric.values()]
    _, column = _find_columns(header, [row], "the graph", columns=["1", "2"])
    return None if column is None else header[column]


def _edges_of(graph: Any) -> tuple[list[Any], ArrayLike, list[Any]]:
    """The nodes, and each edge's ends and attributes."""
    nodes, ends, attributes = _core.list_edges(graph.adjacency(), graph.is_directed())
    if graph.is_multigraph():
        ends = ends.reshape(-1, 2).repeat(list(map(len, attributes)), axis=0)
        attributes = [data for parallel in attributes for data in parallel.values()]
    return nodes, ends.ravel(), attributes


def _from_networkx(graph: Any, options: Options) -> Rows:
    nodes, members, attributes = _edges_of(graph)
    examples = attributes[0] if attributes else {}
    if options.get("weight", "weight") not in examples:
        examples = {name: value for data in attributes for name, value in data.items()}
    name = _weight_attribute(examples, options)
    if name is None:
        return _from_edges(nodes, members, None, name)
    numbers = _core.numbers_under(attributes, name)
    if len(numbers) == len(attributes):
        return Rows(nodes, members, numbers, "the graph", "edge")
    weights = [data.get(name) for data in attributes]
    return _from_edges(nodes, members, weights, name)


def _from_igraph(graph: Any, options: Options) -> Rows:
    named = "name" in graph.vs.attributes()
    nodes = graph.vs["name"] if named else list(range(graph.vcount()))
    refuse_missing(nodes, "the graph")
    values = {name: graph.es[name] for name in graph.es.attributes()}
    examples = {name: next((x for x in values[name] if x is not None), None) for name in values}
    name = _weight_attribute(examples, options)
    members = np.fromiter(chain.from_iterable(graph.get_edgelist()), np.uint32)
    return _from_edges(nodes, members, values.get(name), name)


def _from_edges(nodes: list[Any], members: Any, weights: list[Any] | None, name: Any) -> Rows:
    if weights is not None and None in weights:
        edge = weights.index(None)
        source, target = (nodes[member] for member in members[2 * edge : 2 * edge + 2])
        raise InputError(
            f"the graph: the edge ({source!r}, {target!r}) has no {name!r}. "
            "Give every edge one, or ignore them all with weight=None"
        )
    return Rows(nodes, members, weights, "the graph", "edge")


def rows_of(data: Any, options: Options) -> Rows:
    if is_a(data, "networkx", "Graph"):
        return _from_networkx(data, options)
    if is_a(data, "igraph", "Graph"):
        return _from_igraph(data, options)
    if is_a(data, "pandas", "DataFrame"):
        return _from_frame(data, options)
    if options.get("weight") is not None or options.get("columns") is not None:
        raise InputError(f"a {type(data).__name__} has no columns or attributes to pick from")
    if isinstance(data, np.ndarray) or is_sparse(data):
        return _from_matrix(data)
    if is_a(data, "pandas", "Series") and data.index.nlevels > 1:
        return _from_subsets(data.index.tolist(), data.to_numpy(), "the series", "index")
    if isinstance(data, Mapping):
        return _from_subsets(list(data), list(data.values()), "the dict", "key")
    if isinstance(data, Iterable) and not isinstance(data, bytes):
        return _from_list(data, options.get("order") or 2)
    raise TypeError(f"counts cannot be read from a {type(data).__name__}")
