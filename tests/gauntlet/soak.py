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
    path, rng, options = folder / "killed.json", random.Random(1), {"campaign.bounded": 100_000}
    campaign.new(path, seed=5, options=options).close()
    unbroken = campaign.new(seed=5, options=options)
    for _ in range(kills):
        command = [sys.executable, "-c", _PLAYER, path]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as player:
            said = [player.stdout.readline() for _ in range(3)]
            time.sleep(rng.random() / 10)
            player.kill()
            taken = int("".join([*said, player.stdout.read()]).rpartition("\n")[0].split()[-1])
        with campaign.load(path) as saved:
            assert saved.decisions in (taken, taken + 1)
            unbroken.run(
                campaign.make_policy("random"), lambda: unbroken.decisions == saved.decisions
            )
            assert (saved.record(), saved.choices()) == (unbroken.record(), unbroken.choices())


if __name__ == "__main__":
    report = campaign.simulate("random", 200, jobs=None)
    print(f"{report.campaigns} random campaigns ended, {report.won} of them won.")
    with tempfile.TemporaryDirectory() as scratch:
        kill_and_resume(Path(scratch), kills=200)
    print("200 killed processes lost nothing.")
