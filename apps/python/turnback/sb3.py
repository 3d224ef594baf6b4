"""A batch for Stable-Baselines3, whose `VecEnv` is not Gymnasium's."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Discrete
from numpy.typing import NDArray
from stable_baselines3.common import vec_env
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices, VecEnvStepReturn

from ._arguments import MAX_STEPS, SEEDS, Illegal, Option, Reward
from ._batch import Batch
from ._game import GameLike, game_of
from ._gymnasium import observation_space


class VecEnv(vec_env.VecEnv):
    """So many matches against a bot, with the `action_masks` that MaskablePPO asks for."""

    def __init__(
        self,
        game: GameLike,
        num_envs: int,
        *,
        opponent: str | None = None,
        seat: int | None = None,
        reward: Reward = "outcome",
        illegal: Illegal = "first",
        max_steps: int = MAX_STEPS,
        record: bool = False,
        **options: Option,
    ) -> None:
        self.game = game_of(game, options)
        self.batch = Batch(
            self.game,
            num_envs,
            opponent=self.game.opponent if opponent is None else opponent,
            seat=seat,
            autoreset_mode="SameStep",
            reward=reward,
            illegal=illegal,
            max_steps=max_steps,
            record=record,
        )
        self.render_mode = None
        self._dice = np.random.default_rng()
        self._masks = np.zeros((num_envs, len(self.game.actions)), np.int8)
        super().__init__(num_envs, observation_space(self.game), Discrete(len(self.game.actions)))

    def reset(self) -> NDArray[np.int16]:
        if self._seeds[0] is not None:
            self._dice = np.random.default_rng(self._seeds[0])
        self._reset_seeds()
        frame = self.batch.reset(self._dice.integers(SEEDS, size=self.batch.count).tolist())
        self._masks = frame.masks
        return frame.observations

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        frame = self.batch.step(self._actions)
        self._masks = frame.masks
        has_ended = frame.terminated | frame.truncated
        infos: list[dict[str, Any]] = [
            {"TimeLimit.truncated": it} for it in frame.truncated.tolist()
        ]
        for place, last in zip(has_ended.nonzero()[0], frame.last_observations, strict=True):
            infos[place]["terminal_observation"] = last
        return frame.observations, frame.rewards, has_ended, infos

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal in each match."""
        return self._masks.astype(np.bool_)

    def env_method(
        self, method_name: str, *args: object, indices: VecEnvIndices = None, **kwargs: object
    ) -> list[Any]:
        if method_name != "action_masks":
            raise AttributeError(f"the matches of a batch have no method {method_name!r}")
        return list(self.action_masks()[list(self._get_indices(indices))])

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: object, indices: VecEnvIndices = None) -> None:
        raise AttributeError(f"the matches of a batch have no attribute {attr_name!r} to set")

    def env_is_wrapped(
        self,
        wrapper_class: type[gymnasium.Wrapper[Any, Any, Any, Any]],
        indices: VecEnvIndices = None,
    ) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    def close(self) -> None:
        """It holds nothing that needs closing."""
