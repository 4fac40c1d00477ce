"""Plays matches of a run from Python, for Python agents and for replays."""

from __future__ import annotations

import hashlib
import json
import random
import sys
import tempfile
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lanista import _replay_file
from lanista._engine import Action
from lanista.agent import STREAMS, Agent, BuiltIn, Streams, name_of
from lanista.content.origin import Table
from lanista.errors import AgentError, IllegalAction, LanistaError
from lanista.lab.fixture import Fixture
from lanista.match import Match

_OURS = str(Path(__file__).parents[1])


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

    def play(self, number: int) -> str:
        """Its row. Raises `Failure` if an agent does."""
        match, row = self._played(number)
        if folder := self._fixture.replays:
            match.save(folder / f"match-{number:06}.jsonl", agents=self.names_in(row))
        return json.dumps(row) + "\n"

    def names_in(self, row: Table) -> list[str]:
        """Of the agent in each seat."""
        return [name_of(self._agents[at]) for at in row["agents"]]

    def played_alone(self, number: int) -> tuple[Match, Table]:
        """Outside a run, so it keeps the caller's generators and raises `AgentError` itself."""
        try:
            with shared_generators_kept():
                return self._played(number)
        except Failure as failure:
            raise failure.report(None) from failure.__cause__

    def _played(self, number: int) -> tuple[Match, Table]:
        """The finished match, and its row."""
        fixture, deal = self._fixture, self._seating.deal(number)
        staging = fixture.staging(number)
        match = staging.game.new_match(fixture.seed, number=deal)
        seated = [self._seating.agent_in(number, seat) for seat in range(len(match.game.seats))]
        agents, usable, used = [self._agents[at] for at in seated], set[str](), set[str]()
        # Each seat has its own, so that one which thinks for another does not move its choices.
        streams = [Streams(fixture.seed, deal) for _ in seated]
        _seed_shared_generators(fixture.seed, deal)
        while (seat := match.seat) is not None:
            token, verbs = STREAMS.set(streams[seat]), staging.uses or ()
            uses = (
                {str(it): it.card for it in match.legal_actions() if it.verb in verbs and it.card}
                if verbs
                else {}
            )
            try:
                action = self._ask(agents, seat, match, number)
            finally:
                STREAMS.reset(token)
            usable.update(uses.values())
            if uses and str(action) in uses:
                used.add(uses[str(action)])
        row = json.loads(match._match.result() or "{}")
        row |= {"match": number, "decisions": match.decisions, "agents": seated}
        if staging.rosters:
            row |= {"rosters": staging.rosters, "usable": None, "used": None}
        if staging.uses:
            row |= {"usable": sorted(usable), "used": sorted(used)}
        return match, row

    def _ask(self, agents: list[Agent], seat: int, match: Match, number: int) -> Action | str:
        def failure(how: str, why: object, trace: str = "") -> Failure:
            names = [name_of(agent) for agent in agents]
            message = f"agent {names[seat]} {how} in match {number} of seed {match.seed}: {why}"
            return Failure(message, number, match._recording(names), trace)

        try:
            action = agents[seat](match.view(seat), match.legal_actions())
        except (Exception, SystemExit) as cause:
            raise failure("failed", described(cause), traceback.format_exc()) from cause
        if action is None:
            raise failure("answered wrongly", "it returned None; give one of the legal actions")
        try:
            match.play(action)
        except IllegalAction as refusal:
            raise failure("answered wrongly", refusal) from refusal
        return action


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
