"""The guarantees of Yuan & Li (2014) for one regression and a set T of its groups."""

from collections.abc import Iterable
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from coterie import _core
from coterie._core import RecoveryCondition, SupportCertificate
from coterie._options import ModelOptions, configure, refuse_unknown
from coterie._points import as_points

__all__ = [
    "RecoveryCondition",
    "Regression",
    "SupportCertificate",
    "certify_support",
    "check_recovery",
    "regression_of",
]


class Regression(_core.GroupRegression):
    """minimise ‖z − Ψβ‖²/(2p) + λ Σ ‖β_g‖₂, where `atoms` holds Ψ's columns as groups × q × p."""

    def __init__(self, target: ArrayLike, atoms: ArrayLike, lambda_: float) -> None:
        super().__init__()
        z, psi = np.asarray(target, np.float64), np.asarray(atoms, np.float64)
        if psi.ndim != 3 or z.shape != psi.shape[2:]:
            raise _core.InputError(f"atoms has shape {psi.shape}, but needs groups × q × {z.size}")
        self.target, self._atoms, self.q, self.lambda_ = (
            z.ravel(),
            psi.ravel(),
            psi.shape[1],
            lambda_,
        )

    @property
    def atoms(self) -> NDArray[np.float64]:
        return self._atoms.reshape(-1, self.q, self.target.size)


def regression_of(points: Any, row: int, **options: Unpack[ModelOptions]) -> Regression:
    """The regression of one row under the additive or the linear model. Group g is row g."""
    model = _core.ClusterOptions()
    refuse_unknown(configure(model, {"model": "additive", **options}))
    found = _core.regression_of(as_points(points).values, row, model)
    z = found.target
    return Regression(z, found._atoms.reshape(-1, found.q, z.size), found.lambda_)


def _indices(support: Iterable[int]) -> list[int]:
    """T as indices, from those or from a mask such as `labels == 0`."""
    groups = np.array(list(support))
    indices: list[int] = (np.flatnonzero(groups) if groups.dtype == bool else groups).tolist()
    return indices


def certify_support(regression: Regression, support: Iterable[int]) -> SupportCertificate:
    """Proposition 1: whether every minimiser vanishes outside the support, by solving on it."""
    return _core.certify_support(regression, _indices(support))


def check_recovery(
    regression: Regression, support: Iterable[int], reference: ArrayLike = ()
) -> RecoveryCondition:
    """Lemma 1, with its bound on the error from `reference`: by default, the least-squares fit."""
    return _core.check_recovery(regression, _indices(support), np.ravel(reference).tolist())
