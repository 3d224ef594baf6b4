"""The arguments that all kinds of environment share, and their checks."""

import operator
import warnings
from os import PathLike
from typing import Literal, SupportsIndex

from .errors import IllegalActionWarning

FilePath = str | PathLike[str]
Option = str | int | PathLike[str] | list[str]
Reward = Literal["outcome", "scores"]
Illegal = Literal["first", "raise"]

MAX_STEPS = 10_000
SEEDS = 2**53
LEARNER = "human"


def whole(name: str, value: SupportsIndex, least: int, most: int) -> int:
    number = operator.index(value)
    if not least <= number <= most:
        raise ValueError(f"{name} must be from {least} to {most}, and is {number}")
    return number


def seed_of(seed: SupportsIndex) -> int:
    return whole("a seed", seed, 0, 2**64 - 1)


def is_second(name: str, value: str, first: str, second: str) -> bool:
    if value not in (first, second):
        raise ValueError(f"{name} must be {first!r} or {second!r}, and is {value!r}")
    return value == second


def pays_scores(reward: Reward) -> bool:
    return is_second("reward", reward, "outcome", "scores")


def replaces(illegal: Illegal) -> bool:
    return is_second("illegal", illegal, "raise", "first")


def checked_render_mode(render_mode: str | None) -> str | None:
    if render_mode not in (None, "ansi"):
        raise ValueError(f"render_mode must be None or 'ansi', and is {render_mode!r}")
    return render_mode


def warn_of_replacing() -> None:
    message = (
        "An action was not legal, and the first legal one was taken in its place. "
        "Choose by the action mask, or give illegal='raise'."
    )
    warnings.warn(message, IllegalActionWarning, stacklevel=3)
