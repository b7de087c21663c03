"""Stock MaskablePPO with a stock policy, on the compiled batch. Usage: [STEPS] [GAME_OR_TASK]"""

import sys

from sb3_contrib import MaskablePPO

from petrograd.training import make_vec_env

steps = int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000
game = sys.argv[2] if len(sys.argv) > 2 else "1914"

envs = make_vec_env(game, num_envs=64, board=False, shaping=1.0)
model = MaskablePPO("MultiInputPolicy", envs, n_steps=64, batch_size=512, n_epochs=4, verbose=1)
model.learn(steps)
