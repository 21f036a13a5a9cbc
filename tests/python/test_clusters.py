import json
import pickle

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.estimator_checks import check_estimator

import coterie
from coterie import guarantees


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({}, ""),
        ({"k": 3, "landmarks": 90, "seed": 4}, "-k 3 --landmarks 90 --seed 4"),
        ({"model": "linear", "ridge": 0.5}, "--model linear --ridge 0.5"),
        (
            {"model": "additive", "basis": "cosine", "basis_size": 2, "lambda_": 0.2},
            "--model additive --basis cosine -q 2 --lambda 0.2",
        ),
    ],
)
def test_the_package_gives_what_the_command_gives(planted, command, tmp_path, options, flags):
    np.save(tmp_path / "points.npy", planted[0])
    expected = command.json("cluster", "points.npy", "--affinity", "a.csv", *flags.split())
    result = coterie.cluster(planted[0], **options)
    assert result.labels.tolist() == expected["labels"]
    edges = pd.read_csv(tmp_path / "a.csv")
    assert result.affinity.nnz == 2 * len(edges)
    assert np.allclose(result.affinity[edges.target - 1, edges.source - 1], edges.weight)
    pickle.loads(pickle.dumps(result)).write_affinity(tmp_path / "b.csv")
    assert (tmp_path / "a.csv").read_text() == (tmp_path / "b.csv").read_text()


def test_every_form_of_points(planted, tmp_path):
    points, truth = planted
    frame = pd.DataFrame(points, index=[f"p{i}" for i in range(len(points))]).add_prefix("x")
    frame.to_csv(tmp_path / "points.csv")
    whole = (1000 * points).astype(">i2")
    for form in whole, points.tolist(), np.asfortranarray(points), scipy.sparse.csr_array(points):
        assert coterie.cluster(form, 3).labels.tolist() == truth.tolist()
    for form in frame, tmp_path / "points.csv", coterie.read_points(tmp_path / "points.csv"):
        result = coterie.cluster(form, 3)
        assert result.to_pandas().to_dict() == dict(zip(frame.index, truth, strict=True))
    assert "p149" in result.show().html
    result.write(tmp_path / "labels.json")
    assert json.loads((tmp_path / "labels.json").read_text())["labels"] == truth.tolist()
    assert coterie.read_labels(tmp_path / "labels.json").tolist() == truth.tolist()
    shuffled = pd.Series(truth, frame.index).sample(frac=1, random_state=0).map(str)
    assert coterie.score_labels(tmp_path / "labels.json", shuffled).accuracy == 1
    with pytest.raises(coterie.InputError, match="columns differ"):
        coterie.cluster(frame, 3).predict(frame[frame.columns[::-1]])


@pytest.mark.parametrize(
    ("points", "cause"),
    [
        ([[1, 2], [3, np.nan]], "row 2"),
        ([["a", "b"]], "real numbers"),
        ([[1j, 2]], "real numbers"),
        ([1, 2], "shape"),
        (np.ma.masked_equal([[1, 2]], 1), "masked"),
    ],
)
def test_bad_points_are_refused(points, cause):
    with pytest.raises(coterie.InputError, match=cause):
        coterie.cluster(points)


def test_the_estimator_labels_new_points(planted):
    points, truth = planted
    estimator = coterie.SubspaceClustering().fit(points[::2])
    assert estimator.n_clusters_ == 3
    assert estimator.predict(points[1::2]).tolist() == truth[1::2].tolist()
    assert estimator.predict(points[::2]).tolist() == estimator.labels_.tolist()


def test_the_estimator_warns_of_a_partial_answer(planted):
    with pytest.warns(ConvergenceWarning):
        coterie.SubspaceClustering(3, time_limit=1e-9).fit(planted[0])


def test_scikit_learns_checks():
    check_estimator(coterie.SubspaceClustering(), on_skip=None)


def test_the_plot_sorts_the_affinities_into_blocks(planted):
    plt.switch_backend("agg")
    figure = coterie.cluster(np.random.default_rng(0).permutation(planted[0]), 3).plot()
    image = figure.axes[0].images[0].get_array()
    assert sum(image[i : i + 50, i : i + 50].sum() for i in (0, 50, 100)) > 0.95 * image.sum()
    plt.close(figure)


def test_guarantees(planted):
    points, truth = planted
    regression = guarantees.regression_of(points, 0, model="linear")
    own = np.flatnonzero(truth == 0)[1:]
    certificate = guarantees.certify_support(regression, own)
    residual = regression.target - certificate.beta @ regression.atoms[own, 0]
    outside = np.abs(regression.atoms[truth != 0, 0] @ residual).max() / points.shape[1]
    assert certificate.holds
    assert certificate.correlation == pytest.approx(outside)
    assert not guarantees.certify_support(regression, truth == 1).holds

    orthogonal = guarantees.Regression([3, 0, 0], np.sqrt(3) * np.eye(3)[:, None], 0.1)
    condition = guarantees.check_recovery(orthogonal, [0])
    assert (condition.holds, condition.delta) == (True, 1)
    assert condition.error_bound == pytest.approx(0.1)
