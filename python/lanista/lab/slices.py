"""Shares the matches of a run out among other processes, and gives their rows in order."""

from __future__ import annotations

import pickle
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future
from functools import lru_cache
from typing import NamedTuple

import cloudpickle

from lanista.errors import AgentError, LanistaError
from lanista.lab.fixture import Fixture
from lanista.lab.referee import Failure, Referee, described

_ADVICE = "give it as FILE.py:FUNCTION, or use one job"
_MOST_IN_A_SLICE = 4096


class Slice(NamedTuple):
    rows: str
    seconds: float
    fault: Failure | LanistaError | None


class Pool:
    seconds = 0.2
    """About how long a process works between reports."""
    death: type[BaseException]
    """What waiting for a slice raises if its process is lost for good."""

    def __init__(self, fixture: Fixture, jobs: int) -> None:
        try:
            self.parcel: bytes = cloudpickle.dumps(fixture)
        except Exception as cause:
            why = f"{type(cause).__name__}: {cause}"
            raise AgentError(f"an agent cannot go to another process ({why}); {_ADVICE}") from cause
        self._jobs, self._seed, self._size = jobs, fixture.seed, 1

    def submit(self, numbers: range) -> Future[Slice]:
        raise NotImplementedError

    def close(self) -> None:
        raise NotImplementedError

    def play(self, numbers: range) -> Iterator[str]:
        """Raises the first failure in the order of the matches, as one process would."""
        pending: deque[tuple[range, Future[Slice]]] = deque()
        waiting = numbers
        while numbers or pending:
            try:
                while numbers and len(pending) < 4 * self._jobs:
                    size = min(self._size, len(numbers) // (2 * self._jobs) + 1)
                    pending.append((numbers[:size], self.submit(numbers[:size])))
                    numbers = numbers[size:]
                waiting, future = pending.popleft()
                rows, seconds, fault = future.result()
            except self.death:
                where = f"match {waiting.start} or a later one of seed {self._seed}"
                raise AgentError(
                    f"a process died in {where}; with one job you can see why"
                ) from None
            yield rows
            if fault:
                raise fault
            pace = len(waiting) / max(seconds, 1e-6)
            self._size = min(int(pace * self.seconds) + 1, _MOST_IN_A_SLICE)


@lru_cache(maxsize=1)
def _opened(parcel: bytes) -> tuple[Fixture, Referee]:
    fixture = pickle.loads(parcel)
    return fixture, Referee(fixture)


def play_slice(parcel: bytes, numbers: range) -> Slice:
    """Runs in the other process."""
    try:
        fixture, referee = _opened(parcel)
    except Exception as cause:
        why = described(cause)
        return Slice("", 0, AgentError(f"another process cannot load an agent ({why}); {_ADVICE}"))
    rows, began = [], time.perf_counter()
    try:
        if names := fixture.names:
            run = fixture.new_run(keep_rows=True)
            run.play(names, numbers.start, len(numbers), 1, lambda done: None)
            rows.append(run.take_rows())
        else:
            for number in numbers:
                rows.append(referee.play(number))
    except (Failure, LanistaError) as fault:
        return Slice("".join(rows), 0, fault)
    return Slice("".join(rows), time.perf_counter() - began, None)
