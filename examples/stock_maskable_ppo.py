"""Stock MaskablePPO with a stock policy, on the compiled batch. Usage: [STEPS] [TASK]"""

import sys

from sb3_contrib import MaskablePPO

from petrograd.training import make_vec_env

steps = int(sys.argv[1]) if len(sys.argv) > 1 else 200_000
task = sys.argv[2] if len(sys.argv) > 2 else "EasternFront-v1"

envs = make_vec_env(task, num_envs=64)
model = MaskablePPO("MultiInputPolicy", envs, n_steps=32, batch_size=256, n_epochs=4, verbose=1)
model.learn(steps)
