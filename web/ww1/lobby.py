"""What a player chooses before a game of 1914: seats, scenario and rules."""

from collections.abc import Sequence

from petrograd.envs.ww1.board import BOARD_DATA, POWERS
from petrograd.web.presenter import Option, Preset, Routine, ScenarioListing, Seat

SEATS = tuple(Seat(power["id"], power["name"], power["side"]) for power in BOARD_DATA["powers"])
_CENTRAL = [seat.id for seat in SEATS if seat.side == "central"]
_ALLIES = [seat.id for seat in SEATS if seat.side == "allies"]


def _alone(title: str, about: str, *powers: str) -> Preset:
    return Preset(title, about, dict.fromkeys(powers, ""))


def _company(title: str, about: str, *hands: Sequence[str]) -> Preset:
    people = {power: f"Player {n}" for n, hand in enumerate(hands, 1) for power in hand}
    return Preset(title, about, people)


PRESETS = (
    _alone("The Central Powers", "Command all three against the computer.", *_CENTRAL),
    _alone("The Allies", "Command all five against the computer.", *_ALLIES),
    _alone("Germany alone", "The computer plays your allies too.", "germany"),
    _alone(
        "Russia and America", "Stave off the revolution, with computer allies.", "russia", "usa"
    ),
    _company("Two players", "One side each, at one screen.", _CENTRAL, _ALLIES),
    _company(
        "Seven players",
        "A power each. Russia's player also takes the United States.",  # R20
        *([power, "usa"] if power == "russia" else [power] for power in POWERS.names[:-1]),
    ),
    _alone("Watch", "The computer plays every power."),
)

SCENARIOS = (
    ScenarioListing("standard", "The Great War", "The printed game."),
    ScenarioListing("even", "The Great War, with a bid", "The Allies spend 13 IPCs before play."),
    ScenarioListing(
        "race-to-revolution",
        "Race to revolution",
        "The whole board for six rounds. The Central Powers also win by the revolution.",
    ),
    ScenarioListing(
        "eastern-war",
        "The war in the east",
        "Germany and Austria-Hungary against Russia alone, for six rounds.",
    ),
    ScenarioListing(
        "eastern-front",
        "The eastern front",
        "Two armies have four rounds to bring on the revolution.",
    ),
)

_REVOLUTIONS = {"printed": "As printed", "errata": "With the errata", "off": "Off"}
_SUBMERGING = {"after_fire": "After facing a volley", "before_fire": "Before any fire"}
OPTIONS = (
    Option(
        "options.revolution",
        "Russian Revolution",
        default="printed",
        choices=_REVOLUTIONS,
        about="With the errata it waits for round 4, and the Central Powers may decline it.",
    ),
    Option("bid.allies", "Bid for the Allies", "number", 0, about="IPCs to spend before play."),
    Option("bid.central", "Bid for the Central Powers", "number", 0),
    Option("options.max_rounds", "Last round", "number", low=1, about="Then the game is a draw."),
    Option("options.us_entry_round", "The US joins in round", "number", 4, low=1),
    Option("options.tank_round", "Tanks are sold from round", "number", 4, low=1),
    Option("options.india_limit", "Most new units in India a turn", "number"),
    Option("options.revolution_earliest_round", "No revolution before round", "number", low=1),
    Option("options.revolution_neighbours", "Neighbours of Moscow to take", "number", 3, low=1),
    Option("options.revolution_others", "Other Russian territories to enter", "number", 1),
    Option("options.sub_submerge", "Submarines submerge", "choice", "after_fire", _SUBMERGING),
    Option("options.tournament_setup", "Tournament set-up", "flag", False),
    Option("options.tournament_mines", "Tournament mines: they stop ships", "flag", False),
    Option("options.tournament_victory", "Tournament victory: Paris must fall", "flag", False),
    Option("options.tournament_movement", "Tournament movement: longer marches", "flag", False),
)

ROUTINES = (
    Routine("casualties", "Lose the cheapest units on land", True),
    Routine("ship_hits", "Take hits on the cheapest ships", True),
    Routine("battle_order", "Fight battles in any order", True),
    Routine("bombardment", "Bombard wherever possible", True),
    Routine("penniless", "Skip buying when nothing can be bought", True),
    Routine("submarines", "Keep submarines in the battle", False),
    Routine("press_on", "Fight sea battles to the end", False),
    Routine("naming", "Give armies and land to the default power", False),
)
