"""A policy in a seat of a match on a server."""

import operator

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._game import Game, library_of
from ._match import Policy, Result
from .errors import IllegalAction


def join(
    address: str,
    code: str | None,
    policy: Policy,
    *,
    name: str = "Python",
    game: Game | None = None,
) -> Result:
    """Takes a free seat, plays one round, and saves its log in the data folder.

    With no `code`, the address is a whole invitation. The same name brings it back to its seat.
    A server sends none of the host's files, so give `game` if the match has any, or is of a game
    from another package.
    """

    def act(observation: NDArray[np.int16], mask: NDArray[np.int8]) -> int:
        action = operator.index(policy(observation, mask))
        if not (0 <= action < len(mask) and mask[action]):
            raise IllegalAction(f"action {action} is not legal now")
        return action

    def seat(
        rules: str, options: list[tuple[str, str]], title: str | None, seats: int
    ) -> tuple["_native.Setup", object]:
        own = game or Game(rules, **dict(options))
        if (own._rules, own.title, own.seats) != (rules, title or own.title, seats):
            raise ValueError(f"the match is of {title or rules!r} for {seats}, and not of {own!r}")
        return own._setup, act

    if not callable(policy):
        raise TypeError("the policy must be a function act(observation, mask)")
    link = address if code is None else f"{address.rstrip('/')}/{code}"
    own, winners, scores, log = library_of(game.name if game else "").join(link, name, seat)
    return Result(winners, scores, log, own)
