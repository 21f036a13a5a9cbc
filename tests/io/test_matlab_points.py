"""Points in a MATLAB file get the labels that the same points get from a .npy file."""

import numpy as np
import pytest
import scipy.io
import scipy.sparse

RANDOM = np.random.default_rng(0)
PLANES = np.vstack([RANDOM.normal(size=(20, 2)) @ RANDOM.normal(size=(2, 12)) for _ in range(2)])
POINTS = RANDOM.permutation(PLANES)
TRACKS = np.concatenate([POINTS.reshape(40, 6, 2).transpose(2, 0, 1), np.ones((1, 40, 6))])


@pytest.mark.parametrize(
    ("variables", "options"),
    [
        ({"fea": POINTS, "gnd": np.ones((40, 1))}, []),
        ({"X": scipy.sparse.csc_array(POINTS)}, []),
        ({"X": POINTS.T, "K": np.eye(3)}, ["--variable", "X", "--transpose"]),
        ({"images": POINTS.T.reshape(3, 4, 40, order="F")}, ["--transpose"]),
        ({"x": TRACKS}, []),
    ],
)
def test_labels_match_those_from_npy(coterie, tmp_path, variables, options):
    np.save(tmp_path / "a.npy", POINTS)
    scipy.io.savemat(tmp_path / "a.mat", variables)
    expected = coterie.json("cluster", "a.npy", "-k", 2)["labels"]
    assert coterie.json("cluster", "a.mat", "-k", 2, *options)["labels"] == expected


def test_several_matrices_need_the_option(coterie, tmp_path):
    scipy.io.savemat(tmp_path / "a.mat", {"X": POINTS, "K": np.eye(3)})
    assert '--variable: "X" (40×12), "K" (3×3)' in coterie.error("cluster", "a.mat")
