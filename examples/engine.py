#!/usr/bin/env python3
"""An engine for Marienbad. Try it with:

    marienbad engine --against easy -- python3 examples/engine.py

At each of its turns it reads the state as a line of JSON, and prints its move.
"""

import json
import sys


def choose(rows: list[int], most: int) -> tuple[int, int]:
    """Takes all but one of the longest row. You can do better."""
    row = rows.index(max(rows))
    return row, max(1, min(rows[row] - 1, most))


for line in sys.stdin:
    state = json.loads(line)
    row, take = choose(state["rows"], state["rules"]["max_take"] or 99)
    print(json.dumps({"row": row, "take": take}), flush=True)
