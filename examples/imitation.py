"""The script's labels and the candidate-scoring policy, in one's own loop. Usage: [STEPS]"""

import sys
import tempfile

import torch
from sb3_contrib import MaskablePPO

from petrograd.evaluation import play_match
from petrograd.training import CandidatePolicy, make_vec_env, save_policy

envs = make_vec_env("1914", num_envs=128, side="both", teacher="script", board=False)
policy = MaskablePPO(CandidatePolicy, envs, learning_rate=3e-3).policy
observation = envs.reset()
for _ in range((int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000) // envs.num_envs):
    seen, masks = policy.obs_to_tensor(observation)[0], envs.action_masks()
    labels = torch.as_tensor(envs.teacher_actions(), device=policy.device)
    _, log_probability, _ = policy.evaluate_actions(seen, labels, masks)
    policy.optimizer.zero_grad()
    (-log_probability.mean()).backward()
    policy.optimizer.step()
    observation, *_ = envs.step(policy.predict(observation, action_masks=masks)[0])

with tempfile.TemporaryDirectory() as folder:
    checkpoint = save_policy(policy, "1914", f"{folder}/clone")
    print("score against random:", play_match("1914", checkpoint, "random", 4, swap=True)["score"])
