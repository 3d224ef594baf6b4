"""Prints OpenSpiel's speed at connect-four, in user CPU time, as one line of JSON."""

import json
import resource
import time
from collections.abc import Callable

import pyspiel  # type: ignore[import-not-found, import-untyped, unused-ignore]

GAME = pyspiel.load_game("connect_four")
ROLLOUTS = 2000


def per_cpu_second(work: Callable[[], int]) -> float:
    """Repeats some work, which says how many units it did, for a second and a half."""
    start = resource.getrusage(resource.RUSAGE_SELF).ru_utime
    end, units = time.monotonic() + 1.5, 0
    while time.monotonic() < end:
        units += work()
    return units / (resource.getrusage(resource.RUSAGE_SELF).ru_utime - start)


def moves_per_game() -> float:
    """The mean length of a game between random players."""
    bots = [pyspiel.make_uniform_random_bot(player, 7 + player) for player in (0, 1)]
    states = [GAME.new_initial_state() for _ in range(10_000)]
    for seed, state in enumerate(states):
        pyspiel.evaluate_bots(state, bots, seed)
    return float(sum(state.move_number() for state in states) / len(states))


def searches(rollouts: int, simulations: int) -> float:
    """Searches from the empty board in a second. Each runs wholly in C++."""
    evaluator = pyspiel.RandomRolloutEvaluator(rollouts, 1)
    bot = pyspiel.MCTSBot(GAME, evaluator, 2**0.5, simulations, 1000, False, 1, False)
    root = GAME.new_initial_state()
    return per_cpu_second(lambda: int(bot.mcts_search(root).explore_count)) / simulations


# A search of one simulation only plays its rollouts, and is OpenSpiel's fastest way to play.
MOVES = searches(ROLLOUTS, 1) * ROLLOUTS * moves_per_game()
print(json.dumps({"moves_per_s": MOVES, "simulations_per_s": searches(1, 1000) * 1000}))
