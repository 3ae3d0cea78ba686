"""The cgt language, and the limits on work."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any, TypeAlias

from . import _native

MOST_THREADS = 1024
Path: TypeAlias = str | os.PathLike[str]


@dataclass(frozen=True)
class Limits:
    threads: int | None = None
    time_limit: float | None = None
    memory_limit: int | None = None
    checkpoint: int | None = None

    def __post_init__(self) -> None:
        if self.threads is not None and not (isinstance(self.threads, int) and 1 <= self.threads <= MOST_THREADS):
            raise ValueError(f"threads must be an integer from 1 to {MOST_THREADS}")
        if self.time_limit is not None and not (isinstance(self.time_limit, Real) and self.time_limit > 0):
            raise ValueError("time_limit must be a positive number of seconds")
        if self.memory_limit is not None and not (isinstance(self.memory_limit, int) and self.memory_limit >= 10**6):
            raise ValueError("memory_limit must be an integer count of bytes from a million up, such as 8 * 2**30")


def _limits(threads: int | None, time_limit: float | None, memory_limit: int | None, checkpoint: Path | None) -> Limits:
    limits = Limits(threads, time_limit, memory_limit)
    if checkpoint is None:
        return limits
    # The file must stay the same one if the working directory changes.
    return replace(limits, checkpoint=_native.open_checkpoint(os.path.abspath(checkpoint)))


def configure(
    *,
    threads: int | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    checkpoint: Path | None = None,
) -> None:
    """Sets the limits for each later call, and for each statement of a session. What is left out gets its default.

    The defaults are a thread for each core, no time limit, and three quarters of the machine's memory. `time_limit` is
    in seconds. `memory_limit` is in bytes, and counts what cgt holds but not what Python does. `checkpoint` is a file
    in which costly results are kept, so that work which is stopped can go on.
    """
    _native.configure(_limits(threads, time_limit, memory_limit, checkpoint))


class Session:
    """Runs text in the cgt language, and keeps its variables. Games and functions pass freely in and out.

        >>> session = Session()
        >>> session["n"] = 3
        >>> session.run("G = domineering(2, n); temperature(G)")
        Fraction(5, 4)

    Its limits take the place of those from `configure`.
    """

    def __init__(
        self,
        *,
        threads: int | None = None,
        time_limit: float | None = None,
        memory_limit: int | None = None,
        checkpoint: Path | None = None,
    ) -> None:
        self._interpreter = _native.Interpreter(_limits(threads, time_limit, memory_limit, checkpoint))

    def run(self, text: str, name: str = "input") -> Any:
        """Gives the result of the last statement, and prints those of the others. Errors call the text `name`."""
        return self._interpreter.run(name, text)

    def __getitem__(self, name: str) -> Any:
        if name not in self:
            raise KeyError(name)
        return self.run(name)

    def __setitem__(self, name: str, value: object) -> None:
        self._interpreter.set(name, value)

    def __iter__(self) -> Iterator[str]:
        return iter(self._interpreter.variables())
