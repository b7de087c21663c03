"""The phases of a run: clone a script, fit the value, then PPO."""

import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from petrograd.envs.batch.interrupts import Stopped, raise_if_stopped, stopping_on
from petrograd.envs.core.io.documents import log_warning
from petrograd.envs.core.jit.structs import Array
from petrograd.envs.core.seeds import derive_seed
from petrograd.training.env_setup import EnvSetup
from petrograd.training.evaluator import Evaluator
from petrograd.training.generations import Generations
from petrograd.training.league import League, frozen_player
from petrograd.training.ppo import Learner
from petrograd.training.progress import Progress, TrainingBudget
from petrograd.training.run_folder import RunFolder
from petrograd.training.run_log import RunLog
from petrograd.training.settings import Settings

_SECONDS_PER_SAVE = 20
_STAGGER_SHARE = 0.04  # of the budget, at most
_EVALUATION_SHARE = 0.08
_EVALUATION_GAMES = (10, 1000)


class Trainer:
    """It writes nothing until `finish` is called."""

    def __init__(
        self,
        settings: Settings,
        progress: Progress,
        folder: RunFolder,
        tensors: Mapping[str, Array],
        say: Callable[[str], None],
    ) -> None:
        self.settings, self.progress, self.folder = settings, progress, folder
        self.env_setup = env_setup = EnvSetup(settings, folder.inputs)
        taught = settings.cloning and progress.phase == "clone"
        batches = env_setup.batches(settings.num_envs, taught)
        self.evaluator = Evaluator(env_setup.registry, settings, env_setup.scenarios)
        self.game_length = self.evaluator.game_length()  # it compiles, before the clock starts
        seed = derive_seed("training", settings.seed, progress.resumes)
        self.learner = Learner(batches, settings, seed)
        if tensors:
            self.learner.load_tensors(tensors)
        self.budget = TrainingBudget(settings, progress)
        self.stagger(self.learner, fresh=not tensors)
        self.log = RunLog(env_setup.registry.spec, env_setup.named, say)
        self.learner.set_logger(self.log.logger)

    def finish(self, stop: threading.Event) -> dict[str, Any]:
        """Run the phases that are left, or until asked to stop. Returns the run's metrics."""
        self.save()
        self.folder.archive_inputs()
        self.log.open_event_file(self.folder.events, self.progress.resumes)
        finished = False
        with stopping_on(stop), suppress(Stopped):  # only games are given up: the state is whole
            self.run_phases()
            finished = True
        self.save()
        return self.metrics(interrupted=not finished)

    def run_phases(self) -> None:
        while self.progress.phase != "ppo":
            if self.budget.used() < 1:
                self.pretrain()
            else:
                self.next_phase()
        generations = self.generations()
        while self.budget.used() < 1 or not self.progress.steps:
            self.improve(generations)
        self.evaluate()
        raise_if_stopped()

    def measure_again(self) -> None:
        """Play the best policy's evaluation again, so that none competes with a stale score."""
        progress, folder = self.progress, self.folder
        if (best := progress.best_evaluation) is None:
            return
        tensors = (
            self.learner.network.tensors() if progress.is_at_best else folder.read(folder.best)
        )
        metrics, before = self.evaluator.score(tensors, best["games"]), best["score"]
        if all(best.get(key) == metrics[key] for key in ("score", "rounds", "decisions")):
            return
        best |= metrics
        if progress.best and folder.clone.exists():
            first = progress.evaluations[0]
            first |= self.evaluator.score(folder.read(folder.clone), first["games"])
        log_warning(
            "this run's scenarios, agents or rules have changed since it began. Its best "
            f"policy scored {before:.3f} then, and counts from here on with {best['score']:.3f}."
        )

    def stagger(self, learner: Learner, fresh: bool) -> None:
        affordable = _STAGGER_SHARE * self.budget.nominal_steps / learner.n_envs
        learner.stagger(max(1, int(min(self.game_length, affordable))), fresh)

    def generations(self) -> Generations | None:
        settings, setup = self.settings, self.env_setup
        if not settings.generations:
            return None
        league = League(setup.registry, setup.opponents, settings, self.progress, self.folder)
        return Generations(league, self.learner, self.exploiter, settings, self.progress)

    def exploiter(self) -> Learner:
        """A copy of the learner with half its games, so that it adapts in fewer steps."""
        seed = derive_seed("exploiter", self.settings.seed, self.progress.resumes)
        batches = self.env_setup.batches(max(2, self.settings.num_envs // 2))
        settings = self.settings.model_copy(update={"device": str(self.learner.device)})
        exploiter = Learner(batches, settings, seed)
        exploiter.network.load_tensors(self.learner.network.tensors())
        self.stagger(exploiter, fresh=False)
        return exploiter

    def pretrain(self) -> None:
        """One rollout of cloning, or of fitting the value."""
        settings, learner, started = self.settings, self.learner, self.budget.clock()
        left = max(0.02, 1 - self.budget.used())
        learner.set_rates(settings.clone_learning_rate * left, settings.value_learning_rate)
        endings = learner.collect()
        update = learner.imitate if self.progress.phase == "clone" else learner.fit_value
        update(settings.clone_batch_size)
        self.progress.clone_steps += learner.rollout_steps
        self.after_rollout(endings, started)

    def next_phase(self) -> None:
        progress = self.progress
        if progress.phase == "clone":
            if self.settings.cloning or self.settings.start:
                self.learner.raise_entropy(self.settings.exploration)
            self.learner.adopt_prior(cloned=not self.settings.start)
            self.learner.remove_teacher()
            progress.phase = "value"
            return
        self.learner.reset_optimizer()
        self.evaluate()
        if self.settings.cloning:
            self.save_policy(self.folder.clone)
        progress.phase, progress.clone_seconds = "ppo", self.budget.clock()
        self.save()

    def improve(self, generations: Generations | None) -> None:
        """One rollout of PPO, and an evaluation if one is due."""
        settings, learner, started = self.settings, self.learner, self.budget.clock()
        before = self.budget.used()
        endings = learner.improve(max(0.02, 1 - before))
        self.progress.steps += learner.rollout_steps
        self.after_rollout(endings, started)
        if generations:
            generations.after_rollout(endings, self.budget.used())
        self.progress.ppo_seconds += self.budget.clock() - started
        used = self.budget.used()
        if used < 1 and int(used * settings.evaluations) > int(before * settings.evaluations):
            self.evaluate()

    def after_rollout(self, endings: list[dict[str, Any]], started: float) -> None:
        now = self.budget.clock()
        speed = self.learner.rollout_steps / (now - started)
        self.log.rollout(self.progress, endings, speed)
        if now - self.saved_at >= _SECONDS_PER_SAVE:
            self.save()

    def evaluate(self) -> None:
        """Score the policy, and keep it if none before scored more."""
        progress, started = self.progress, self.budget.clock()
        if progress.evaluations and progress.evaluations[-1]["steps"] == progress.steps:
            return
        tensors, games = self.learner.network.tensors(), self.evaluation_games()
        metrics, best = self.evaluator.score(tensors, games), progress.best_evaluation
        lead = metrics["score"] - best["score"] if best else 0.0
        if best and self.settings.generations:  # a league outgrows its yardstick
            opponent = frozen_player("best", self.folder.read(self.folder.best))
            metrics["against_best"] = self.evaluator.score(tensors, games, opponent)["score"]
            lead += metrics["against_best"] - 0.5
        progress.evaluation_seconds = self.budget.clock() - started
        progress.evaluations.append({"steps": progress.steps, "seconds": started, **metrics})
        if lead >= 0:
            progress.best = len(progress.evaluations) - 1
        self.save()
        self.log.evaluation(progress, self.settings.yardstick)

    def evaluation_games(self) -> int:
        steps = _EVALUATION_SHARE * self.budget.nominal_steps / (self.settings.evaluations + 1)
        fewest, most = _EVALUATION_GAMES
        affordable = min(max(2 * int(steps / self.game_length / 2), fewest), most)
        return self.settings.evaluation_games or affordable

    def save_policy(self, file: Path) -> None:
        self.folder.write_policy(file, self.learner.network.tensors(), self.settings, self.progress)

    def save(self) -> None:
        """The state comes first, so a run killed before it writes the best does so on resuming."""
        self.saved_at = self.budget.clock()
        self.folder.write_state(self.learner.tensors(), self.settings, self.progress)
        if self.progress.is_at_best:
            self.save_policy(self.folder.best)

    def metrics(self, interrupted: bool) -> dict[str, Any]:
        progress = self.progress
        best = progress.best_evaluation
        cloned = self.settings.cloning and progress.evaluations
        return {
            "checkpoint": str(self.folder.best if best else self.folder.last),
            "steps": progress.steps,
            "steps_per_second": progress.steps / (progress.ppo_seconds or 1),
            "seconds": progress.seconds,
            "clone_seconds": progress.clone_seconds or progress.seconds,
            "clone": progress.evaluations[0] if cloned else None,
            "best": best,
            "interrupted": interrupted,
        }
