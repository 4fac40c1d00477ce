"""`make soak`: matches of random variations of each game, on an engine that checks every step.

A batch depends only on its number, so `--batch N` plays a failed one again.
"""

import argparse
import json
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import lanista
from lanista import _engine
from lanista._checks import cores
from lanista.lab.fixture import Fixture
from support import GAMES, decisions, observed
from variations import variation

MATCHES = {game: 100_000 if game == "arena-rex" else 1_000_000 for game in GAMES}
BATCHES = 200
WITH_GREEDY = {"radiant-tactics": 0.1}
"""The share of matches, if not half. It reaches what random play seldom does, but can be slow."""
FIRST = 1000
"""The number of a run's first deal. Earlier ones all note the use of cards, which is slow."""
STUCK_SECONDS = 600
"""A batch takes some seconds, so one that takes this long will never end."""


def play_batch(game, number, matches, jobs):
    """Yields the totals of its runs."""
    loaded, _ = variation(game, number)
    deadline, teams = time.monotonic() + STUCK_SECONDS, len(set(loaded.teams))

    def in_time(_):
        if time.monotonic() > deadline:
            raise TimeoutError("a match does not end")

    rivals = ["greedy", *["random"] * (teams - 1)]
    thoughtful = round(matches * WITH_GREEDY.get(game, 0.5))
    for agents, count in (
        (["random"] * teams, matches - thoughtful),
        (rivals, thoughtful - thoughtful // 10),
        (["greedy"] * teams, thoughtful // 10),
    ):
        run = Fixture(loaded, tuple(agents), number, paired=True, draw=()).new_run()
        run.play(agents, FIRST * teams, count, jobs, in_time)
        yield json.loads(run.totals())
    save_and_verify(loaded, number)


def save_and_verify(game, seed):
    match = game.new_match(seed)
    for _ in zip(range(300), decisions(match, seed), strict=False):
        pass
    with tempfile.TemporaryDirectory() as folder:
        match.save(file := Path(folder, "match.jsonl"))
        replay = lanista.load_replay(file)
        replay.verify()
        assert observed(replay.resume()) == observed(match)


def soak(game, batches, size, jobs):
    totals, endings, failed = Counter(), Counter(), []
    for number in batches:
        try:
            for summary in play_batch(game, number, size, jobs):
                totals.update(matches=summary["matches"], decisions=summary["decisions"])
                endings.update(summary["endings"])
        except Exception as error:
            failed.append(number)
            print(f"{game}: batch {number} failed: {error!r}", flush=True)
    print(
        f"{game}: {totals['matches']:,} matches and {totals['decisions']:,} decisions, "
        f"{len(failed)} of {len(batches)} batches failed. They ended by {dict(endings)}",
        flush=True,
    )
    return not failed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=GAMES)
    parser.add_argument("--batch", type=int, action="append", help="Play only this one.")
    parser.add_argument("--share", type=float, default=1, help="Of each batch's matches.")
    parser.add_argument("--jobs", type=int, default=cores())
    given = parser.parse_args()
    if not _engine.IS_CHECKED:
        sys.exit("this engine does not check invariants or overflow: use `make soak`")
    passed = []
    for game in given.games:
        size = max(round(MATCHES[game] * given.share / BATCHES), 20)
        passed.append(soak(game, given.batch or range(BATCHES), size, given.jobs))
        for number in given.batch or ():
            print(f"batch {number}: lanista.load({game!r}, **{variation(game, number)[1]})")
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
