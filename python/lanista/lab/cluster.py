"""A pool of Ray's workers, on this machine or on a cluster."""

from __future__ import annotations

import logging
import os
import socket
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any
from unittest.mock import patch

import cloudpickle

from lanista import _engine
from lanista._checks import cores
from lanista._engine import Action
from lanista._extras import need
from lanista.agent import Agent, Scripted
from lanista.errors import LanistaError
from lanista.lab.fixture import Fixture
from lanista.lab.slices import Pool, Slice, play_slice
from lanista.view import View

LOCAL_NODE: dict[str, Any] = {"num_gpus": 0, "resources": {"TPU": 0}, "include_dashboard": False}
"""Ray asks a cloud's metadata service about any TPU that it finds."""
_QUIET = {"RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0"}
_LOOPBACK = ("127.0.0.1", "localhost")
_RETRIES = 5


@contextmanager
def on_loopback_only() -> Iterator[None]:
    """Whatever Ray starts meanwhile binds to 127.0.0.1, and contacts no other address.

    Ray has no setting for that. It takes 127.0.0.1 to mean the machine's outward address, unless
    clusters are switched off. And with the dashboard and usage statistics off it still starts a
    process for them, which asks three clouds' metadata services where it is.
    """
    with ExitStack() as undo:
        undo.enter_context(patch.dict(os.environ, _QUIET, RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0"))
        need("ray", "ray")
        try:
            undo.enter_context(patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False))
            undo.enter_context(
                patch("ray._private.services.start_api_server", return_value=("", None))
            )
        except (AttributeError, ImportError) as cause:
            raise LanistaError(
                f"this release of Ray cannot be kept to this machine ({cause})"
            ) from None
        yield


@contextmanager
def connected(address: str, jobs: int | None) -> Iterator[None]:
    """`local` starts Ray, with a worker for each job. A program's own connection is kept."""
    if "ray" in sys.modules and sys.modules["ray"].is_initialized():
        yield
        return
    host, _, port = address.rpartition(":")
    if address != "local" and not (host and port.isdecimal() and int(port) < 2**16):
        raise LanistaError(f"ray must be `local` or a cluster's HOST:PORT, not `{address}`")
    is_here = address == "local" or host in _LOOPBACK
    with on_loopback_only() if is_here else patch.dict(os.environ, _QUIET):
        need("ray", "ray")
        import ray

        own = {"num_cpus": jobs or cores(), **LOCAL_NODE} if address == "local" else {}
        try:
            if not own:
                # Ray would go on trying for minutes.
                socket.create_connection(
                    (host.removeprefix("ray://").strip("[]"), int(port)), 10
                ).close()
            ray.init(address, logging_level=logging.ERROR, log_to_driver=False, **own)
        except (OSError, RuntimeError, ValueError) as cause:
            raise LanistaError(f"cannot reach Ray at {address}: {cause}") from None
        try:
            yield
        finally:
            ray.shutdown()


class Carried:
    """An agent of a file, with its function in place of the file's path."""

    def __init__(self, agent: Scripted) -> None:
        self.__name__, self._function = agent.__name__, agent._function

    def __call__(self, view: View, actions: Sequence[Action]) -> Action | str:
        return self._function(view, actions)


@contextmanager
def _own_modules_by_value() -> Iterator[None]:
    """Another machine has the installed libraries, but not the user's files."""
    installed = [Path(__file__).parents[1], *map(Path, sysconfig.get_paths().values())]
    own = [
        module
        for name, module in list(sys.modules.items())
        if isinstance(file := getattr(module, "__dict__", {}).get("__file__"), str)
        and module.__name__ == name
        and name not in cloudpickle.list_registry_pickle_by_value()
        and "site-packages" not in file
        and not any(Path(file).is_relative_to(folder) for folder in installed)
    ]
    for module in own:
        cloudpickle.register_pickle_by_value(module)
    try:
        yield
    finally:
        for module in own:
            cloudpickle.unregister_pickle_by_value(module)


class Cluster(Pool):
    """Only while `connected`. A slice whose worker is lost is played again by another."""

    seconds = 1.0

    def __init__(self, fixture: Fixture) -> None:
        import ray

        agents: list[str | Agent] = [
            Carried(it) if isinstance(it, Scripted) else it for it in fixture.agents
        ]
        with _own_modules_by_value():
            super().__init__(
                replace(fixture, agents=tuple(agents)),
                max(int(ray.cluster_resources().get("CPU", 1)), 1),
            )
        self.death, self._stored = ray.exceptions.RayError, ray.put(self.parcel)
        self._task: Any = ray.remote(max_retries=_RETRIES, scheduling_strategy="SPREAD")(_play)
        self._unfinished: dict[Any, Future[Slice]] = {}

    def submit(self, numbers: range) -> Future[Slice]:
        task = self._task.remote(self._stored, numbers, _engine.VERSION)
        self._unfinished = {key: it for key, it in self._unfinished.items() if not it.done()}
        self._unfinished[task] = task.future()
        return self._unfinished[task]

    def close(self) -> None:
        import ray

        for task, future in self._unfinished.items():
            if not future.done():
                ray.cancel(task, force=True)


def _play(parcel: bytes, numbers: range, version: str) -> Slice:
    if version != _engine.VERSION:
        return Slice(
            "", 0, LanistaError(f"a worker has lanista {_engine.VERSION}, and this is {version}")
        )
    return play_slice(parcel, numbers)
