"""What a player chooses before a game of 1914: seats, scenario and rules."""

from collections.abc import Sequence
from typing import Any

from petrograd.envs.ww1.board import BOARD_DATA, POWERS, SIDE_TITLES, SIDES
from petrograd.envs.ww1.scenario.schema import Options
from petrograd.envs.ww1.spec import SPEC
from petrograd.web.presenter import Lobby, Option, Preset, ScenarioSummary, Seat, default_lobby
from petrograd.web.ww1.automatic_choices import AUTOMATIC_CHOICES
from petrograd.web.ww1.first_game import FIRST_GAME

_SEATS = tuple(Seat(power["id"], power["name"], power["side"]) for power in BOARD_DATA["powers"])
_CENTRAL = [seat.id for seat in _SEATS if seat.side == "central"]
_ALLIES = [seat.id for seat in _SEATS if seat.side == "allies"]


def _alone(title: str, about: str, *powers: str) -> Preset:
    return Preset(title, about, dict.fromkeys(powers, ""))


def _several(title: str, about: str, *hands: Sequence[str]) -> Preset:
    people = {power: f"Player {n}" for n, hand in enumerate(hands, 1) for power in hand}
    return Preset(title, about, people)


_PRESETS = (
    _alone("The Central Powers", "Command all three against the computer.", *_CENTRAL),
    _alone("The Allies", "Command all five against the computer.", *_ALLIES),
    _alone("Germany alone", "The computer plays your allies too.", "germany"),
    _alone(
        "Russia and America", "Stave off the revolution, with computer allies.", "russia", "usa"
    ),
    _several("Two players", "One side each, at one screen.", _CENTRAL, _ALLIES),
    _several(
        "Seven players",
        "A power each. Russia's player also takes the United States.",  # R20
        *(
            [power, "usa"] if power == "russia" else [power]
            for power in POWERS.names
            if power != "usa"
        ),
    ),
    _alone("Watch", "The computer plays every power."),
)

_SCENARIOS = (
    ScenarioSummary("standard", "The Great War", "The printed game."),
    ScenarioSummary(
        "even", "The Great War, with a bid", "Small bids even the game between copies of Hard."
    ),
    ScenarioSummary(
        "even-scripts", "With the scripts' bid", "The Allies spend 13 IPCs before play."
    ),
    ScenarioSummary(
        "race-to-revolution",
        "Race to revolution",
        "The whole board for six rounds. The Central Powers also win by the revolution.",
    ),
    ScenarioSummary(
        "eastern-war",
        "The war in the east",
        "Germany and Austria-Hungary against Russia alone, for six rounds.",
    ),
    ScenarioSummary(
        "eastern-front",
        "The eastern front",
        "Two armies have four rounds to bring on the revolution.",
    ),
    ScenarioSummary(
        "errata", "With the errata", "The revolution waits for round 4, and can be declined."
    ),
    ScenarioSummary("no-revolution", "No revolution", "Russia fights to the end."),
    ScenarioSummary("tournament", "Tournament rules", "Its set-up, mines, victory and movement."),
    ScenarioSummary("low-luck", "Low luck", "A volley scores its average, give or take one hit."),
    ScenarioSummary("india-cap", "A cap on India", "Britain places four units a turn in India."),
    ScenarioSummary(
        "new-units",
        "New units",
        "Cavalry, storm troops, heavy artillery, zeppelins and destroyers are on sale.",
    ),
    ScenarioSummary(
        "late-entries", "Late entries", "The Ottoman Empire and Italy begin the war as neutrals."
    ),
    ScenarioSummary(
        "national-objectives",
        "National objectives",
        "War aims earn IPCs, and a side can win by its income.",
    ),
    ScenarioSummary(
        "players-balance",
        "The players' balanced set-up",
        "Our approximation of the community's map, triplea-maps/world-war-i-1914-balanced-main.",
    ),
)

_REVOLUTIONS = {"printed": "As printed", "errata": "With the errata", "off": "Off"}
_SUBMERGING = {"after_fire": "After facing a volley", "before_fire": "Before any fire"}


def _rule(key: str, title: str, kind: Any, **details: Any) -> Option:
    return Option(f"options.{key}", title, kind, Options.model_fields[key].default, **details)


_OPTIONS = (
    _rule(
        "revolution",
        "Russian Revolution",
        "choice",
        choices=_REVOLUTIONS,
        about="With the errata it waits for round 4, and the Central Powers may decline it.",
    ),
    Option("bid.allies", "Bid for the Allies", "number", 0, about="IPCs to spend before play."),
    Option("bid.central", "Bid for the Central Powers", "number", 0),
    _rule("max_rounds", "Last round", "number", low=1, about="Then the game is a draw."),
    _rule("us_entry_round", "The US joins in round", "number", low=1),
    _rule("tank_round", "Tanks are sold from round", "number", low=1),
    _rule("india_limit", "Most new units in India a turn", "number"),
    _rule("revolution_earliest_round", "No revolution before round", "number", low=1),
    _rule("revolution_neighbours", "Neighbours of Moscow to take", "number", low=1),
    _rule("revolution_others", "Other Russian territories to enter", "number"),
    _rule("sub_submerge", "Submarines submerge", "choice", choices=_SUBMERGING),
    _rule("dice", "Dice", "choice", choices={"normal": "As printed", "low-luck": "Low luck"}),
    _rule("mines_hit_on", "Mines hit on this or less", "number"),
    _rule("tournament_setup", "Tournament set-up", "flag"),
    _rule("tournament_mines", "Tournament mines: they stop ships", "flag"),
    _rule("tournament_victory", "Tournament victory: Paris must fall", "flag"),
    _rule("tournament_movement", "Tournament movement: longer marches", "flag"),
)

_OTHER_SCENARIOS = [
    scenario
    for scenario in default_lobby(SPEC).scenarios
    if all(scenario.name != described.name for described in _SCENARIOS)
]

LOBBY = Lobby(
    title="1914",
    about="The Great War on one map: eight powers, and a revolution in Russia.",
    sides=dict(zip(SIDES.names, SIDE_TITLES, strict=True)),
    seats=_SEATS,
    presets=_PRESETS,
    scenarios=[*_SCENARIOS, *_OTHER_SCENARIOS],
    options=_OPTIONS,
    automatic_choices=AUTOMATIC_CHOICES,
    first_game=FIRST_GAME,
)
