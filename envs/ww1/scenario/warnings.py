"""The keys of a valid scenario that its other keys leave without effect."""

from petrograd.envs.core.io.documents import warn_no_effect
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.ww1.board import BOARD_DATA, PLACES, POWERS
from petrograd.envs.ww1.constants import CONTESTED, NEUTRAL, USA
from petrograd.envs.ww1.scenario.schema import Options, Scenario1914, Victory
from petrograd.envs.ww1.scenario.unit_types import UnitType

_TRIGGERS = ("revolution_earliest_round", "revolution_neighbours", "revolution_others")


def warn_of_idle_keys(g: Record, scenario: Scenario1914) -> None:
    """`g` is the position that the scenario gave."""
    _options(scenario)
    for name, power in scenario.control.items():
        control = g.control[PLACES.index(name)]
        if control != POWERS.index(power):
            reason = "both sides have units there (T2)" if control == CONTESTED else "the armistice"
            warn_no_effect(f"control.{name}", reason)
    for base in BOARD_DATA["naval_bases"]:
        pair = (base["territory"], base["sea_zone"])
        if pair in scenario.map.add_bases and pair not in scenario.map.remove_bases:
            warn_no_effect("map.add_bases", f"{pair[0]} has a base in {pair[1]} already")
    if (
        "us_at_war" in scenario.model_fields_set
        and not scenario.us_at_war
        and g.camp[USA] != NEUTRAL
    ):
        warn_no_effect(
            "us_at_war", "the round, an invasion or submarine warfare has brought it in (E2)"
        )
    if scenario.armistice and scenario.treasury.get("russia"):
        warn_no_effect("treasury.russia", "the armistice takes Russia's money")


def _options(scenario: Scenario1914) -> None:
    options, central = scenario.options, scenario.victory.get("central", Victory())
    overridden = {
        "us_entry_round": "usa" in scenario.entry_rounds and "entry_rounds.usa",
        "india_limit": "India" in scenario.build_sites.get("britain", {}) and "build_sites.britain",
        "tank_round": scenario.unit_types.get("tank", UnitType()).first_round
        and "unit_types.tank.first_round",
    }
    for key, other in overridden.items():
        if other and getattr(options, key) != Options.model_fields[key].default:
            warn_no_effect(f"options.{key}", f"`{other}` sets it")
    if options.revolution == "off" or scenario.armistice:
        for key in _TRIGGERS:
            if getattr(options, key) != Options.model_fields[key].default:
                warn_no_effect(f"options.{key}", "the revolution is off, or past")
    if options.revolution == "off" and scenario.armistice_declined:
        warn_no_effect("armistice_declined", "the revolution is off")
    if central.by_revolution and scenario.armistice_declined:
        warn_no_effect("victory.central.by_revolution", "the armistice was declined (R30)")
    if options.tournament_setup and scenario.clear_units:
        warn_no_effect("options.tournament_setup", "`clear_units` empties the board")
    if options.tournament_victory and (central.territories or central.one_of) is not None:
        warn_no_effect("options.tournament_victory", "`victory.central` names its own territories")
