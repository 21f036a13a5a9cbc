"""Printing and pickling for the library's structs, and for the classes that extend them."""

from typing import Any

from coterie import _core


def _struct_of(cls: type) -> Any:
    return next(base for base in cls.__mro__ if base.__module__ == _core.__name__)


def fields(cls: type) -> dict[str, property]:
    members = vars(_struct_of(cls)).items()
    return {name: field for name, field in members if isinstance(field, property) and field.fset}


def blank(cls: type) -> object:
    struct = _struct_of(cls)
    record: object = struct.__new__(cls)
    struct.__init__(record)
    return record


def _reduce(record: object) -> tuple[object, ...]:
    values = {name: getattr(record, name) for name in fields(type(record))}
    return blank, (type(record),), (getattr(record, "__dict__", None), values)


def _repr(record: object) -> str:
    names = (name for name in fields(type(record)) if not name.startswith("_"))
    values = ", ".join(f"{name}={getattr(record, name)!r}" for name in names)
    return f"{type(record).__name__}({values})"


def _complete() -> None:
    for struct in vars(_core).values():
        if isinstance(struct, type) and not issubclass(struct, Exception) and fields(struct):
            for name, method in {"__reduce__": _reduce, "__repr__": _repr}.items():
                setattr(struct, name, method)


_complete()
