"""The scikit-learn face of `cluster`."""

import warnings
from numbers import Integral
from typing import Any, Self

import numpy as np
from joblib import effective_n_jobs
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.validation import check_is_fitted, check_random_state, validate_data

from coterie import _core
from coterie._clusters import cluster
from coterie._options import Basis, Model, RunOptions, with_options

_DEFAULT = _core.ClusterOptions()
_ACCEPTED = {"accept_sparse": "csr", "dtype": [np.float64, np.float32], "order": "C"}


@with_options(_core.ClusterOptions)
class SubspaceClustering(ClusterMixin, BaseEstimator):  # type: ignore[misc]
    """Clusters points that lie near a union of subspaces, each perhaps bent by its own curve.

    Parameters
    ----------
    n_clusters : int or None
        None estimates the number.
    lambda_absolute : float or None
        What is listed below as `lambda_`.
    random_state : int, RandomState or None
    n_jobs : int or None
        Threads. None uses every core.
    time_limit : float or None
        Seconds after which `fit` keeps its best answer so far, and warns.
    verbose : bool
        Whether to draw progress.

    Attributes
    ----------
    labels_ : ndarray
        From 0, or -1 for a point in no cluster, such as a row of zeros.
    n_clusters_ : int
    affinity_matrix_ : scipy.sparse.csr_array
    result_ : Clusters
        The evidence, the embedding, plots and writers.
    """

    def __init__(
        self,
        n_clusters: int | None = None,
        *,
        max_clusters: int = _DEFAULT.max_clusters,
        model: Model = "auto",
        basis: Basis | None = None,
        basis_size: int | None = None,
        lambda_absolute: float | None = None,
        lambda_fraction: float | None = None,
        ridge: float | None = None,
        gap: float = _DEFAULT.gap,
        landmarks: int = _DEFAULT.landmarks,
        random_state: int | np.random.RandomState | None = 0,
        n_jobs: int | None = None,
        time_limit: float | None = None,
        verbose: bool = False,
    ) -> None:
        self.n_clusters = n_clusters
        self.max_clusters = max_clusters
        self.model = model
        self.basis = basis
        self.basis_size = basis_size
        self.lambda_absolute = lambda_absolute
        self.lambda_fraction = lambda_fraction
        self.ridge = ridge
        self.gap = gap
        self.landmarks = landmarks
        self.random_state = random_state
        self.n_jobs = n_jobs
        self.time_limit = time_limit
        self.verbose = verbose

    def _run_options(self) -> RunOptions:
        threads = None if self.n_jobs is None else effective_n_jobs(self.n_jobs)
        return {"threads": threads, "progress": bool(self.verbose)}

    def fit(self, X: ArrayLike, y: object = None, executor: Any = None) -> Self:
        """Clusters the rows of X. y is ignored. `executor` is as in `cluster`."""
        points = validate_data(self, X, ensure_min_features=2, **_ACCEPTED)
        options = self.get_params(deep=False)
        seed = options.pop("random_state")
        if not isinstance(seed, Integral):
            seed = check_random_state(seed).randint(2**31)
        # scikit-learn takes a name that ends in an underscore for a fitted attribute.
        options["lambda_"] = options.pop("lambda_absolute")
        del options["n_clusters"], options["n_jobs"], options["verbose"]
        options |= {"seed": seed, "executor": executor, **self._run_options()}
        result = cluster(points, self.n_clusters, **options)
        if result.status != "converged":
            warnings.warn(result.summary, ConvergenceWarning, stacklevel=2)
        self.result_ = result
        self.labels_ = result.labels
        self.n_clusters_ = result.clusters
        return self

    @property
    def affinity_matrix_(self) -> Any:
        check_is_fitted(self)
        return self.result_.affinity

    def predict(self, X: ArrayLike) -> NDArray[np.int64]:
        """Labels new points by regressing them on those of `fit`."""
        check_is_fitted(self)
        points = validate_data(self, X, reset=False, **_ACCEPTED)
        return self.result_.predict(points, **self._run_options())

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags
