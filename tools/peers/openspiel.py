"""Prints OpenSpiel's speed at connect-four, or with `cards` at two card games, as one line of JSON.

It counts user CPU time.
"""

import json
import random
import resource
import sys
import time
from collections.abc import Callable

import pyspiel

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


def searches(rollouts: int, simulations: int, game: pyspiel.Game = GAME) -> float:
    """Searches from a game's first decision in a second. Each runs wholly in C++."""
    evaluator = pyspiel.RandomRolloutEvaluator(rollouts, 1)
    bot = pyspiel.MCTSBot(game, evaluator, 2**0.5, simulations, 1000, False, 1, False)
    root = game.new_initial_state()
    # The first outcome is passed over, as in Hearts it is the hand in which no cards are passed.
    dice = random.Random(1)
    while root.is_chance_node():
        root.apply_action(dice.choice(root.legal_actions()[1:] or root.legal_actions()))
    return per_cpu_second(lambda: int(bot.mcts_search(root).explore_count)) / simulations


def playouts(game: pyspiel.Game) -> float:
    """Random games in a second, less the deal. A search of one simulation is only rollouts."""
    return searches(ROLLOUTS, 1, game) * ROLLOUTS


def card_games() -> dict[str, float]:
    """Hands of Hearts, and games of Crazy Eights for four."""
    eights = pyspiel.load_game("crazy_eights", {"players": 4})
    return {"hearts": playouts(pyspiel.load_game("hearts")), "crazy_eights": playouts(eights)}


def connect_four() -> dict[str, float]:
    """Moves in random games, and simulations in searches."""
    moves = playouts(GAME) * moves_per_game()
    return {"moves_per_s": moves, "simulations_per_s": searches(1, 1000) * 1000}


print(json.dumps(card_games() if sys.argv[1:] == ["cards"] else connect_four()))
