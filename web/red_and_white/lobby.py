"""What a player chooses before a battle: seats and scenario."""

from dataclasses import replace

from petrograd.envs.core.io.documents import read_document
from petrograd.envs.red_and_white.spec import SPEC
from petrograd.web.presenter import Preset, ScenarioSummary, default_lobby
from petrograd.web.red_and_white.automatic_choices import AUTOMATIC_CHOICES
from petrograd.web.red_and_white.first_game import FIRST_GAME


def _summary(name: str) -> ScenarioSummary:
    form = read_document(SPEC.scenario_folder / f"{name}.toml")
    return ScenarioSummary(name, form.get("title", name), " ".join(form.get("about", "").split()))


_DEFAULT = default_lobby(SPEC)
LOBBY = replace(
    _DEFAULT,
    title="Red & White",
    about="A miniatures battle of the Russian Civil War, on an open table measured in inches: "
    "rifles, cavalry, tanks and armoured trains.",
    presets=(
        Preset("Lead the Whites", "The computer commands the Red Army.", {"white": ""}),
        Preset("Lead the Reds", "The computer commands the Whites.", {"red": ""}),
        Preset("Two players", "Both sides at this screen.", {"red": "", "white": ""}),
        Preset("Watch", "The computer plays both sides.", {}),
    ),
    scenarios=[_summary(scenario.name) for scenario in _DEFAULT.scenarios],
    automatic_choices=AUTOMATIC_CHOICES,
    first_game=FIRST_GAME,
)
