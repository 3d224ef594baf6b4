"""A connect-four policy: turnback play connect-four --bots human,py:examples/python/bot.py"""

import numpy as np
from numpy.typing import NDArray

MIDDLE_FIRST = [3, 2, 4, 1, 5, 0, 6]


def run_through(discs: NDArray[np.int16], row: int, column: int) -> int:
    """The longest line that one more disc in a cell would be part of."""

    def reach(down: int, right: int) -> int:
        y, x = row + down, column + right
        while 0 <= y < 6 and 0 <= x < 7 and discs[y, x]:
            y, x = y + down, x + right
        return max(abs(y - row), abs(x - column)) - 1

    return max(1 + reach(y, x) + reach(-y, -x) for y, x in [(0, 1), (1, 0), (1, 1), (1, -1)])


def act(observation: NDArray[np.int16], mask: NDArray[np.int8]) -> int:
    """Wins if it can, or else blocks, or else makes its longest line."""

    def merit(column: int) -> tuple[bool, bool, int]:
        row = 5 - int(observation[:, column].sum())
        own, theirs = (run_through(observation[:, :, plane], row, column) for plane in (0, 1))
        return own >= 4, theirs >= 4, own

    return max((column for column in MIDDLE_FIRST if mask[column]), key=merit)
