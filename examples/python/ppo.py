"""Trains MaskablePPO against a bot, reports how it then does, and saves one of its matches.

pip install sb3-contrib
python ppo.py connect-four --steps 600000
"""

import argparse
import math
import time
from collections import Counter

import numpy as np
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO

import turnback

MATCHES = 1000


def main() -> None:
    parser = argparse.ArgumentParser(description="Trains MaskablePPO against a bot.")
    parser.add_argument("game", nargs="?", default="connect-four", help="a name or a folder")
    parser.add_argument("--opponent", default="random")
    parser.add_argument("--steps", type=int, default=600_000)
    args = parser.parse_args()

    game = turnback.Game(args.game)
    batch = turnback.sb3.VecEnv(game, 128, opponent=args.opponent)
    model = MaskablePPO(
        "MlpPolicy",
        batch,
        n_steps=32,
        batch_size=1024,
        n_epochs=4,
        learning_rate=lambda left: 2e-3 * left,
        gamma=0.95,
        policy_kwargs={"net_arch": [128, 128]},
        seed=1,
    )
    began = time.monotonic()
    model.learn(args.steps)
    print(f"{args.steps} steps took {time.monotonic() - began:.0f} s.")

    def act(observation: NDArray[np.int16], mask: NDArray[np.int8]) -> int:
        return int(model.predict(observation, action_masks=mask, deterministic=True)[0])

    rewards: Counter[float] = Counter()
    env = turnback.gym(game, opponent=args.opponent)
    for seed in range(MATCHES):
        observation, info = env.reset(seed=seed)
        ended = cut = False
        while not (ended or cut):
            observation, reward, ended, cut, info = env.step(act(observation, info["action_mask"]))
        rewards[reward] += 1
    share = rewards[1] / MATCHES
    error = 1.96 * math.sqrt(share * (1 - share) / MATCHES)
    print(f"It wins {share:.1%} (±{error:.1%}) of {MATCHES} matches against {args.opponent}.")
    env.save_log("ppo.jsonl")
    print("The last is in ppo.jsonl.")


if __name__ == "__main__":
    main()
