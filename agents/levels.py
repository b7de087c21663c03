"""The opponents that ship ready to play: `lookahead`, `ppo` and the four levels."""

from functools import cache
from pathlib import Path

from petrograd import checkpoints
from petrograd.agents.policy.checkpoint import SUFFIX, read_checkpoint
from petrograd.agents.search.agent import Prior, SearchBudget, Searcher, read_budget
from petrograd.agents.search.priors import PolicyPrior, ScriptPrior, weights_for_skill
from petrograd.agents.settings import Search, Skill, agent_settings
from petrograd.envs.batch.players import POLICY, AgentSource, Player
from petrograd.envs.core.errors import InputError
from petrograd.envs.registry import game_spec

LEVELS = ("easy", "normal", "hard", "champion")

ABOUT = {
    "lookahead": "Tries what several scripts would do on copies of the game, and takes the best.",
    "ppo": "The shipped policy, without search.",
    "easy": "Knows the game, but overlooks much, as a beginner does.",
    "normal": "Sound, but overlooks some of the finer points.",
    "hard": "The shipped policy, playing carefully.",
    "champion": "The shipped policy with search.",
}
BUDGET_EXAMPLE = "champion:5s thinks for up to 5 seconds a turn."


def about(game: str) -> dict[str, str]:
    """Those that this game has. All but `lookahead` need its shipped checkpoint."""
    return ABOUT if shipped_path(game).is_file() else {"lookahead": ABOUT["lookahead"]}


def opponent(
    registry: AgentSource, name: str, budget: str | None = None, checkpoint: Path | None = None
) -> Player:
    """The player for a key of ABOUT. One that searches takes a `budget`, such as `5s`.

    `checkpoint` is a file to play by, in place of the shipped one.
    """
    spec = registry.spec
    tuned: Search | Skill = getattr(agent_settings(spec.name), name)
    if isinstance(tuned, Skill):
        if budget is not None:
            raise InputError(f"{name} does not search; only lookahead and champion take a budget")
        file = checkpoint or shipped_file(spec.name)
        policy = read_checkpoint(file, spec)
        weights = weights_for_skill(policy, tuned)
        return Player(name, POLICY, weights=weights, checkpoint=file, actions=policy.actions)
    allowed = SearchBudget(tuned.rollouts) if budget is None else read_budget(budget)
    prior: Prior
    if name == "lookahead":
        prior = _script_prior(registry)
    else:
        prior = policy_prior(spec.name, checkpoint) if checkpoint else shipped_prior(spec.name)
    title = name if budget is None else f"{name}:{budget}"
    return Searcher(title, registry, prior, tuned, allowed).player


def shipped_file(game: str) -> Path:
    file = shipped_path(game)
    if not file.is_file():
        raise InputError(
            f"this installation has no trained policy for {game} ({file} is missing), "
            "so ppo and the levels cannot play; lookahead and the scripts can"
        )
    return file


@cache
def shipped_prior(game: str) -> PolicyPrior:
    return policy_prior(game, shipped_file(game))


def policy_prior(game: str, file: Path) -> PolicyPrior:
    return PolicyPrior(file, read_checkpoint(file, game_spec(game)), agent_settings(game).ppo)


def _script_prior(registry: AgentSource) -> ScriptPrior:
    scripts = map(registry.player, registry.training_scripts())
    plans = [script.plans[0] for script in scripts if script.plans]
    return ScriptPrior(registry, plans)


def shipped_path(game: str) -> Path:
    """Where a game's policy ships, whether or not it is there."""
    return Path(checkpoints.__file__).with_name(f"{game}{SUFFIX}")
