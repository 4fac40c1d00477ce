"""Slow work, off the screen's thread.

Textual's thread workers are waited for at exit, and a search cannot be stopped from outside. These
threads are not waited for, so quitting is always at once.
"""

import threading
from collections.abc import Callable
from typing import TypeVar

from textual.widget import Widget

Result = TypeVar("Result")


class Lane:
    """Does one job at a time. A new job replaces one that waits, and voids one that runs."""

    def __init__(self, owner: Widget) -> None:
        self._owner, self._lock = owner, threading.Lock()
        self._waiting: Callable[[], None] | None = None
        self._is_running, self._ticket = False, 0
        self.is_busy = False
        """Whether a job's result has yet to be handed over."""

    def drop(self) -> None:
        with self._lock:
            self._ticket, self._waiting, self.is_busy = self._ticket + 1, None, False

    def run(
        self,
        work: Callable[[], Result],
        then: Callable[[Result], object] = lambda _: None,
        failed: Callable[[Exception], object] | None = None,
    ) -> None:
        """`then` and `failed` are called on the screen's thread."""
        self.drop()
        ticket, self.is_busy = self._ticket, True

        def hand_over(result: Result | Exception) -> None:
            if ticket != self._ticket:
                return
            self.is_busy = False
            if not isinstance(result, Exception):
                then(result)
            elif failed:
                failed(result)
            else:
                raise result

        def job() -> None:
            result: Result | Exception
            try:
                result = work()
            except Exception as error:
                result = error
            self._owner.call_later(hand_over, result)

        with self._lock:
            self._waiting = job
            if not self._is_running:
                self._is_running = True
                threading.Thread(target=self._work, daemon=True).start()

    def _work(self) -> None:
        while True:
            with self._lock:
                job, self._waiting = self._waiting, None
                self._is_running = job is not None
            if job is None:
                return
            job()
