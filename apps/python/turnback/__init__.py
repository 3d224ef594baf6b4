"""Turnback's games, and any card game from a spreadsheet, as learning environments.

Only NumPy is required. `aec` and `parallel` need PettingZoo, `gym` and `vector` need Gymnasium,
`openspiel` needs OpenSpiel, and `sb3` needs Stable-Baselines3.
"""

import importlib
from typing import TYPE_CHECKING

from ._batch import Batch, Frame
from ._game import Field, Game, games
from ._match import Match, Policy, Result, play
from ._online import join
from .errors import BrokeOff, IllegalAction, IllegalActionWarning

if TYPE_CHECKING:
    from . import openspiel as openspiel
    from . import sb3 as sb3
    from ._gymnasium import Env as gym
    from ._gymnasium import VectorEnv as vector
    from ._pettingzoo import AECEnv as aec
    from ._pettingzoo import ParallelEnv as parallel

__all__ = [
    "Batch",
    "BrokeOff",
    "Field",
    "Frame",
    "Game",
    "IllegalAction",
    "IllegalActionWarning",
    "Match",
    "Policy",
    "Result",
    "aec",
    "games",
    "gym",
    "join",
    "parallel",
    "play",
    "vector",
]

# Each name that needs another package: its module, its name there if any, and what to install.
_OPTIONAL = {
    "aec": ("_pettingzoo", "AECEnv", "pettingzoo"),
    "parallel": ("_pettingzoo", "ParallelEnv", "pettingzoo"),
    "gym": ("_gymnasium", "Env", "gymnasium"),
    "vector": ("_gymnasium", "VectorEnv", "gymnasium"),
    "openspiel": ("openspiel", None, "open_spiel"),
    "sb3": ("sb3", None, "sb3-contrib"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _OPTIONAL:
            raise AttributeError(f"module 'turnback' has no attribute {name!r}")
        own, inner, package = _OPTIONAL[name]
        try:
            module = importlib.import_module(f".{own}", __name__)
        except ModuleNotFoundError as error:
            raise ImportError(f"turnback.{name} needs `pip install {package}`: {error}") from error
        return getattr(module, inner) if inner else module
