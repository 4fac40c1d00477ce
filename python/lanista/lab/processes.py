"""A pool of processes on this machine.

loky and cloudpickle let an agent be any function, from a notebook or from a script with no
`__main__` guard.
"""

from __future__ import annotations

import os
import signal
from concurrent.futures import Future

from loky import BrokenProcessPool, ProcessPoolExecutor

from lanista.lab.fixture import Fixture
from lanista.lab.slices import Pool, Slice, play_slice

_THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


def executor(jobs: int, parcel: bytes = b"") -> ProcessPoolExecutor:
    # Each process has one core's worth of work, whatever libraries its agents use.
    limits = {name: os.environ.get(name, "1") for name in _THREAD_LIMITS}
    return ProcessPoolExecutor(jobs, initializer=_begin, initargs=(parcel,), env=limits)


class Processes(Pool):
    death = BrokenProcessPool

    def __init__(self, fixture: Fixture, jobs: int) -> None:
        super().__init__(fixture, jobs)
        self._pool = executor(jobs, self.parcel)

    def submit(self, numbers: range) -> Future[Slice]:
        future: Future[Slice] = self._pool.submit(_play, numbers)
        return future

    def close(self) -> None:
        self._pool.shutdown(kill_workers=True)


_parcel = b""


def _begin(parcel: bytes) -> None:
    global _parcel
    _parcel = parcel
    # Ctrl-C reaches every process of the terminal, and is for the first of them to deal with.
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _play(numbers: range) -> Slice:
    return play_slice(_parcel, numbers)
