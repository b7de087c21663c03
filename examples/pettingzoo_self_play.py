"""One policy plays both sides, through PettingZoo. Here it picks any legal action."""

from petrograd.envs import make_aec_env

env = make_aec_env("1914", max_rounds=5, shaping=1.0)
env.reset(seed=1)
returns = dict.fromkeys(env.agents, 0.0)
for side in env.agent_iter():
    observation, reward, terminated, truncated, info = env.last()
    returns[side] += reward
    over = terminated or truncated
    env.step(None if over else env.action_space(side).sample(observation["action_mask"]))
print(returns)
