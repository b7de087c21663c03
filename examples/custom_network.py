"""A network of one's own, which reads the raw board. Usage: [STEPS]"""

import sys

import gymnasium as gym
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from torch import nn


class BoardAndCandidates(BaseFeaturesExtractor):
    """Pools the rows of the board, and boils each candidate down to four figures."""

    def __init__(self, space):
        rows, columns = space["candidates"].shape
        super().__init__(space, features_dim=space["summary"].shape[0] + 32 + 4 * rows)
        self.place = nn.Sequential(nn.Linear(space["board"].shape[1], 32), nn.ReLU())
        self.candidate = nn.Sequential(nn.Linear(columns, 32), nn.ReLU(), nn.Linear(32, 4))

    def forward(self, observation):
        board = self.place(observation["board"]).mean(1)
        candidates = self.candidate(observation["candidates"]).flatten(1)
        return torch.cat([observation["summary"], board, candidates], 1)


env = gym.make("petrograd.envs:WW1-v1", side="allies", shaping=1.0)
network = {"features_extractor_class": BoardAndCandidates}
model = MaskablePPO("MultiInputPolicy", env, n_steps=512, policy_kwargs=network, verbose=1)
model.learn(int(sys.argv[1]) if len(sys.argv) > 1 else 100_000)
