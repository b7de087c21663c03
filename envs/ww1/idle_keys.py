"""The keys of a valid scenario that its other keys leave without effect."""

from petrograd.envs.core.files import no_effect
from petrograd.envs.core.records import Record
from petrograd.envs.ww1.board import BOARD_DATA, PLACES, POWERS
from petrograd.envs.ww1.form import Options, Scenario1914, Victory
from petrograd.envs.ww1.terms import CONTESTED, NEUTRAL, USA

_TRIGGERS = ("revolution_earliest_round", "revolution_neighbours", "revolution_others")


def warn_of_idle_keys(g: Record, scenario: Scenario1914) -> None:
    """`g` is the position that the scenario gave."""
    _options(scenario)
    for name, power in scenario.control.items():
        control = g.control[PLACES.index(name)]
        if control != POWERS.index(power):
            reason = "both sides have units there (T2)" if control == CONTESTED else "the armistice"
            no_effect(f"control.{name}", reason)
    for base in BOARD_DATA["naval_bases"]:
        pair = (base["territory"], base["sea_zone"])
        if pair in scenario.map.add_bases and pair not in scenario.map.remove_bases:
            no_effect("map.add_bases", f"{pair[0]} has a base in {pair[1]} already")
    if (
        "us_at_war" in scenario.model_fields_set
        and not scenario.us_at_war
        and g.camp[USA] != NEUTRAL
    ):
        no_effect("us_at_war", "the round, an invasion or submarine warfare has brought it in (E2)")
    if scenario.armistice and scenario.treasury.get("russia"):
        no_effect("treasury.russia", "the armistice takes Russia's money")


def _options(scenario: Scenario1914) -> None:
    options, central = scenario.options, scenario.victory.get("central", Victory())
    if options.revolution == "off" or scenario.armistice:
        for key in _TRIGGERS:
            if getattr(options, key) != Options.model_fields[key].default:
                no_effect(f"options.{key}", "the revolution is off, or past")
    if options.revolution == "off" and scenario.armistice_declined:
        no_effect("armistice_declined", "the revolution is off")
    if central.by_revolution and scenario.armistice_declined:
        no_effect("victory.central.by_revolution", "the armistice was declined (R30)")
    if options.tournament_setup and scenario.clear_units:
        no_effect("options.tournament_setup", "`clear_units` empties the board")
    if options.tournament_victory and (central.territories or central.one_of) is not None:
        no_effect("options.tournament_victory", "`victory.central` names its own territories")
