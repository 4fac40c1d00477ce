"""Prints how `mcts` scores against `greedy`, and against itself with a tenth of the budget."""

import argparse

import lanista

MATCHES = {"ophidian": 50, "radiant-tactics": 600, "wild-assent": 120, "wizard-duel": 300}
"""Each takes about half an hour of one core at the larger budget. Other games play 100."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=lanista.games())
    parser.add_argument("--matches", type=int)
    parser.add_argument("--seed", type=int, default=2026)
    arguments = parser.parse_args()
    for agents in (["mcts:400", "greedy"], ["mcts:4000", "mcts:400"]):
        for game in arguments.games:
            matches = arguments.matches or MATCHES.get(game, 100)
            result = lanista.tournament(lanista.load(game), agents, matches, arguments.seed)
            met = result.matchups[0]
            print(
                f"{game:<16}{met.agent:>9} v {met.opponent:<9}{met.score:>7.1%}"
                f"  ({met.low:.1%} to {met.high:.1%}) in {result.matches} matches",
                flush=True,
            )


if __name__ == "__main__":
    main()
