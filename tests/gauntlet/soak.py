"""Long checks of the campaign, which `make soak-campaign` runs. The tests run a little of each."""

import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from lanista import campaign

_PLAYER = """
import sys
from lanista import campaign

with campaign.load(sys.argv[1]) as team:
    team.run(campaign.make_policy("random"), until=lambda: print(team.decisions, flush=True))
"""


def kill_and_resume(folder, kills):
    """Kills a playing process again and again. Its save must be that of an unbroken campaign."""
    path, rng, policy = folder / "killed.json", random.Random(1), campaign.make_policy("random")
    options = {"campaign.bounded": 50 * kills}
    campaign.new(path, seed=5, options=options).close()
    unbroken = campaign.new(seed=5, options=options)
    for _ in range(kills):
        command = [sys.executable, "-c", _PLAYER, path]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as player:
            said = [player.stdout.readline() for _ in range(3)]
            time.sleep(rng.random() / 20)
            player.kill()
            taken = int("".join([*said, player.stdout.read()]).rpartition("\n")[0].split()[-1])
        with campaign.load(path) as saved:
            assert saved.decisions in (taken, taken + 1)
            unbroken.run(policy, lambda: unbroken.decisions == saved.decisions)
            assert (saved.record(), saved.choices()) == (unbroken.record(), unbroken.choices())
    resumed = campaign.look(path)
    for team in (resumed, unbroken):
        team.run(policy)
    assert (resumed.decisions, resumed.record()) == (unbroken.decisions, unbroken.record())
    return saved.decisions, resumed.decisions


if __name__ == "__main__":
    report = campaign.simulate("random", 200, jobs=None)
    print(f"{report.campaigns} random campaigns ended, {report.won} of them won.")
    with tempfile.TemporaryDirectory() as scratch:
        last, end = kill_and_resume(Path(scratch), kills=200)
    print(f"200 kills in the first {last:,} of {end:,} decisions changed nothing.")
