"""A graph network trained by PPO in self-play, in one file. It prints its scores as JSON.

python examples/graph_self_play.py 1914 --scenario eastern-war --minutes 10
"""

import argparse
import json
import sys
import time

import torch
from torch import nn

from petrograd.agents import NetworkAgent
from petrograd.envs import make_selfplay_env
from petrograd.evaluation import play_match


def parse_args():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("game", nargs="?", default="1914")
    add("--scenario")
    add("--actions", default="assessed", help="all, assessed or elementary")
    add("--minutes", type=float, default=10, help="of processor time")
    add("--games", type=int, default=400, help="against each opponent, afterwards")
    add("--max-rounds", type=int)
    add("--seed", type=int, default=1)
    add("--num-envs", type=int, default=64)
    add("--num-steps", type=int, default=32, help="in each game, between updates")
    add("--epochs", type=int, default=2)
    add("--minibatch", type=int, default=256)
    add("--learning-rate", type=float, default=2e-3, help="it falls to 0")
    add("--gae-lambda", type=float, default=0.9)
    add("--clip", type=float, default=0.2)
    add("--entropy", type=float, default=0.02)
    add("--shaping", type=float, default=2)
    return parser.parse_args()


class GraphNetwork(nn.Module):
    """Passes messages along the edges, and scores a candidate by its origin and its target."""

    def __init__(self, features, graph, width=16, wide=64):
        super().__init__()
        links = torch.zeros(len(graph.names), len(graph.names))
        links[*torch.tensor(graph.edges)] = 1
        self.register_buffer("links", links / links.sum(1, keepdim=True).clamp(min=1))
        self.embed = nn.Linear(len(features.board), width)
        self.layers = nn.ModuleList(nn.Linear(2 * width, width) for _ in range(2))
        self.context = nn.Sequential(nn.Linear(len(features.summary) + width, wide), nn.ReLU())
        self.critic = nn.Sequential(nn.Linear(wide, wide), nn.ReLU(), nn.Linear(wide, 1))
        inputs = len(features.candidate) + 2 * width + wide
        self.actor = nn.Sequential(nn.Linear(inputs, wide), nn.ReLU(), nn.Linear(wide, 1))

    def forward(self, seen):
        """The policy, and the value for the side that decides."""
        nodes = self.embed(seen["board"]).relu()
        for layer in self.layers:
            nodes = nodes + layer(torch.cat([nodes, self.links @ nodes], -1)).relu()
        context = self.context(torch.cat([seen["summary"], nodes.mean(1)], -1))
        games, actions = seen["action_mask"].nonzero(as_tuple=True)
        targets = seen["targets"][games, actions]
        ends = nodes[games[:, None], targets] * (targets >= 0)[..., None]
        rows = torch.cat([seen["candidates"][games, actions], ends.flatten(1), context[games]], -1)
        logits = torch.full(seen["action_mask"].shape, -1e9)
        logits[games, actions] = self.actor(rows)[:, 0]
        return torch.distributions.Categorical(logits=logits), self.critic(context)[:, 0]


def tensors(observation):
    keys = ("board", "summary", "candidates", "targets", "action_mask")
    return {key: torch.tensor(observation[key]) for key in keys}


@torch.no_grad()
def collect(args, envs, network, observation, info):
    """Play on. Rewards and values are the first side's; `sign` makes them the deciding side's."""
    steps = []
    while True:
        seen = tensors(observation | {"action_mask": info["action_mask"]})
        policy, value = network(seen)
        sign = torch.tensor(1 - 2 * info["player"])
        if len(steps) == args.num_steps:
            break
        action = policy.sample()
        observation, rewards, terminated, truncated, info = envs.step(action.numpy())
        steps.append(seen | {"action": action, "log_prob": policy.log_prob(action), "sign": sign})
        steps[-1]["value"], steps[-1]["reward"] = sign * value, torch.tensor(rewards[:, 0]).float()
        steps[-1]["goes_on"] = torch.tensor(~(terminated | truncated))  # the round cap is a draw
    next_value, gae = sign * value, 0
    for step in reversed(steps):
        ahead = step["goes_on"] * (next_value + args.gae_lambda * gae)
        gae, next_value = step["reward"] + ahead - step["value"], step["value"]
        step["advantage"], step["return"] = step["sign"] * gae, step["sign"] * (gae + next_value)
    return {key: torch.cat([step[key] for step in steps]) for key in steps[0]}, observation, info


def update(args, network, optimizer, batch):
    for _ in range(args.epochs):
        for rows in torch.randperm(len(batch["action"])).split(args.minibatch):
            part = {key: tensor[rows] for key, tensor in batch.items()}
            policy, value = network(part)
            ratio = (policy.log_prob(part["action"]) - part["log_prob"]).exp()
            advantage = (part["advantage"] - part["advantage"].mean()) / (
                part["advantage"].std() + 1e-8
            )
            clipped = ratio.clamp(1 - args.clip, 1 + args.clip)
            gain = torch.min(ratio * advantage, clipped * advantage).mean()
            error, entropy = (value - part["return"]).square().mean(), policy.entropy().mean()
            optimizer.zero_grad()
            (0.5 * error - gain - args.entropy * entropy).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 0.5)
            optimizer.step()
    return f"value error {error.item():.3f}, entropy {entropy.item():.2f}"


if __name__ == "__main__":
    args = parse_args()
    torch.set_num_threads(1)
    torch.manual_seed(args.seed)
    rules = {"scenario": args.scenario, "max_rounds": args.max_rounds}
    settings = {"actions": args.actions, "shaping": args.shaping, "autoreset_mode": "SameStep"}
    envs = make_selfplay_env(args.game, args.num_envs, **rules, **settings)
    observation, info = envs.reset(seed=args.seed)
    network = GraphNetwork(envs.features, envs.graph)
    optimizer = torch.optim.Adam(network.parameters(), eps=1e-5)

    started, steps = time.process_time(), 0
    while (spent := (time.process_time() - started) / (60 * args.minutes)) < 1:
        optimizer.param_groups[0]["lr"] = args.learning_rate * (1 - spent)
        batch, observation, info = collect(args, envs, network, observation, info)
        steps += len(batch["action"])
        print(f"{steps:,} steps: {update(args, network, optimizer, batch)}", file=sys.stderr)

    @torch.no_grad()
    def greedy(observations):
        return network(tensors(observations))[0].logits.argmax(1).numpy()

    agent = NetworkAgent(greedy, args.actions)
    scores = {
        opponent: play_match(args.game, agent, opponent, args.games, swap=True, seed=1917, **rules)
        for opponent in ("script", "random")
    }
    print(json.dumps({"steps": steps, **scores}))
