#!/usr/bin/env python3
"""Plays one game against the server's easy bot: python3 examples/client.py ws://localhost:1357/ws"""

import asyncio
import json
import sys

# Debian 12's websockets hides `connect` from type checkers. Debian 13's does not.
# mypy: no-warn-unused-ignores
from websockets import connect  # type: ignore[attr-defined]


def choose(rows: list[int]) -> tuple[int, int]:
    """Returns a row and how many sticks to take: all but one of the longest row. You can do better."""
    row = rows.index(max(rows))
    return row, max(1, rows[row] - 1)


async def play(url: str) -> None:
    async with connect(url) as socket:
        await socket.send(json.dumps({"type": "hello", "protocol": 1, "name": "Python example", "program": True}))
        await socket.send(json.dumps({"type": "create", "bot": "easy"}))
        seat = None
        while True:
            message = json.loads(await socket.recv())
            if message["type"] == "error":
                sys.exit(message["message"])
            elif message["type"] == "joined":
                seat = message["seat"]
            elif message["type"] == "state" and message["result"]:
                print("I won." if message["result"]["winner"] == seat else "I lost.")
                return
            elif message["type"] == "state" and message["turn"] == seat:
                row, take = choose(message["rows"])
                print(f"The rows are {message['rows']}. I take {take} from row {row}.")
                await socket.send(json.dumps({"type": "move", "room": message["room"], "row": row, "take": take}))


asyncio.run(play(sys.argv[1] if len(sys.argv) > 1 else "ws://localhost:1357/ws"))
