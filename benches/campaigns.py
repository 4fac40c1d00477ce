"""Prints the speed of whole campaigns on one core, and their time over that of their battles."""

import argparse

from lanista import campaign


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--campaigns", type=int, default=10, help="for each policy")
    campaigns = parser.parse_args().campaigns

    print(f"{'policy':<10}{'campaigns/s':>12}{'battles/s':>11}  time over that of the battles")
    for policy in ("sensible", "random"):
        report = campaign.simulate(policy, campaigns)
        print(
            f"{policy:<10}{campaigns / report.seconds:>12.2f}"
            f"{report.battles / report.seconds:>11,.0f}"
            f"  {report.seconds / report.battle_seconds:.2f}x"
        )


if __name__ == "__main__":
    main()
