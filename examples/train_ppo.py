"""Trains MaskablePPO on the wizard duel against `random`, then measures it on fresh seeds.

pip install ".[rl]" sb3-contrib
python examples/train_ppo.py
"""

import argparse
from collections.abc import Sequence

import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

import lanista


def train(game: lanista.Game, steps: int, seed: int) -> MaskablePPO:
    envs = make_vec_env(lambda: lanista.rl.gymnasium_env(game, opponent="random"), 16, seed=seed)
    # The only reward is at the end of a match, some two hundred decisions after its start.
    model = MaskablePPO(
        "MlpPolicy",
        envs,
        n_steps=256,
        batch_size=512,
        n_epochs=3,
        learning_rate=1e-3,
        gamma=0.995,
        gae_lambda=0.98,
        seed=seed,
        verbose=1,
    )
    return model.learn(steps, log_interval=5)


def as_agent(model: MaskablePPO) -> lanista.Agent:
    def ppo(view: lanista.View, actions: Sequence[lanista.Action]) -> lanista.Action:
        observation, mask = lanista.rl.observe(view), lanista.rl.action_mask(view)
        chosen, _ = model.predict(observation, action_masks=mask)
        return next(action for action in actions if action.id == chosen)

    return ppo


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--steps", type=int, default=400_000, help="decisions to learn from")
    parser.add_argument("--matches", type=int, default=500, help="matches to measure on")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()

    torch.set_num_threads(1)
    game = lanista.load("wizard-duel")
    agent = as_agent(train(game, arguments.steps, arguments.seed))
    # Training draws each match's seed from 2**63, so it has met none of these.
    summary = lanista.simulate(game, [agent, "random"], arguments.matches, arguments.seed, jobs=1)
    (won, lost), (low, high) = summary.wins, summary.interval(summary.wins[0])
    print(
        f"Against random: {won} won, {lost} lost, {summary.draws} drawn, {summary.capped} capped."
    )
    print(f"Win rate {won / summary.matches:.1%} (95% Wilson interval {low:.1%} to {high:.1%}).")


if __name__ == "__main__":
    main()
