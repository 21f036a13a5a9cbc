"""Keyword options. Their types stand here; their defaults and meanings come from the library."""

import inspect
import os
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import wraps
from typing import Any, Literal, TypedDict, TypeVar, cast

import numpy as np

from coterie import _core, _files
from coterie._records import fields

Function = TypeVar("Function", bound=Callable[..., object])
Model = Literal["auto", "additive", "linear"]
Basis = Literal["polynomial", "spline", "cosine"]
CountsFormat = Literal[
    "edges", "matrix", "mtx", "mat", "gml", "graphml", "pajek", "sif", "hif", "preflib"
]


class RunOptions(TypedDict, total=False):
    threads: int | None
    time_limit: float | None
    seed: int
    progress: bool | Callable[[Any], bool | None] | None
    executor: Any


class TextOptions(TypedDict, total=False):
    delimiter: str | None
    decimal: Literal[".", ","] | None
    header: bool | None
    variable: str | None


class ReadCountsOptions(TextOptions, total=False):
    order: int
    columns: Sequence[Hashable] | None
    weight: Hashable | None
    merge: Literal["refuse", "sum", "max", "mean"]
    input_format: CountsFormat | None


class ReadPointsOptions(TextOptions, total=False):
    transpose: bool
    names: bool | None


class ProgramOptions(RunOptions, total=False):
    sizes: int | Iterable[int] | None
    all_subsets: bool
    signed: bool


class CheckOptions(ProgramOptions, total=False):
    order: int


class PathOptions(ProgramOptions, ReadCountsOptions, total=False):
    method: Literal["auto", "pursuit", "matching"]
    gap: float
    effort: float
    min_confidence: float
    prior: _core.Prior | _files.Path | None
    raw: bool
    missing: bool
    partition: bool
    stagewise: bool
    largest_first: bool


class GroupsOptions(PathOptions, total=False):
    noise: float | Literal["auto"]


class ModelOptions(TypedDict, total=False):
    model: Model
    basis: Basis | None
    basis_size: int | None
    lambda_: float | None
    lambda_fraction: float | None


class ClusterOptions(ModelOptions, RunOptions, total=False):
    max_clusters: int
    ridge: float | None
    gap: float
    landmarks: int


def _translate(name: str, value: Any) -> tuple[str, Any]:
    """Turns the forms that Python users expect into the library's."""
    if isinstance(value, np.generic):
        value = value.item()
    if name == "noise" and isinstance(value, str) and value == "auto":
        return "_auto_noise", True
    if name == "prior" and isinstance(value, str | os.PathLike):
        return name, _core.read_prior(_files.encode(value))
    if name == "weight":
        return name, "none" if value is None else str(value)
    if name == "sizes" and value is not None:
        sizes = [value] if isinstance(value, int) else list(value)
        if not sizes:
            raise _core.InputError("sizes is empty. Leave it out to allow every size")
        return name, sizes
    if name == "columns" and value is not None and not isinstance(value, str):
        return name, [str(column) for column in value]
    return name, value


def configure(struct: Any, options: Mapping[str, Any]) -> dict[str, Any]:
    """Sets the options that are fields of the struct, and returns the rest. None is the default."""
    rest = {}
    for name, given in options.items():
        if not hasattr(struct, name):
            rest[name] = given
            continue
        field, value = _translate(name, given)
        try:
            if value is not None:
                setattr(struct, field, value)
        except TypeError:
            raise TypeError(f"{name.lstrip('_')} cannot be {given!r}") from None
    return rest


def refuse_unknown(options: Mapping[str, object]) -> None:
    if options:
        raise TypeError(f"there is no option {next(iter(options))!r}")


def within_threads(function: Function) -> Function:
    """Makes `threads=` hold for all that the function does, reading included."""

    @wraps(function)
    def limited(*arguments: Any, **options: Any) -> Any:
        if options.get("threads") is None:
            return function(*arguments, **options)
        run = _core.RunOptions()
        configure(run, {"threads": options["threads"]})
        return _core.with_threads(run.threads, lambda: function(*arguments, **options))

    return cast(Function, limited)


def with_options(*structs: type) -> Callable[[Function], Function]:
    """Lists the structs' fields in the function's docstring, and has it obey `threads`."""

    def document(function: Function) -> Function:
        lines = [inspect.getdoc(function) or "", "", "Other Parameters", "----------------"]
        for struct in structs:
            for name, field in fields(struct).items():
                if not name.startswith("_"):
                    lines.append(f"{name} : default {getattr(struct(), name)!r}")
                    if field.__doc__ and not field.__doc__.startswith("(self)"):  # a signature
                        lines.append(f"    {field.__doc__}")
        if _core.RunOptions in structs:
            lines.append("progress : default None")
            lines.append("    Whether to draw progress, or a function to call with each Progress.")
            lines.append("executor : default None")
            lines.append(
                "    A concurrent.futures executor or a Dask client to spread the work over."
            )
        function.__doc__ = "\n".join(lines)
        return function if inspect.isclass(function) else within_threads(function)

    return document
