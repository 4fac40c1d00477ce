"""Plays the matches of a run in other processes, and gives their results in order.

loky and cloudpickle let an agent be any function, from a notebook or from a script with no
`__main__` guard.
"""

from __future__ import annotations

import os
import pickle
import signal
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future
from typing import NamedTuple

import cloudpickle
from loky import BrokenProcessPool, ProcessPoolExecutor

from lanista import _engine
from lanista.errors import AgentError, LanistaError
from lanista.lab.referee import Failure, Fixture, Referee, described

_SLICE_SECONDS = 0.2
"""About how long a process works between reports."""
_MOST_IN_A_SLICE = 1000
_THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")
_ADVICE = "give it as FILE.py:FUNCTION, or use one job"


class _Slice(NamedTuple):
    finished: list[_engine._Finished]
    seconds: float
    fault: Failure | LanistaError | None


class Processes:
    def __init__(self, fixture: Fixture, jobs: int) -> None:
        try:
            parcel = cloudpickle.dumps(fixture)
        except Exception as cause:
            why = f"{type(cause).__name__}: {cause}"
            raise AgentError(f"an agent cannot go to another process ({why}); {_ADVICE}") from cause
        self._jobs, self._seed, self._size = jobs, fixture.seed, 1
        # Each process has one core's worth of work, whatever libraries its agents use.
        limits = {name: os.environ.get(name, "1") for name in _THREAD_LIMITS}
        self._pool = ProcessPoolExecutor(jobs, initializer=_begin, initargs=(parcel,), env=limits)

    def play(self, numbers: range) -> Iterator[_engine._Finished]:
        """Raises the first failure in the order of the matches, as one process would."""
        pending: deque[tuple[range, Future[_Slice]]] = deque()
        waiting = numbers
        while numbers or pending:
            try:
                while numbers and len(pending) < 4 * self._jobs:
                    size = min(self._size, len(numbers) // (2 * self._jobs) + 1)
                    pending.append((numbers[:size], self._pool.submit(_play, numbers[:size])))
                    numbers = numbers[size:]
                waiting, future = pending.popleft()
                finished, seconds, fault = future.result()
            except BrokenProcessPool:
                where = f"match {waiting.start} or a later one of seed {self._seed}"
                raise AgentError(
                    f"a process died in {where}; with one job you can see why"
                ) from None
            yield from finished
            if fault:
                raise fault
            pace = len(finished) / max(seconds, 1e-6)
            self._size = min(int(pace * _SLICE_SECONDS) + 1, _MOST_IN_A_SLICE)

    def close(self) -> None:
        self._pool.shutdown(kill_workers=True)


_parcel = b""
_referee: Referee | None = None


def _begin(parcel: bytes) -> None:
    global _parcel
    _parcel = parcel
    # Ctrl-C reaches every process of the terminal, and is for the first of them to deal with.
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _play(numbers: range) -> _Slice:
    global _referee
    try:
        _referee = _referee or Referee(pickle.loads(_parcel))
    except Exception as cause:
        why = described(cause)
        return _Slice([], 0, AgentError(f"another process cannot load an agent ({why}); {_ADVICE}"))
    finished, began = [], time.perf_counter()
    try:
        for number in numbers:
            finished.append(_referee.play(number))
    except (Failure, LanistaError) as fault:
        return _Slice(finished, 0, fault)
    return _Slice(finished, time.perf_counter() - began, None)
