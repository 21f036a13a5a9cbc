"""What every reader and writer shares."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal

from coterie import _core

Path = str | os.PathLike[str]
Format = Literal["table", "csv", "json", "hif"]

# Quoted text is the user's own, and is matched only to be passed over.
_FLAG = re.compile(
    r'"[^"]*"|--(columns|decimal|delimiter|header|input-format|merge|names|order|transpose|variable'
    r"|weight)\b(?: (yes|no|none|sum|max|mean|point|comma|space|\d+)\b)?"
)
_VALUES = {"yes": True, "no": False, "none": None, "point": ".", "comma": ",", "space": " "}


def _as_keyword(flag: re.Match[str]) -> str:
    name, word = flag.groups()
    if name is None:
        return flag[0]
    value = "" if word is None else word if word.isdigit() else repr(_VALUES.get(word, word))
    return f"{name.replace('-', '_')}={value}"


def reword(message: str) -> str:
    """The readers advise the command's options, such as --merge sum; here that is merge='sum'."""
    return _FLAG.sub(_as_keyword, message)


@contextmanager
def reworded_errors() -> Iterator[None]:
    try:
        yield
    except _core.InputError as error:
        raise _core.InputError(reword(str(error))) from None


def encode(path: Path) -> bytes:
    name = os.fsencode(os.path.expanduser(path))  # noqa: PTH111
    if b"\0" in name:
        raise _core.InputError("a file's name cannot hold a zero byte")
    return name


def write(
    path: Path, format: Format | None, render: Callable[[str], str], threads: int = 1
) -> None:
    name = encode(path)
    word = format or _core.format_for(name)
    _core.write_file(name, _core.with_threads(threads, lambda: render(word)))
