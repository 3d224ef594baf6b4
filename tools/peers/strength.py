"""Prints how strong our bots are beside outside ones, as lines of JSON with 95% intervals.

    pip install . open_spiel bitbully
    python tools/peers/strength.py [--games 1000] MEASURE BOT

`mcts`      Connect-four against OpenSpiel's C++ search at 1,000 simulations, with seats exchanged.
`perfect`   Connect-four, always moving first, against BitBully's perfect play.
`hearts`    One hand against three of OpenSpiel's C++ ISMCTSBot. No cards are passed,
            as that crashes in the phase.
`review`    The command `review` on connect-four games of BOT against itself, judged by BitBully.
"""

import argparse
import json
import math
import random
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import bitbully
import pyspiel

import turnback

Row = dict[str, object]

HEARTS = Path(__file__).parents[2] / "maps/cards/hearts"
# Its returns run from 0 to 26.
HEARTS_CURIOSITY = 10.0
HEARTS_SIMULATIONS = 300


def interval(samples: list[float]) -> list[float]:
    """The mean, and how far from it the truth may be."""
    error = statistics.stdev(samples) / math.sqrt(len(samples))
    return [round(statistics.mean(samples), 4), round(1.96 * error, 4)]


class Timer:
    """Adds up CPU time."""

    seconds = 0.0

    def __enter__(self) -> None:
        self.seconds -= time.process_time()

    def __exit__(self, *_: object) -> None:
        self.seconds += time.process_time()


def columns_played(match: turnback.Match, known: list[int]) -> list[int]:
    """The column of the one disc that is not among the known moves, if there is one."""
    heights = match.observe(0).sum(axis=(0, 2))
    return [column for column in range(7) if heights[column] > known.count(column)]


def connect_four(
    bot: str, seat: int, seed: int, rival: Callable[[list[int]], int], ours: Timer
) -> float:
    """Our share of the point, against a function from the moves so far to a column."""
    bots = [bot if it == seat else None for it in range(2)]
    with ours:
        match = turnback.Match("connect-four", bots=bots, seed=seed)
    moves = columns_played(match, [])
    while match.mover is not None:
        moves.append(rival(moves))
        with ours:
            match.step(1 - seat, moves[-1])
        moves += columns_played(match, moves)
    return (match.rewards()[seat] + 1) / 2


def against_mcts(bot: str, seeds: range, _: str) -> Row:
    game, ours, theirs = pyspiel.load_game("connect_four"), Timer(), Timer()

    def point(seed: int) -> float:
        rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
        search = pyspiel.MCTSBot(game, rollouts, 2**0.5, 1000, 1000, True, seed, False)

        def rival(moves: list[int]) -> int:
            state = game.new_initial_state()
            for column in moves:
                state.apply_action(column)
            with theirs:
                return int(search.step(state))

        return connect_four(bot, seed % 2, seed, rival, ours)

    points = interval([point(seed) for seed in seeds])
    return {"points": points, "our_time": round(ours.seconds / theirs.seconds, 2)}


def against_perfect(bot: str, seeds: range, _: str) -> Row:
    solver, dice = bitbully.BitBully(), random.Random(seeds[0])

    def rival(moves: list[int]) -> int:
        scores = solver.score_all_moves(bitbully.Board(moves))
        return int(dice.choice([it for it in scores if scores[it] == max(scores.values())]))

    points = [connect_four(bot, 0, seed, rival, Timer()) for seed in seeds]
    return {"wins": interval([float(point == 1) for point in points])}


def reviews(bot: str, seeds: range, program: str) -> Row:
    """A move is a mistake if it turns a win or a draw into something worse."""
    solver = bitbully.BitBully()
    real: list[float] = []
    found: list[float] = []
    slowest = 0.0
    for seed in seeds:
        with tempfile.TemporaryDirectory() as folder:
            log = Path(folder, "match.jsonl")
            turnback.play("connect-four", [bot], seed=seed, log=log)
            records = map(json.loads, log.read_text().splitlines())
            moves = [record["play"]["move"] for record in records if "play" in record]
            began = time.monotonic()
            command = [program, "review", str(log), "--seat", str(seed % 2), "--json"]
            review = json.loads(subprocess.check_output(command))
            slowest = max(slowest, time.monotonic() - began)
        reported = {mistake["step"] for mistake in review["mistakes"]}
        thrown_away = set()
        for step in range(seed % 2, len(moves), 2):
            scores = solver.score_all_moves(bitbully.Board(moves[:step]))
            best, played = (
                (it > 0) - (it < 0) for it in (max(scores.values()), scores[moves[step]])
            )
            real += [float(played < best)] * (step in reported)
            thrown_away |= {step} if played < best == 1 else set()
        # A review lists three at most, so no more are expected of it.
        hits = len(thrown_away & reported)
        found += [1.0] * hits + [0.0] * (min(len(thrown_away), 3) - hits)
    return {"real": interval(real), "found": interval(found), "slowest_s": round(slowest, 1)}


def hearts_card(name: str) -> int:
    """OpenSpiel's number for a card such as `10H`."""
    rank = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"].index(name[:-1])
    return 4 * rank + "CDHS".index(name[-1])


def cards_in(match: turnback.Match, zone: str, seat: int) -> list[tuple[int, int]]:
    """Those that a seat sees in its hand or in the trick, each with who holds it."""
    piles: list[dict[str, Any]] = match.view(seat)["piles"]
    cards = [card for pile in piles if pile["place"]["zone"] == zone for card in pile["cards"]]
    return [(hearts_card(card["name"]), card["holder"]) for card in cards]


def hand_of_hearts(game: turnback.Game, bot: str, seed: int, ours: Timer, theirs: Timer) -> float:
    """How many more points we take than the mean of the others."""
    seat = seed % 4
    with ours:
        match = turnback.Match(
            game, bots=[bot if it == seat else None for it in range(4)], seed=seed
        )
    dealt = [it for own in range(4) for it in cards_in(match, "hand", own)] + cards_in(
        match, "trick", 0
    )
    hands = [[card for card, holder in dealt if holder == own] for own in range(4)]
    state = pyspiel.load_game("hearts").new_initial_state()
    for outcome in [0, *(hands[it % 4][it // 4] for it in range(52))]:
        state.apply_action(outcome)
    rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
    search = pyspiel.ISMCTSBot(seed, rollouts, HEARTS_CURIOSITY, HEARTS_SIMULATIONS)
    actions = {
        hearts_card(it[5:]): n for n, it in enumerate(game.actions) if it.startswith("card ")
    }
    while match.mover is not None:
        mover = state.current_player()
        held = [card for card, _ in cards_in(match, "hand", mover)]
        on_the_table = [card for card, _ in cards_in(match, "trick", 0)]
        # Of two cards that have been played here, the one that is still on the table came later.
        played = sorted(set(hands[mover]) - set(held), key=lambda it: it in on_the_table)
        if not played:
            with theirs:
                played = [search.step(state)]
            with ours:
                match.step(mover, actions[played[0]])
        state.apply_action(played[0])
        hands[mover].remove(played[0])
    points = match.scores or []
    return points[seat] - (sum(points) - points[seat]) / 3


def hearts(bot: str, seeds: range, _: str) -> Row:
    ours, theirs = Timer(), Timer()
    with tempfile.TemporaryDirectory() as folder:
        rules = Path(shutil.copytree(HEARTS, Path(folder, "hearts")), "game.rules")
        rules.write_text(rules.read_text().replace("if hands mod 4 > 0:", "if hands < 0:"))
        game = turnback.Game(rules.parent, target=1)
    more = [hand_of_hearts(game, bot, seed, ours, theirs) for seed in seeds]
    return {"more_points": interval(more), "our_time": round(3 * ours.seconds / theirs.seconds, 2)}


MEASURES: dict[str, Callable[[str, range, str], Row]] = {
    "mcts": against_mcts,
    "perfect": against_perfect,
    "hearts": hearts,
    "review": reviews,
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("measure", choices=MEASURES)
    parser.add_argument("bots", nargs="+", metavar="BOT")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1_000_000, help="that of the first game")
    parser.add_argument("--program", default="turnback", help="the command that reviews")
    args = parser.parse_args()
    for bot in args.bots:
        row = MEASURES[args.measure](bot, range(args.seed, args.seed + args.games), args.program)
        print(
            json.dumps({"measure": args.measure, "bot": bot, "games": args.games} | row), flush=True
        )


if __name__ == "__main__":
    main()
