"""Points as input."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from coterie import _core, _files
from coterie._options import ReadPointsOptions, configure, refuse_unknown, with_options
from coterie._rows import as_numbers, is_a, is_sparse


@dataclass(frozen=True, eq=False)
class Points:
    """Points with what is known of them. NumPy and scikit-learn take it as an array."""

    values: NDArray[np.floating[Any]]
    """A point a row."""
    names: Sequence[Any] | None = None
    columns: Sequence[Any] | None = None
    notes: Sequence[str] = ()
    """What was assumed or left out, a sentence each."""

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.values, dtype) if copy else np.asarray(self.values, dtype)


@with_options(_core.ReadPointsOptions)
def read_points(
    path: _files.Path, *, threads: int | None = None, **options: Unpack[ReadPointsOptions]
) -> Points:
    """Reads points from delimited text, .npy or .mat."""
    settings = _core.ReadPointsOptions()
    refuse_unknown(configure(settings, options))
    with _files.reworded_errors():
        values, columns, names, notes = _core.read_points(_files.encode(path), settings)
    return Points(values.reshape(-1, columns), names or None, None, [*map(_files.reword, notes)])


def as_points(data: Any) -> Points:
    """The values are contiguous float32 or float64, and are copied only if they were not."""
    if isinstance(data, str | os.PathLike):
        return read_points(data)
    names, columns = None, None
    notes: Sequence[str] = ()
    if isinstance(data, Points):
        names, columns, notes = data.names, data.columns, data.notes
    elif is_a(data, "pandas", "DataFrame"):
        names, columns = data.index, data.columns.tolist()
    elif is_sparse(data):
        data = data.toarray()
    elif np.ma.is_masked(data):
        raise _core.InputError("the points have masked values")
    values = np.asarray(data)
    if values.ndim != 2:
        raise _core.InputError(f"points need a row each, but their shape is {values.shape}")
    if np.can_cast(values.dtype, np.float32):
        return Points(np.ascontiguousarray(values, np.float32), names, columns, notes)
    return Points(np.ascontiguousarray(as_numbers(values, "the points")), names, columns, notes)
