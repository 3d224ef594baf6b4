"""A Python function in a seat: as a child of the program, and as a client of a server."""

import json
import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pytest
from conftest import REPOSITORY, Command
from websockets.sync.client import connect

import turnback


def last_legal(_: np.ndarray, mask: np.ndarray) -> int:
    return int(mask.nonzero()[0][-1])


LAST_LEGAL = "def act(observation, mask):\n    print('thinking')\n    return mask.nonzero()[0][-1]"


def moves(log: str) -> list[object]:
    return [
        it["play"] for it in map(json.loads, Path(log).read_text().splitlines()) if "play" in it
    ]


@pytest.mark.parametrize("game", ["bang", "skirmish"])
def test_a_child_plays_as_the_same_function_does_here(game: str, command: Command) -> None:
    Path("bot.py").write_text(LAST_LEGAL)
    others = ["random"] * (turnback.Game(game).seats - 1)
    ran = command(f"play {game} --seed 4 --bots py:bot.py,{','.join(others)} --log child.jsonl")
    assert ran.returncode == 0 and "thinking" in ran.stderr and "thinking" not in ran.stdout
    turnback.play(game, [last_legal, *others], seed=4, log="here.jsonl")
    assert moves("child.jsonl") == moves("here.jsonl") != []


def test_the_example_beats_random_in_sim(command: Command) -> None:
    shutil.copy(REPOSITORY / "examples/python/bot.py", "bot.py")
    report = json.loads(
        command("sim connect-four --games 100 --bots py:bot.py,random --json").stdout
    )
    assert report["wins"][0] > 85


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("def act(observation, mask): return 1 / 0", "ZeroDivisionError"),
        ("def act(observation, mask): return 0", "is not legal now"),
        ("def act(observation, mask): return 99", "there is no action 99"),
        ("def act(observation, mask): return None", "TypeError"),
        ("def act(observation, mask):\n    while True: pass", "no answer in 10 s"),
        ("import os\ndef act(observation, mask): os._exit(3)", "its process has ended"),
        ("import sys\nsys.exit(0)", "its process has ended"),
        ("def play(): pass", "no function `act"),
        ("def (", "SyntaxError"),
    ],
)
def test_a_child_that_fails_ends_the_match_with_a_log(
    source: str, reason: str, command: Command
) -> None:
    Path("bot.py").write_text(source)
    ran = command("play connect-four --bots py:bot.py --log a.jsonl")
    assert (
        ran.returncode == 1 and reason in ran.stderr.splitlines()[-2] + ran.stderr.splitlines()[-1]
    )
    assert reason in Path("a.jsonl").read_text()


@pytest.fixture
def server() -> Iterator[str]:
    args = [os.environ["TURNBACK"], "serve", "--listen", "127.0.0.1:0", "--bot-pace", "0"]
    with subprocess.Popen(args, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as it:
        yield re.search(r"127\.0\.0\.1:\d+", it.stdout.readline())[0]
        it.terminate()


def lobby(server: str, game: str, options: list[list[str]], seats: int) -> str:
    """The code of a match with one seat free, among bots."""
    creation = {
        "game": game,
        "name": "Ann",
        "options": options,
        "players": ["human"] + ["random"] * (seats - 1),
    }
    with connect(f"ws://{server}/v1", proxy=None) as socket:
        socket.send(json.dumps({"create": creation}))
        code = json.loads(socket.recv())["welcome"]["code"]
        socket.send('"leave"')
        while "closed" not in json.loads(socket.recv()):
            pass
    return code


@pytest.mark.parametrize(
    ("game", "options", "seats"),
    [("bang", [["players", "4"]], 4), ("bomber", [["rounds", "1"], ["players", "2"]], 2)],
)
def test_a_policy_is_an_ordinary_client(
    server: str, game: str, options: list[list[str]], seats: int, command: Command
) -> None:
    result = turnback.join(server, lobby(server, game, options, seats), last_legal)
    outcome = json.loads(command(f"replay {result.log} --json").stdout)["outcome"]
    assert outcome["winners"] == result.winners and result.seat == 0
    assert any(move["seat"] == 0 for move in moves(result.log))


def test_a_policys_error_is_raised_and_its_seat_is_kept(server: str) -> None:
    code = lobby(server, "connect-four", [], 2)
    with pytest.raises(ZeroDivisionError):
        turnback.join(server, code, lambda _, mask: 1 // 0)
    with pytest.raises(ValueError, match="not of Game"):
        turnback.join(server, code, last_legal, game=turnback.Game("bang"))
    assert turnback.join(f"http://{server}/{code}", None, last_legal).winners is not None
    with pytest.raises(OSError, match="no match with that code"):
        turnback.join(server, "NOSUCHCODE", last_legal)
