"""Prints how `mcts` scores against `greedy`, and against itself with a tenth of the budget."""

import argparse

import lanista

MATCHUPS = {"greedy": ["mcts:400", "greedy"], "itself": ["mcts:4000", "mcts:400"]}
MATCHES = {
    "arena-rex": {"greedy": 60, "itself": 60},
    "ophidian": {"greedy": 60, "itself": 200},
    "radiant-tactics": {"greedy": 300, "itself": 200},
    "wild-assent": {"greedy": 200, "itself": 200},
    "wizard-duel": {"greedy": 300, "itself": 200},
}
"""Each game takes from a quarter of an hour to an hour of one core. One not listed plays 100."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=lanista.games())
    parser.add_argument("--against", choices=MATCHUPS)
    parser.add_argument("--matches", type=int)
    parser.add_argument("--seed", type=int, default=2027)
    arguments = parser.parse_args()
    for against in [arguments.against] if arguments.against else MATCHUPS:
        for game in arguments.games:
            matches = arguments.matches or MATCHES.get(game, {}).get(against, 100)
            agents = MATCHUPS[against]
            result = lanista.tournament(lanista.load(game), agents, matches, arguments.seed)
            met = result.matchups[0]
            print(
                f"{game:<16}{met.agent:>9} v {met.opponent:<9}{met.score:>7.1%}"
                f"  ({met.low:.1%} to {met.high:.1%}) in {matches} matches",
                flush=True,
            )


if __name__ == "__main__":
    main()
