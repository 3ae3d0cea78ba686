"""Surveys on a Dask cluster. It needs `distributed`, and `cgt_lang` on every worker."""

import math
import os
import pickle
import time
import uuid
from collections import Counter, deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import cloudpickle
import dask.config
from distributed import Client, Future, Worker, get_worker, wait

from . import _native
from ._console import STANDARD, Console
from ._convert import survey_of
from ._errors import CgtError, MemoryLimitError, refusal

# Long enough to hide the cost of a task, and short enough that a worker that dies takes little with it.
BATCH_SECONDS = 1.0
LARGEST_BATCH = 10_000
BATCHES_PER_THREAD = 2
# Dask stops giving work to a worker near its limit. cgt takes this much of the room below that, as memory that has been
# freed is not all given back.
SHARE_OF_ROOM = 0.75
DEFAULT_PAUSE_FRACTION = 0.8
# An item that runs out of memory so many times is itself too large.
MOST_TRIES = 3

# On a worker: the surveys whose batches should stop.
_abandoned: set[str] = set()


@lru_cache(maxsize=8)
def _function(pickled: bytes) -> Any:
    """A worker keeps the function from batch to batch, and with it all that is known of its games."""
    return pickle.loads(pickled)


@dataclass
class _Report(Console):
    """What a worker has to say about one batch."""

    survey: str
    lines: str = ""
    seconds: float = 0
    warnings: list[str] = field(default_factory=list)
    error: BaseException | None = None
    # Its address, if it has no memory left for more.
    full_worker: str = ""
    can_restart: bool = False

    def warn(self, report: str) -> None:
        self.warnings.append(report)

    def poll(self) -> None:
        if self.survey in _abandoned:
            raise CgtError("the survey has been given up")

    def progress(self, done: int, total: int) -> None:
        self.poll()


def _pausing_point(worker: Worker) -> float:
    """How many bytes its process may take before Dask gives it no more work."""
    manager = worker.memory_manager
    return (manager.memory_limit or math.inf) * (manager.memory_pause_fraction or DEFAULT_PAUSE_FRACTION)


def _room(worker: Worker) -> int | None:
    """How many bytes cgt may hold."""
    held_by_python = worker.monitor.get_process_memory() - _native.memory_in_use()
    room = SHARE_OF_ROOM * (_pausing_point(worker) - held_by_python)
    return max(1, int(room)) if math.isfinite(room) else None


def _survey_batch(survey: str, items: bytes, function: bytes, seconds: float | None) -> _Report:
    report, start, worker = _Report(survey), time.perf_counter(), get_worker()
    question = (pickle.loads(items), _function(function), _native.hold(seconds))
    room = _room(worker)
    report.lines, report.error = _native.survey_batch(question, report, room)
    report.seconds = time.perf_counter() - start
    is_crowded = isinstance(report.error, MemoryLimitError) and room and _native.memory_in_use() > room / 2
    if is_crowded or worker.monitor.get_process_memory() > _pausing_point(worker):
        report.full_worker, report.can_restart = worker.address, bool(worker.nanny)
    return report


def _restart(client: Client, report: _Report) -> None:
    """Numbers, ups and nimbers are never freed, so only a new process has room again."""
    if not report.can_restart:
        message = f"the worker {report.full_worker} has filled its memory, and has no nanny to restart it"
        advice = "restart it, or give it more memory; a journal keeps the results so far"
        raise refusal(message, advice, MemoryLimitError)
    # Another of its batches may have had it restarted already.
    if report.full_worker in client.nthreads():
        # Some seconds after a worker has left, a cluster closes it for good if it is away, even for a later restart.
        with dask.config.set({"distributed.deploy.lost-worker-timeout": "52 weeks"}):
            client.restart_workers([report.full_worker], raise_for_error=False)


def _abandon(survey: str) -> None:
    _abandoned.add(survey)


def survey(
    client: Client,
    xs: Iterable[Any],
    f: Callable[[Any], object] | str,
    path: str | os.PathLike[str] | None = None,
    seconds: float | None = None,
    *,
    batch_size: int | None = None,
) -> list[Any]:
    """Like `cgt_lang.survey`, but on the workers of a cluster.

    The journal at `path` is written here, as each batch arrives, so the workers need no shared disk. Without a
    `batch_size`, batches are made to take about a second.
    """
    if batch_size is not None and batch_size < 1:
        raise ValueError("batch_size must be at least 1")
    xs, f = survey_of(xs, f)
    items, function, name = list(xs), _native.hold(f), uuid.uuid4().hex
    state = _native.Survey((_native.hold(items), function, _native.hold(seconds)), path)
    waiting, pickled = deque(state.pending()), cloudpickle.dumps(function)
    total, done, size = len(waiting), 0, batch_size or 1
    running: dict[Future[_Report], list[int]] = {}
    warned: set[str] = set()
    # By the first place of its batch. Only earlier batches go on, since the earliest item that fails is to be named.
    errors: dict[int, BaseException] = {}
    tries: Counter[int] = Counter()
    try:
        while waiting and not errors or any(places[0] < min(errors, default=len(items)) for places in running.values()):
            room = BATCHES_PER_THREAD * max(1, sum(client.nthreads().values()))
            while waiting and not errors and len(running) < room:
                count = min(size, len(waiting) if batch_size else len(waiting) // room + 1)
                places = [waiting.popleft() for _ in range(count)]
                batch = cloudpickle.dumps(_native.hold([items[place] for place in places]))
                running[client.submit(_survey_batch, name, batch, pickled, seconds, pure=False)] = places
            # Those that Dask has failed to run come last, so that the others are kept.
            for future in sorted(wait(list(running), return_when="FIRST_COMPLETED").done, key=_has_failed):
                report, places = future.result(), running.pop(future)
                state.record(report.lines)
                for warning in sorted(set(report.warnings) - warned):
                    warned.add(warning)
                    STANDARD.warn(warning)
                if report.full_worker:
                    _restart(client, report)
                    if isinstance(report.error, MemoryLimitError):
                        unfinished = sorted(set(places) & set(state.pending()))
                        tries.update(unfinished[:1])
                        if max(tries[place] for place in places) < MOST_TRIES and not errors:
                            waiting.extendleft(reversed(unfinished))
                            done += len(places) - len(unfinished)
                            continue
                if report.error is not None:
                    errors[places[0]] = report.error
                done += len(places)
                size = batch_size or _next_size(len(places), report.seconds)
                STANDARD.progress(done, total)
    finally:
        STANDARD.clear_progress()
        if running:
            client.cancel(list(running))
            client.run(_abandon, name, on_error="ignore")
    if errors:
        raise errors[min(errors)]
    if state.pending():
        raise CgtError("the workers took some items for others\nhelp: give them the same Python, cgt_lang and modules")
    results: list[Any] = state.results()
    return results


def _has_failed(future: Future[Any]) -> bool:
    return bool(future.status != "finished")


def _next_size(count: int, seconds: float) -> int:
    return max(1, min(4 * count, LARGEST_BATCH, int(count * BATCH_SECONDS / max(seconds, 1e-6))))
