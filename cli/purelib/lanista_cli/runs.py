"""The flags of every command that runs matches."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, TypedDict

import typer

import lanista
from lanista_cli import flags

Seed = Annotated[int, typer.Option(help="The same seed gives the same results.")]
Jobs = Annotated[int | None, typer.Option(help="Threads or processes. [default: one a core]")]
Out = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="Write a row for each match, as Parquet, or resume."),
]
Replays = Annotated[Path | None, typer.Option(metavar="DIR", help="Write a replay of each match.")]
Ray = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Play on Ray: `local`, or a cluster's HOST:PORT."),
]


class Arguments(TypedDict):
    seed: int
    jobs: int | None
    out: Path | None
    replays: Path | None
    ray: str | None


@dataclass(frozen=True)
class Run:
    seed: Seed = 0
    jobs: Jobs = None
    content: flags.Content = None
    replace: flags.Replace = False
    setup: flags.Setup = None
    options: flags.Options = None
    changes: flags.Changes = None
    position: flags.Position = None
    out: Out = None
    replays: Replays = None
    ray: Ray = None
    as_json: flags.Json = False

    def load(self, game: str) -> lanista.Game:
        return flags.load(
            game, self.content, self.replace, self.setup, self.options, self.changes, self.position
        )

    @property
    def arguments(self) -> Arguments:
        """Those that `lanista.simulate` and the lab's functions share."""
        return Arguments(
            seed=self.seed, jobs=self.jobs, out=self.out, replays=self.replays, ray=self.ray
        )


def with_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command a flag for each field of `Run`, which is its first argument."""
    shared = inspect.signature(Run).parameters
    _, *own = inspect.signature(command, eval_str=True).parameters.values()

    @functools.wraps(command)
    def with_all(**given: Any) -> None:
        command(Run(**{name: given.pop(name) for name in shared}), **given)

    parameters = [*own, *shared.values()]
    vars(with_all)["__signature__"] = inspect.Signature(parameters)
    with_all.__annotations__ = {it.name: it.annotation for it in parameters}
    return with_all
