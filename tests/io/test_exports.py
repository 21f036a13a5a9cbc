"""Files as networkx, SciPy and NumPy really write them give the same groups as a clean one."""

import gzip

import networkx as nx
import numpy as np
import pytest
import scipy.io
import scipy.sparse

MATRIX = np.array([[0, 3, 1, 0], [3, 0, 1, 0], [1, 1, 0, 4], [0, 0, 4, 0]])
GROUPS = {("1", "2", "3"): 1, ("1", "2"): 2, ("3", "4"): 4}


def groups_in(coterie, *arguments):
    found = coterie.json("groups", *arguments)["groups"]
    return {tuple(group["members"]): group["weight"] for group in found}


@pytest.mark.parametrize("name", ["network", "network.gz"])
@pytest.mark.parametrize(
    "write",
    [nx.write_edgelist, nx.write_weighted_edgelist, nx.write_gml, nx.write_graphml, nx.write_pajek],
)
def test_networkx(coterie, tmp_path, write, name):
    write(nx.from_numpy_array(MATRIX, nodelist=["1", "2", "3", "4"]), tmp_path / name)
    assert groups_in(coterie, name) == GROUPS


@pytest.mark.parametrize("form", [np.array, scipy.sparse.coo_array])
@pytest.mark.parametrize("symmetry", ["general", "symmetric"])
def test_matrix_market(coterie, tmp_path, form, symmetry):
    scipy.io.mmwrite(tmp_path / "a.mtx", form(MATRIX), symmetry=symmetry)
    assert groups_in(coterie, "a.mtx") == GROUPS


def test_numpy_text(coterie, tmp_path):
    np.savetxt(tmp_path / "a.txt", MATRIX)
    assert groups_in(coterie, "a.txt") == GROUPS


@pytest.mark.parametrize("compressed", [False, True])
@pytest.mark.parametrize(
    "value",
    [
        MATRIX.astype("f4"),
        MATRIX.astype("u1"),
        MATRIX.astype("i8"),
        scipy.sparse.csc_array(MATRIX.astype(float)),
        {"title": "a struct", "A": scipy.sparse.csc_array(MATRIX.astype(float))},
    ],
)
def test_matlab(coterie, tmp_path, value, compressed):
    variables = {"n": 4, "counts": value, "info": np.ones((4, 2))}
    scipy.io.savemat(tmp_path / "a.mat", variables, do_compression=compressed)
    assert groups_in(coterie, "a.mat") == GROUPS


def test_matlab_variable_is_picked_by_name(coterie, tmp_path):
    scipy.io.savemat(tmp_path / "a.mat", {"A": 2 * MATRIX, "B": MATRIX})
    assert '--variable: "A" (4×4), "B" (4×4)' in coterie.error("groups", "a.mat")
    assert groups_in(coterie, "a.mat", "--variable", "B") == GROUPS
    assert 'called "C"' in coterie.error("groups", "a.mat", "--variable", "C")


@pytest.mark.parametrize("compressed", [False, True])
def test_matlab_file_cut_short_is_refused(coterie, tmp_path, compressed):
    path = tmp_path / "a.mat"
    upper = np.triu(np.random.default_rng(0).random((30, 30)))
    scipy.io.savemat(path, {"A": upper}, do_compression=compressed)
    path.write_bytes(path.read_bytes()[:-600])
    assert "cut short" in coterie.error("groups", "a.mat")


def test_gzip_cut_short_is_refused(coterie, tmp_path):
    (tmp_path / "a.gz").write_bytes(gzip.compress(b"a b 1\nb c 2\n")[:-6])
    assert "cut short" in coterie.error("groups", "a.gz")


def test_gzip_streams_are_joined_and_nothing_after_them_is_dropped(coterie, tmp_path):
    joined = gzip.compress(b"a b\n") + gzip.compress(b"c d\n")
    (tmp_path / "a.gz").write_bytes(joined + bytes(9))
    assert coterie("project", "a.gz").stdout == "a\tb\t1\nc\td\t1\n"
    (tmp_path / "a.gz").write_bytes(joined + b"e f\n")
    assert "followed by something else" in coterie.error("project", "a.gz")
