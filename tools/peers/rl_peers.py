"""Prints how fast our learning environments and the usual ones step, as lines of JSON.

    pip install . gymnasium pettingzoo pygame-ce open_spiel rlcard pgx envpool
    python tools/peers/rl_peers.py [--seconds 1.5] [--runs 3] [NAME ...]

A step is one decision by one player: get the observation and the legal moves, draw one of them at
random, and make it. Resets are timed too, and chance moves are not counted. The figure is the
median of the runs, in steps per second of CPU time, on one core. A peer that is not installed is
reported as missing. Compare only figures from the same run of this script.
"""

import argparse
import json
import os
import random
import statistics
import time
import warnings
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from typing import Any

# Does a little work, and says how many steps that was.
Work = Callable[[], int]


def pettingzoo(is_wrapped: bool) -> Work:
    """`env` adds the checking wrappers that `raw_env` lacks."""
    from pettingzoo.classic.connect_four import connect_four

    return in_turn(connect_four.env() if is_wrapped else connect_four.raw_env())


def in_turn(env: Any) -> Work:  # noqa: ANN401
    """The loop from PettingZoo's manual."""

    def game() -> int:
        env.reset()
        steps = 0
        for _ in env.agent_iter():
            seen, _, ended, cut_short, _ = env.last()
            if ended or cut_short:
                env.step(None)
            else:
                # `action_space.sample(mask)` is slow, and would be timed as if it were the game.
                env.step(random.choice(seen["action_mask"].nonzero()[0]))
                steps += 1
        return steps

    return game


def openspiel_environment(name: str) -> Work:
    """What OpenSpiel's own learners use. It makes every player's tensor at every step."""
    from open_spiel.python import rl_environment

    env = rl_environment.Environment(name)

    def game() -> int:
        now, steps = env.reset(), 0
        while not now.last():
            seen = now.observations
            now = env.step([random.choice(seen["legal_actions"][seen["current_player"]])])
            steps += 1
        return steps

    return game


def openspiel_state(name: str) -> Work:
    """OpenSpiel's fast path: a bare state, and the mover's tensor written into one NumPy array."""
    import pyspiel
    from open_spiel.python.observation import make_observation

    rules = pyspiel.load_game(name)
    observation = make_observation(rules)

    def game() -> int:
        state, steps = rules.new_initial_state(), 0
        while not state.is_terminal():
            observation.set_from(state, state.current_player())
            state.legal_actions_mask()
            state.apply_action(random.choice(state.legal_actions()))
            steps += 1
        return steps

    return game


def rlcard(name: str) -> Work:
    """RLCard's states carry an observation and a dictionary of the legal moves."""
    from rlcard import make

    env = make(name, config={"seed": 1})

    def game() -> int:
        (state, _), steps = env.reset(), 0
        while not env.is_over():
            state, _ = env.step(random.choice(list(state["legal_actions"])))
            steps += 1
        return steps

    return game


def pgx(name: str, batch: int) -> Work:
    """A compiled batch of games that restart by themselves, handed to NumPy after each step."""
    import jax
    import numpy as np
    from pgx import make
    from pgx.experimental import auto_reset

    env = make(name)
    step = jax.vmap(auto_reset(env.step, env.init))

    def advance(state: Any, key: Any) -> tuple[Any, Any]:  # noqa: ANN401
        key, for_moves, for_games = jax.random.split(key, 3)
        moves = jax.random.categorical(for_moves, jax.numpy.log(state.legal_action_mask))
        return step(state, moves, jax.random.split(for_games, batch)), key

    compiled = jax.jit(advance)
    key = jax.random.PRNGKey(1)
    state = jax.jit(jax.vmap(env.init))(jax.random.split(key, batch))

    def one_step() -> int:
        nonlocal state, key
        state, key = compiled(state, key)
        np.asarray(state.observation), np.asarray(state.legal_action_mask)
        return batch

    return one_step


def draw(masks: Any, dice: Any) -> Any:  # noqa: ANN401
    """A legal action at random for each row. Few of many actions are legal, so those are listed."""
    import numpy as np

    legal = np.flatnonzero(masks.view(np.bool_))
    ends = np.searchsorted(legal, np.arange(len(masks) + 1) * masks.shape[1])
    places = ends[:-1] + (dice.random(len(masks)) * np.diff(ends)).astype(np.int64)
    return legal[np.minimum(places, len(legal) - 1)] % masks.shape[1]


def envpool(batch: int) -> Work:
    """A batch on one thread. A step that only restarts a game is not counted."""
    import numpy as np
    from envpool import make_gymnasium

    env = make_gymnasium("ConnectFour-v1", num_envs=batch, num_threads=1, max_num_players=2)
    dice = np.random.default_rng(1)
    _, info = env.reset()
    restarts = 0

    def one_step() -> int:
        nonlocal info, restarts
        steps = batch - restarts
        _, _, ended, _, info = env.step(draw(info["legal_action_mask"], dice))
        restarts = int(ended.sum())
        return steps

    return one_step


def ours_in_turn(name: str) -> Work:
    import turnback

    return in_turn(turnback.aec(name))


def ours_against_a_bot(name: str) -> Work:
    """Only the learner's steps count, and not the bot's replies."""
    import turnback

    env = turnback.gym(name, opponent="random")

    def game() -> int:
        (_, info), steps, ended = env.reset(), 0, False
        while not ended:
            _, _, ended, _, info = env.step(random.choice(info["action_mask"].nonzero()[0]))
            steps += 1
        return steps

    return game


def ours_bare(name: str) -> Work:
    import turnback

    match = turnback.Match(name)

    def game() -> int:
        match.reset(random.getrandbits(32))
        seat, steps = match.mover, 0
        while seat is not None:
            match.observe(seat)
            match.mask(seat)
            seat = match.step(seat, random.choice(match.legal(seat)))
            steps += 1
        return steps

    return game


def ours_batched(name: str, batch: int) -> Work:
    """Self-play. Where a move is picked in parts, each part is a step."""
    import numpy as np

    import turnback

    env = turnback.vector(name, batch, illegal="raise")
    dice = np.random.default_rng(1)
    _, info = env.reset(seed=1)
    restarts = 0

    def one_step() -> int:
        nonlocal info, restarts
        steps = batch - restarts
        _, _, ended, cut_short, info = env.step(draw(info["action_mask"], dice))
        restarts = int((ended | cut_short).sum())
        return steps

    return one_step


# Each name begins with that of its package.
PEERS: dict[str, Callable[[], Work]] = {
    "pettingzoo/connect_four": partial(pettingzoo, True),
    "pettingzoo/connect_four/raw": partial(pettingzoo, False),
    "open_spiel/connect_four/rl_environment": partial(openspiel_environment, "connect_four"),
    "open_spiel/connect_four/state": partial(openspiel_state, "connect_four"),
    "open_spiel/hearts/rl_environment": partial(openspiel_environment, "hearts"),
    "rlcard/leduc-holdem": partial(rlcard, "leduc-holdem"),
    "rlcard/uno": partial(rlcard, "uno"),
    "rlcard/doudizhu": partial(rlcard, "doudizhu"),
    "pgx/connect_four/1": partial(pgx, "connect_four", 1),
    "pgx/connect_four/1024": partial(pgx, "connect_four", 1024),
    "envpool/connect_four/1024": partial(envpool, 1024),
    "turnback/connect_four/aec": partial(ours_in_turn, "connect-four"),
    "turnback/connect_four/gym": partial(ours_against_a_bot, "connect-four"),
    "turnback/connect_four/match": partial(ours_bare, "connect-four"),
    "turnback/connect_four/1024": partial(ours_batched, "connect-four", 1024),
    "turnback/bang/1024": partial(ours_batched, "bang", 1024),
    "turnback/hearts/1024": partial(ours_batched, "hearts", 1024),
}


def per_cpu_second(work: Work, seconds: float) -> float:
    """Repeats some work for so much CPU time, which takes in every thread of the process."""
    start, steps = time.process_time(), 0
    while (spent := time.process_time() - start) < seconds:
        steps += work()
    return steps / spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="part of a peer's name")
    parser.add_argument("--seconds", type=float, default=1.5, help="CPU time of each run")
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()

    # One core, settled before NumPy or JAX starts its threads.
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", JAX_PLATFORMS="cpu")
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    warnings.simplefilter("ignore")
    random.seed(1)

    for name, build in PEERS.items():
        if args.names and not any(part in name for part in args.names):
            continue
        try:
            work = build()
        except ModuleNotFoundError as error:
            print(json.dumps({"peer": name, "missing": error.name}))
            continue
        work()  # Compiling and first imports are not timed.
        rates = [round(per_cpu_second(work, args.seconds)) for _ in range(args.runs)]
        row = {
            "peer": name,
            "version": version(name.split("/")[0]),
            "steps_per_cpu_s": round(statistics.median(rates)),
            "range": [min(rates), max(rates)],
        }
        print(json.dumps(row), flush=True)


if __name__ == "__main__":
    main()
