"""Red & White, as the server knows it."""

from collections.abc import Iterable
from types import MappingProxyType

from petrograd.envs.core.game import Game
from petrograd.envs.core.journal import Event
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.candidates.columns import Column
from petrograd.envs.red_and_white.rules.geometry import point_at
from petrograd.envs.red_and_white.rules.terrain import sees
from petrograd.envs.red_and_white.text.position import outcome
from petrograd.web.presenter import (
    Facts,
    Presenter,
    Preset,
    Remarks,
    Roll,
    Routine,
    ScenarioListing,
    Task,
)
from petrograd.web.red_and_white import (
    checklist,
    corrections,
    editor_tools,
    measures,
    queries,
    remarks,
    shots,
    view,
)
from petrograd.web.red_and_white.bench import Bench, Json

_LITTLE_CHANCE = 0.05
_DOINGS = ("begins", "moves leaders", "fires", "may bombard", "moves", "fires in defence",
           "fires in attack")  # fmt: skip


class RedAndWhite(Presenter):
    title = "Red & White"
    about = (
        "A miniatures battle of the Russian Civil War, on an open table measured in inches: "
        "rifles, cavalry, tanks and armoured trains."
    )
    side_titles = ("Red", "White")
    presets = (
        Preset("Lead the Whites", "The computer commands the Red Army.", {"white": ""}),
        Preset("Lead the Reds", "The computer commands the Whites.", {"red": ""}),
        Preset("Two players", "Both sides at this screen.", {"red": "", "white": ""}),
        Preset("Watch", "The computer plays both sides.", {}),
    )
    routines = (
        Routine("barrage", f"Skip bombardments with under {_LITTLE_CHANCE:.0%} to come down", True),
        Routine("return-fire", "In steps 4 and 5, fire where most damage is likely", False),
        Routine("special", "Take the first special stand on offer", False),
        Routine("leaders", "Leave attached leaders with their units", False),
    )
    queries = MappingProxyType(
        {
            "piece": queries.piece,
            "aim": queries.aim,
            "bombard": queries.bombard,
            "candidate": queries.candidate,
            "layout": checklist.layout,
        }
    )
    tools = MappingProxyType(
        {
            "vocabulary": editor_tools.vocabulary,
            "draft": editor_tools.draft,
            "check": editor_tools.check,
            "toml": editor_tools.as_toml,
        }
    )

    def scenarios(self) -> list[ScenarioListing]:
        return [
            ScenarioListing(name, form.get("title", name), " ".join(form.get("about", "").split()))
            for name, form in editor_tools.shipped().items()
        ]

    def prompt(self, game: Game) -> str:
        g = game.state
        if game.over:
            return outcome(g.winner, g.ending)
        doing = _DOINGS[g.step]
        if g.question != k.NO_QUESTION:
            doing = "picks a loss" if g.question == k.SPECIAL_STAND else "answers a charge"
        return f"Turn {game.round} of {game.rules.turns}: {game.side.title()} {doing}"

    def view(self, game: Game) -> Json:
        return view.view(game)

    def fixed(self, game: Game) -> Json:
        fixed = view.fixed(game)
        for p, piece in enumerate(fixed["pieces"]):
            piece["fittings"] = corrections.fittings(game, p)
        return fixed

    def routine(self, game: Game, enabled: set[str]) -> str | None:
        g = game.state
        if g.question != k.NO_QUESTION:
            takes = g.question == k.SPECIAL_STAND and "special" in enabled
            return game.describe(0) if takes else None
        if g.step == k.BOMBARDMENT and "barrage" in enabled:
            bench = Bench(game)
            hopeless = shots.barrage(bench, shots.gunners(bench))[0] < _LITTLE_CHANCE
            return "end step" if hopeless else None
        if g.step >= k.DEFENSIVE_FIRE and "return-fire" in enabled:
            return game.describe(int(g.figures[: g.n_candidates, Column.DEALT].argmax()))
        if g.step == k.LEADERS and "leaders" in enabled and g.pieces[g.actor].carrier != k.NONE:
            return game.describe(0)
        return None

    def remarks(self, before: Game, after: Game, events: list[Event]) -> Remarks:
        return Remarks(remarks.notes(before, events), remarks.marks(before, events))

    def moment(self, game: Game) -> list[int]:
        return [game.round, int(game.state.active), int(game.state.step)]

    def situation(self, game: Game) -> str:
        return f"{self.prompt(game)}, piece {game.state.actor}"

    def facts(self, game: Game) -> Facts:
        return checklist.facts(game)

    def tasks(self, game: Game, facts: Facts, changes: Json, events: list[Event]) -> Iterable[Task]:
        return checklist.Checklist(game, facts).tasks(changes, events)

    def roll(self, game: Game, event: Event) -> Roll:
        return remarks.roll(game, event)

    def correct(self, game: Game, change: Json) -> Json:
        return corrections.correct(game, change)

    def warm(self, game: Game) -> None:
        bench = Bench(game)
        g, r, enemy = bench.g, bench.r, bench.enemies(0)[0]
        queries.piece(game, {"piece": 0})
        queries.piece(game, {"piece": int(g.actor)})
        sees(r, 0.0, 0.0, 1.0, 1.0)
        point_at(r.routes[0], 0.0)
        measures.gunnery(g, r, 0, 0)
        measures.volley(g, r, 0, enemy, k.SMALL_ARMS, False)
        measures.clash(g, r, 0, enemy, 0.0, 0.0)


PRESENTER = RedAndWhite()
