"""Prints the speed of whole campaigns on one core, and their time over that of their battles."""

import argparse
import time

from lanista import campaign


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--campaigns", type=int, default=10, help="for each policy")
    campaigns = parser.parse_args().campaigns

    print(f"{'policy':<10}{'campaigns/s':>12}{'battles/s':>11}  time over that of the battles")
    for policy in ("sensible", "random"):
        began, battles, battle_seconds = time.perf_counter(), 0, 0.0
        for seed in range(campaigns):
            team = campaign.new(seed=seed)
            team.run(campaign.make_policy(policy, seed))
            battles += team._play.state.battles
            battle_seconds += team._play.battle_seconds
        seconds = time.perf_counter() - began
        print(
            f"{policy:<10}{campaigns / seconds:>12.2f}{battles / seconds:>11,.0f}"
            f"  {seconds / battle_seconds:.2f}x"
        )


if __name__ == "__main__":
    main()
