"""A starter bot for the RTS. Run `python3 starter.py [PORT]`, and then start the host."""

import json
import socket
import sys
from collections import deque
from collections.abc import Callable
from typing import Any

Json = dict[str, Any]
Tile = tuple[int, int]

BASE: Tile = (0, 0)
STEPS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}


def neighbours(tile: Tile) -> list[tuple[str, Tile]]:
    return [(name, (tile[0] + dx, tile[1] + dy)) for name, (dx, dy) in STEPS.items()]


class Bot:
    """Sends each worker to the nearest pile, or into the unknown, and home when it has a load."""

    def __init__(self) -> None:
        self.units: dict[int, Json] = {}
        self.tiles: dict[Tile, Json] = {}

    def answer(self, message: Json) -> list[Json]:
        # A message has only what changed, so the rest must be remembered.
        for unit in message["unit_updates"]:
            self.units[unit["id"]] = unit
        for tile in message["tile_updates"]:
            if tile["visible"]:
                self.tiles[tile["x"], tile["y"]] = tile
        idle = [u for u in self.units.values() if u["type"] == "worker" and u["status"] == "idle"]
        return [command for command in map(self.work, idle) if command]

    def work(self, worker: Json) -> Json | None:
        here = (worker["x"], worker["y"])
        if worker["resource"]:
            step = self.first_step(here, lambda tile: tile == BASE)
        elif pile := self.pile_beside(here):
            return {"command": "GATHER", "unit": worker["id"], "dir": pile}
        else:
            step = self.first_step(here, lambda tile: self.pile_beside(tile) is not None)
            step = step or self.first_step(here, lambda tile: tile not in self.tiles)
        return {"command": "MOVE", "unit": worker["id"], "dir": step} if step else None

    def pile_beside(self, tile: Tile) -> str | None:
        sides = (
            name for name, near in neighbours(tile) if self.tiles.get(near, {}).get("resources")
        )
        return next(sides, None)

    def first_step(self, start: Tile, is_goal: Callable[[Tile], bool]) -> str | None:
        """The way to the nearest goal, by a breadth-first search over known ground."""
        queue, seen = deque(neighbours(start)), {start}
        while queue:
            step, tile = queue.popleft()
            if tile in seen or self.tiles.get(tile, {}).get("blocked"):
                continue
            seen.add(tile)
            if is_goal(tile):
                return step
            if tile in self.tiles:
                queue.extend((step, near) for _, near in neighbours(tile))
        return None


def play(connection: socket.socket) -> None:
    bot = Bot()
    for line in connection.makefile(encoding="utf-8"):
        message = json.loads(line)
        if "results" in message:
            print(message["results"], file=sys.stderr)
            return
        connection.sendall(json.dumps({"commands": bot.answer(message)}).encode() + b"\n")


def main() -> None:
    port = int(sys.argv[1]) if len(sys.argv) > 1 else 9090
    with socket.create_server(("127.0.0.1", port)) as server:
        print("Listening on port", server.getsockname()[1], flush=True)
        while True:
            connection, _ = server.accept()
            with connection:
                try:
                    play(connection)
                except ConnectionError as error:
                    print("The host hung up:", error, file=sys.stderr)


if __name__ == "__main__":
    main()
