"""Plays matches of a run from Python, for Python agents and for replays."""

from __future__ import annotations

import hashlib
import random
import sys
import tempfile
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from lanista import _engine, _replay_file
from lanista.agent import STREAMS, Agent, BuiltIn, Streams, name_of
from lanista.errors import AgentError, IllegalAction, LanistaError
from lanista.game import Game
from lanista.match import Match

_OURS = str(Path(__file__).parents[1])


@dataclass(frozen=True)
class Fixture:
    """All that a match of a run depends on, but its number. It can be sent to another process."""

    game: Game
    agents: tuple[str | Agent, ...]
    seed: int
    paired: bool = False
    """Whether two agents play each deal of the dice twice, with their seats swapped."""
    replays: Path | None = None

    def new_run(self, keep_rows: bool = False) -> _engine.Run:
        game, places = self.game, len(set(self.game.teams)) if self.paired else len(self.agents)
        run = _engine.Run(game._engine, game._position, places, self.paired, self.seed, keep_rows)
        for name in (agent for agent in self.agents if isinstance(agent, str)):
            run.check_agent(name)
        return run


class Failure(Exception):
    """An agent's fault: what it was, in which match, the match so far, and where it was raised."""

    def report(self, folder: Path | None) -> AgentError:
        """Saves the match in `folder`, or else in a temporary one."""
        message, number, recording, trace = self.args
        try:
            folder = folder or Path(tempfile.mkdtemp(prefix="lanista-"))
            path = folder / f"failed-{number:06}.jsonl"
            _replay_file.write(path, recording)
        except (LanistaError, OSError) as cause:
            return AgentError(f"{message}\nThe match could not be saved: {cause}")
        error = AgentError(f"{message}\nThe match so far is saved in {path}")
        error.replay = path
        if trace and not self.__cause__:
            error.add_note(f"In the process that played it:\n{trace}")
        return error


class Referee:
    def __init__(self, fixture: Fixture) -> None:
        self._fixture, self._seating = fixture, fixture.new_run()
        self._agents = [BuiltIn(it, 0, 0) if isinstance(it, str) else it for it in fixture.agents]

    def play(self, number: int) -> _engine._Finished:
        """Raises `Failure` if an agent does."""
        fixture, deal = self._fixture, self._seating.deal(number)
        match = fixture.game.new_match(fixture.seed, number=deal)
        seats = range(len(fixture.game.seats))
        agents = [self._agents[self._seating.agent_in(number, seat)] for seat in seats]
        # Each seat has its own, so that one which thinks for another does not move its choices.
        streams = [Streams(fixture.seed, deal) for _ in seats]
        _seed_shared_generators(fixture.seed, deal)
        while (seat := match.seat) is not None:
            token = STREAMS.set(streams[seat])
            try:
                self._ask(agents, seat, match, number)
            finally:
                STREAMS.reset(token)
        if fixture.replays:
            path = fixture.replays / f"match-{number:06}.jsonl"
            match.save(path, agents=[name_of(agent) for agent in agents])
        return match._match.record()

    def _ask(self, agents: list[Agent], seat: int, match: Match, number: int) -> None:
        def failure(how: str, why: object, trace: str = "") -> Failure:
            names = [name_of(agent) for agent in agents]
            message = f"agent {names[seat]} {how} in match {number} of seed {match.seed}: {why}"
            return Failure(message, number, match._recording(names), trace)

        try:
            action = agents[seat](match.view(seat), match.legal_actions())
        except (Exception, SystemExit) as cause:
            raise failure("failed", described(cause), traceback.format_exc()) from cause
        try:
            match.play(action)
        except IllegalAction as refusal:
            raise failure("answered wrongly", refusal) from refusal


def described(cause: BaseException) -> str:
    """With the last line of the user's own that it passed through."""
    frames = traceback.extract_tb(cause.__traceback__)
    theirs = [frame for frame in frames if not frame.filename.startswith(_OURS)]
    if not theirs:
        return f"{type(cause).__name__}: {cause}"
    # A function that was typed in, or sent to another process, has no file.
    file = "" if theirs[-1].filename.startswith("<") else f"{theirs[-1].filename}, "
    return f"{type(cause).__name__}: {cause} ({file}line {theirs[-1].lineno}, in {theirs[-1].name})"


def _seed_shared_generators(seed: int, number: int) -> None:
    """By a hash, so that an agent which draws from them learns nothing of the dice."""
    key = hashlib.blake2b(f"{seed} {number}".encode(), digest_size=16).digest()
    random.seed(key)
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed(memoryview(key).tolist())


@contextmanager
def shared_generators_kept() -> Iterator[None]:
    """Leaves the caller's `random` and `numpy.random` as they were."""
    numpy = sys.modules.get("numpy")
    plain, arrays = random.getstate(), numpy and numpy.random.get_state()
    try:
        yield
    finally:
        random.setstate(plain)
        if numpy:
            numpy.random.set_state(arrays)
