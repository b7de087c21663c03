"""The training speeds that `petrograd bench` compares."""

import tempfile
import time

from stable_baselines3 import PPO

from petrograd.training.run import one_thread, train


def cartpole_speed(seconds: float) -> float:
    """Steps a second of Stable-Baselines3's PPO, with its defaults, on CartPole and one thread."""
    with one_thread():
        model = PPO("MlpPolicy", "CartPole-v1", device="cpu", seed=0)
        started = time.perf_counter()
        while (spent := time.perf_counter() - started) < seconds or not model.num_timesteps:
            model.learn(model.n_steps, reset_num_timesteps=False)
    return model.num_timesteps / spent


def ppo_speed(game: str, seconds: float) -> float:
    """Steps a second of our PPO phase, with its defaults, on one thread."""
    with tempfile.TemporaryDirectory() as folder:
        metrics = train(
            game, folder, minutes=seconds / 60, device="cpu", evaluations=1, evaluation_games=2
        )
    return float(metrics["steps_per_second"])
