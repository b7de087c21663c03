"""Clone an agent from a recorded data set. It needs the extra `offline`, and prints JSON.

python examples/offline_cloning.py 1914 --scenario even-scripts --minutes 10
"""

import argparse
import json
import sys
import tempfile
import time

import minari
import numpy as np
import torch
from torch import nn

from petrograd.agents import NetworkAgent
from petrograd.evaluation import play_match, record_games


def parse_args():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("game", nargs="?", default="1914")
    add("--scenario")
    add("--data", help="from `petrograd record --actions assessed`; by default, it records `hard`")
    add("--recorded", type=int, default=300, help="how many games it records")
    add("--minutes", type=float, default=10, help="of processor time, recording included")
    add("--games", type=int, default=200, help="against each opponent, afterwards")
    add("--max-rounds", type=int)
    add("--seed", type=int, default=1)
    return parser.parse_args()


def read(folder):
    """Every decision's summary, action and number of candidates, and the candidates end to end."""
    parts = []
    for episode in minari.MinariDataset(f"{folder}/data"):
        seen, legal = episode.observations, episode.infos["action_mask"][:-1] == 1
        rows = seen["candidates"][:-1][legal]  # the last observation is the game's end
        parts.append((seen["summary"][:-1], episode.actions, legal.sum(1), rows))
    return [torch.from_numpy(np.concatenate(each)) for each in zip(*parts, strict=True)]


class Scorer(nn.Module):
    """Scores each candidate in the light of the summary."""

    def __init__(self, summaries, rows, wide=128):
        super().__init__()
        self.scales = [1 / (each.std(0) + 0.05) for each in (summaries, rows)]
        self.summary = nn.Linear(summaries.shape[1], wide)
        self.candidate = nn.Linear(rows.shape[1], wide)
        self.score = nn.Sequential(nn.ReLU(), nn.Linear(wide, 64), nn.ReLU(), nn.Linear(64, 1))

    def forward(self, summaries, rows, legal):
        context = self.summary(summaries * self.scales[0])[legal.nonzero()[:, 0]]
        scores = self.score(context + self.candidate(rows * self.scales[1]))
        return torch.full(legal.shape, -1e9).masked_scatter(legal, scores)


if __name__ == "__main__":
    args = parse_args()
    torch.set_num_threads(1)
    torch.manual_seed(args.seed)
    rules, started = {"scenario": args.scenario, "max_rounds": args.max_rounds}, time.process_time()
    with tempfile.TemporaryDirectory() as folder:
        if not args.data:
            settings = {"side": "both", "seed": args.seed, "actions": "assessed", "board": False}
            opponents = ["script", "hard", "random"]
            record_games(args.game, "hard", opponents, folder, args.recorded, **rules, **settings)
        summaries, actions, counts, rows = read(args.data or folder)
    starts, places = counts.cumsum(0) - counts, torch.arange(counts.max())
    network = Scorer(summaries, rows)
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.05)

    updates = spent = 0
    while spent < 1:
        optimizer.param_groups[0]["lr"] = 2e-3 * (1 - spent)
        batch = torch.randint(len(actions), (512,))
        legal = places < counts[batch, None]
        logits = network(summaries[batch], rows[(starts[batch, None] + places)[legal]], legal)
        optimizer.zero_grad()
        nn.functional.cross_entropy(logits, actions[batch]).backward()
        optimizer.step()
        spent = (time.process_time() - started) / (60 * args.minutes)
        if (updates := updates + 1) % 1000 == 0:
            agreed = (logits.argmax(1) == actions[batch]).float().mean()
            print(f"{updates:,} updates: it agrees in {agreed:.0%}", file=sys.stderr)

    @torch.no_grad()
    def greedy(seen):
        legal = seen["action_mask"]
        inputs = seen["summary"], seen["candidates"][legal], legal
        return network(*map(torch.from_numpy, inputs)).argmax(1)

    agent = NetworkAgent(greedy, "assessed", board=False)
    scores = {
        opponent: play_match(args.game, agent, opponent, args.games, swap=True, seed=1918, **rules)
        for opponent in ("script", "random")
    }
    print(json.dumps({"decisions": len(actions), "updates": updates, **scores}))
