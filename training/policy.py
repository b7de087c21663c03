"""The candidate-scoring policy for MaskablePPO, which agents/policy/network.py also plays."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import torch
from gymnasium import spaces
from sb3_contrib.common.maskable.distributions import MaskableDistribution
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.torch_layers import CombinedExtractor
from stable_baselines3.common.type_aliases import Schedule
from torch import Tensor, nn
from torch.nn import functional

from petrograd.agents.policy.checkpoint import SUFFIX, actions_by_size, write_checkpoint
from petrograd.agents.policy.tensors import without_optimizer
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.jit.structs import Array
from petrograd.envs.registry import game_spec
from petrograd.envs.tasks import arguments_for
from petrograd.training.packing import NOT_DRAWN, PackedDecisions, pack

_ILLEGAL = -1e8  # finite, so that an entropy needs no special case
_BLOCK = 256  # rows come in multiples of this: torch builds a kernel for each new shape
_LEAST_SPREAD = 0.1  # a rare feature is scaled up no further than this allows
_OPTIMIZER_ARGUMENTS = ("optimizer_class", "optimizer_kwargs")  # all that apply, of SB3's own


class Network(nn.Module):
    """Scores each candidate in the light of the summary, and values the summary apart."""

    summary_mean: Tensor
    summary_scale: Tensor
    candidate_mean: Tensor
    candidate_scale: Tensor

    def __init__(
        self, summary: int, candidate: int, widths: Sequence[int], value_widths: Sequence[int]
    ) -> None:
        super().__init__()
        for name, size in (("summary", summary), ("candidate", candidate)):
            self.register_buffer(f"{name}_mean", torch.zeros(size))
            self.register_buffer(f"{name}_scale", torch.ones(size))
        wide, first, second = widths
        self.summary = nn.Linear(summary, wide)
        self.context = nn.Linear(wide, first)
        self.candidate = nn.Linear(candidate, first, bias=False)
        self.hidden = nn.Linear(first, second)
        self.score = nn.Linear(second, 1, bias=False)
        self.direct = nn.Linear(candidate, 1, bias=False)
        sizes = [summary, *value_widths, 1]
        self.value = nn.ModuleList(map(nn.Linear, sizes, sizes[1:]))
        with torch.no_grad():
            self.score.weight *= 0.1
            self.direct.weight.zero_()

    @torch.no_grad()
    def fit_scales(self, sample: PackedDecisions) -> None:
        """Standardize by a sample of play the inputs that the network does not yet read."""
        for name, rows in (("summary", sample.summary), ("candidate", sample.candidates.float())):
            unread = sum(weight.abs().sum(0) for weight in self._readers(name)) == 0
            scales = 1 / rows.std(0, correction=0).clamp(min=_LEAST_SPREAD)
            self.get_buffer(f"{name}_mean")[unread] = rows.mean(0)[unread]
            self.get_buffer(f"{name}_scale")[unread] = scales[unread]

    @torch.no_grad()
    def initialize(self, sample: PackedDecisions) -> None:
        """Fit a new network to a sample of play. It gives no weight to what did not vary there.

        Such a weight would stay at its random start, and make a changed rule sway the policy.
        """
        for name, rows in (("summary", sample.summary), ("candidate", sample.candidates.float())):
            spread = rows.std(0, correction=0)
            self.get_buffer(f"{name}_mean").copy_(rows.mean(0))
            self.get_buffer(f"{name}_scale").copy_(1 / spread.clamp(min=_LEAST_SPREAD))
            for weight in self._readers(name):
                weight[:, spread < 1e-6] = 0

    def _readers(self, inputs: str) -> tuple[Tensor, Tensor]:
        if inputs == "summary":
            return self.summary.weight, self.get_parameter("value.0.weight")
        return self.candidate.weight, self.direct.weight

    def log_probabilities(self, decisions: PackedDecisions) -> Tensor:
        """A row for each decision. It is worked out in the precision of the candidates."""
        summary, rows, masks, _ = decisions
        dtype = rows.dtype
        # Scaling the weights is far cheaper than scaling every candidate.
        of_candidate = self.candidate.weight * self.candidate_scale
        wide = _linear(self.summary, self._standardized(summary).to(dtype)).relu_()
        bias = self.context.bias - of_candidate @ self.candidate_mean
        context = functional.linear(wide, self.context.weight.to(dtype), bias.to(dtype))
        places = masks.flatten().nonzero().squeeze(1)
        spare = -len(places) % _BLOCK
        rows = torch.cat([rows, rows.new_zeros(spare, rows.shape[1])])
        spread = context.index_select(0, functional.pad(places // masks.shape[1], (0, spare)))
        first = spread.addmm_(rows, of_candidate.to(dtype).T).relu_()
        second = _linear(self.hidden, first).relu_()
        direct = (self.direct.weight * self.candidate_scale)[0]
        scores = (second.float() @ self.score.weight[0]).addmv(rows.float(), direct)
        padded = scores.new_full((masks.numel(),), _ILLEGAL).index_copy(
            0, places, scores[: len(places)]
        )
        return padded.view(masks.shape).log_softmax(1)

    def values(self, summary: Tensor) -> Tensor:
        """A column. It stays in float32: advantages are small differences of values."""
        value: Tensor = self.value[-1](self.value_traits(summary))
        return value

    def value_traits(self, summary: Tensor) -> Tensor:
        """The inputs of the value's last layer."""
        signal = self._standardized(summary)
        *hidden, _ = self.value
        for layer in hidden:
            signal = layer(signal).relu_()
        return signal

    def tensors(self) -> dict[str, Array]:
        """A copy of the weights, as a checkpoint holds them."""
        return {name: tensor.cpu().numpy().copy() for name, tensor in self.state_dict().items()}

    def load_tensors(self, tensors: Mapping[str, Array]) -> None:
        weights = without_optimizer(tensors)
        try:
            self.load_state_dict({name: torch.tensor(array) for name, array in weights.items()})
        except RuntimeError:
            raise InputError("the stored network has other widths than these settings") from None

    def _standardized(self, summary: Tensor) -> Tensor:
        return (summary - self.summary_mean) * self.summary_scale


def widths_of(tensors: Mapping[str, Array]) -> dict[str, list[int]]:
    """The settings that give a network the shape of a stored one."""
    layers = sum(name.startswith("value.") and name.endswith(".bias") for name in tensors)
    return {
        "widths": [len(tensors[f"{name}.bias"]) for name in ("summary", "context", "hidden")],
        "value_widths": [len(tensors[f"value.{layer}.bias"]) for layer in range(layers - 1)],
    }


def _linear(layer: nn.Linear, inputs: Tensor) -> Tensor:
    return functional.linear(inputs, layer.weight.to(inputs.dtype), layer.bias.to(inputs.dtype))


def sample(log_probabilities: Tensor) -> Tensor:
    """One action from each row. This is several times faster than `torch.multinomial`."""
    cumulative = log_probabilities.exp().cumsum(1)
    total = cumulative[:, -1:]
    return (cumulative < (1 - torch.rand_like(total)) * total).sum(1)


class CandidatePolicy(MaskableActorCriticPolicy):
    """Scores each legal candidate with one shared network. It ignores the raw board.

    :param widths: of the summary's layer, and of the two that each candidate passes through.
    :param value_widths: of the value network's hidden layers.
    :param precision: of the policy's hidden layers.
    :param arguments: `optimizer_class` and `optimizer_kwargs`.
    """

    prior: Tensor | None = None  # log odds for each column, toward which the entropy bonus draws
    barrier = 0.0  # the weight in that bonus of a drawn candidate's log-probability

    def __init__(
        self,
        observation_space: spaces.Space[Any],
        action_space: spaces.Space[Any],
        lr_schedule: Schedule,
        widths: Sequence[int] = (64, 64, 32),
        value_widths: Sequence[int] = (128, 64),
        precision: torch.dtype = torch.float32,
        **arguments: Any,
    ) -> None:
        if others := [key for key in arguments if key not in _OPTIMIZER_ARGUMENTS]:
            raise InputError(
                f"CandidatePolicy has a network of its own, so it takes no {', '.join(others)}; "
                "size it with widths and value_widths"
            )
        if not {"summary", "candidates"} <= set(getattr(observation_space, "spaces", ())):
            raise InputError("CandidatePolicy needs the observation as a dict, not flattened")
        self.widths, self.value_widths, self.precision = widths, value_widths, precision
        arguments["features_extractor_class"] = CombinedExtractor  # required, but never used
        super().__init__(observation_space, action_space, lr_schedule, **arguments)

    def _build(self, lr_schedule: Schedule) -> None:
        space: Any = self.observation_space
        sizes = space["summary"].shape[0], space["candidates"].shape[1]
        self.network = Network(*sizes, self.widths, self.value_widths)
        settings = {"lr": lr_schedule(1), **self.optimizer_kwargs}
        self.optimizer = self.optimizer_class(self.parameters(), **settings)

    def forward(
        self, obs: Any, deterministic: bool = False, action_masks: Any = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        decisions = pack(obs, action_masks, self.precision)
        logs = self.network.log_probabilities(decisions)
        actions = logs.argmax(1) if deterministic else sample(logs)
        return actions, self.network.values(decisions.summary), _at(logs, actions)

    def evaluate_actions(
        self, obs: Any, actions: Tensor, action_masks: Any = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        decisions = pack(obs, action_masks, self.precision)
        logs = self.network.log_probabilities(decisions)
        surprisal = -logs
        if self.prior is not None:  # so the bonus is less the divergence from the prior
            liking = decisions.candidates.float() @ self.prior
            surprisal = surprisal + torch.zeros_like(logs).masked_scatter_(decisions.masks, liking)
        entropy = (logs.exp() * surprisal).sum(1)
        if self.barrier and (drawn := decisions.drawn) is not None:
            entropy = entropy + self.barrier * (drawn != NOT_DRAWN) * _at(logs, drawn.clamp(min=0))
        return self.network.values(decisions.summary), _at(logs, actions), entropy

    def get_distribution(self, obs: Any, action_masks: Any = None) -> MaskableDistribution:
        logs = self.network.log_probabilities(pack(obs, action_masks, self.precision))
        return self.action_dist.proba_distribution(action_logits=logs)

    def predict_values(self, obs: Any) -> Tensor:
        return self.network.values(obs["summary"])

    def _get_constructor_parameters(self) -> dict[str, Any]:
        names = ("observation_space", "action_space", "widths", "value_widths", "precision")
        own = {name: getattr(self, name) for name in (*names, *_OPTIMIZER_ARGUMENTS)}
        return own | {"lr_schedule": self._dummy_schedule}


def _at(logs: Tensor, actions: Tensor) -> Tensor:
    return logs.gather(1, actions.view(-1, 1)).squeeze(1)


def save_policy(policy: CandidatePolicy, game: str, path: str | os.PathLike[str]) -> Path:
    """Store a policy as a checkpoint, which any command takes as an agent. Returns its path.

    :param game: its name, or the id of an environment.
    """
    if not isinstance(policy, CandidatePolicy):
        raise InputError(
            f"a checkpoint holds a CandidatePolicy, such as model.policy, not a "
            f"{type(policy).__name__}; any other network plays as an agent of your own"
        )
    spec = game_spec(arguments_for(game)["game"])
    sizes = policy.network.summary.in_features, policy.network.candidate.in_features
    if actions_by_size(spec, *sizes) is None:
        raise InputError(f"this policy was not made for the observations of {spec.name}")
    file = Path(path) if Path(path).suffix == SUFFIX else Path(f"{path}{SUFFIX}")
    write_checkpoint(file, spec, policy.network.tensors(), {})
    return file
