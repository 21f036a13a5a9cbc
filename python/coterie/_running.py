"""Progress and Ctrl-C."""

import sys
from collections.abc import Callable, Mapping
from contextlib import closing
from typing import Any, NamedTuple, TypeVar

from coterie import _core
from coterie._options import configure, refuse_unknown
from coterie._spreading import spreading

Result = TypeVar("Result")
_QUIET_SECONDS = 1.0
_BAR_WIDTH = 20


class Progress(NamedTuple):
    """What a `progress` function receives. If it returns False, the run stops with its best."""

    stage: str
    fraction: float
    seconds: float


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a run. `result` is the best answer so far."""

    result: Any


class _ProgressLine:
    def __init__(self) -> None:
        self._width = 0

    def __call__(self, progress: Progress) -> None:
        if progress.seconds >= _QUIET_SECONDS:
            bar = "#" * int(progress.fraction * _BAR_WIDTH)
            self._draw(
                f"[{bar:<{_BAR_WIDTH}}] {progress.fraction:4.0%}  {progress.seconds:.0f} s  "
                + progress.stage
            )

    def close(self) -> None:
        if self._width:
            self._draw("", end="\r")

    def _draw(self, text: str, end: str = "") -> None:
        print("\r" + text.ljust(self._width), end=end, file=sys.stderr, flush=True)
        self._width = max(self._width, len(text))


def _someone_is_watching() -> bool:
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())


def run(options: Mapping[str, Any], solve: Callable[[_core.RunOptions], Result]) -> Result:
    """Calls `solve` under the options, of which only those of the run may be left."""
    settings = _core.RunOptions()
    rest = configure(settings, options)
    progress = rest.pop("progress", None)
    executor = rest.pop("executor", None)
    refuse_unknown(rest)
    line = _ProgressLine()
    if not callable(progress):
        progress = line if progress or (progress is None and _someone_is_watching()) else None
    interrupted = False

    def watch(stage: str, fraction: float, seconds: float) -> bool:
        verdict = progress(Progress(stage, fraction, seconds)) if progress else None
        return verdict is None or bool(verdict)

    def on_interrupt() -> None:
        nonlocal interrupted
        interrupted = True

    settings.watch(watch, on_interrupt)
    with closing(line), spreading(settings, executor):
        result = solve(settings)
    if not interrupted:
        return result
    # Returning would let a loop of calls run on, and pass a partial answer for a whole one.
    error = Interrupted("the best answer so far is this exception's result (sys.last_value.result)")
    error.result = result
    raise error
