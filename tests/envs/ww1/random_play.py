"""Random scenarios, and random orders for them, of which many are illegal."""

import random
from contextlib import suppress

import numpy as np

from petrograd.envs import IllegalOrder, new_game
from petrograd.envs.ww1.board import BOARD_DATA, KINDS, PLACES, POWERS, kinds_of
from petrograd.envs.ww1.constants import N_TERRITORIES, NOBODY, Question
from petrograd.envs.ww1.scenario.generated_house_rules import house_rules
from petrograd.envs.ww1.text.descriptions import units_in_words
from tests.envs.ww1.positions import US

CENTRAL = ["austria", "germany", "ottoman"]
ALLIES = ["russia", "france", "britain", "italy"]
LANDS = [
    t["name"] for t in BOARD_DATA["territories"] if t["kind"] != "impassable" and t["name"] != US
]
CAPITALS = [power["capital"] for power in BOARD_DATA["powers"]]
ZONES = PLACES.names[N_TERRITORIES:]


def _options(rng):
    switches = ("tournament_setup", "tournament_mines", "tournament_victory", "tournament_movement")
    return {key: rng.random() < 0.3 for key in switches} | {
        "revolution": rng.choice(["printed", "printed", "errata", "errata", "off"]),
        "revolution_earliest_round": rng.randint(1, 3),
        "revolution_neighbours": rng.randint(1, 2),
        "revolution_others": rng.randint(0, 1),
        "us_entry_round": rng.randint(1, 5),
        "tank_round": rng.randint(1, 3),
        "sub_submerge": rng.choice(["after_fire", "before_fire"]),
        "india_limit": rng.choice([None, 0, 4]),
    }


def _map(rng):
    touching = {frozenset(pair) for pair in BOARD_DATA["land_links"] + BOARD_DATA["coasts"]}

    def new(pairs):
        return [
            sorted(pair) for pair in dict.fromkeys(map(frozenset, pairs)) if pair not in touching
        ]

    return {
        "remove_borders": rng.sample(BOARD_DATA["land_links"], 4)
        + rng.sample(BOARD_DATA["sea_links"], 2),
        "add_borders": new(rng.sample(LANDS, 2) for _ in range(6)),
        "add_coasts": [[land, rng.choice(ZONES)] for land in ("Serbia", "Moscow", "Vienna")],
        "add_bases": [["India", "SZ 29"]],
        "values": {land: rng.randint(0, 5) for land in rng.sample(LANDS, 12)},
        "capitals": rng.choice(
            [{}, {"russia": "Karelia"}, {"britain": "India", "germany": "Kiel"}]
        ),
    }


def _some(rng, kinds):
    return {kind: rng.randint(1, 2) for kind in kinds if rng.random() < 0.45}


def _melee(rng, r):
    """Small mixed forces everywhere, so that rare rules come up within a round or two."""
    units, control, cargo = {}, {}, []
    army = [kinds_of(r)[kind] for kind in r.army_kinds[: r.n_army_kinds]]
    ships = [kinds_of(r)[kind] for kind in r.ship_kinds[: r.n_ship_kinds]]
    infantry = [kind for kind in army if r.counts_as_infantry[kinds_of(r).index(kind)]]
    for land in rng.sample([t for t in LANDS if not r.impassable[PLACES.index(t)]], 60):
        powers = rng.sample(CENTRAL + ALLIES, rng.randint(1, 3))
        units[land] = {
            p: _some(rng, army) | {rng.choice(infantry): rng.randint(1, 3)} for p in powers
        }
        if land in (*CAPITALS, "Karelia", "India", "Kiel") and len(powers) < 3:
            del units[land]
        elif land in (*CAPITALS, "Karelia", "India", "Kiel"):
            units[land] |= {p: {"infantry": 1} for p in ("germany", "britain")}
        else:
            control[land] = powers[0]
    control |= {land: "germany" for land in ("Livonia", "Belarus") if land not in units}
    for zone in rng.sample(ZONES, 18):
        units[zone] = {p: _some(rng, ships) for p in rng.sample(CENTRAL + ALLIES, 2)}
        for power, fleet in units[zone].items():
            owner = rng.choice([power, power, *(CENTRAL if power in CENTRAL else ALLIES)])
            if "transport" in fleet:
                hold = {owner: dict.fromkeys(rng.sample(army, 2), 1)}
                cargo.append({"zone": zone, "transport": power, "units": hold})
    return {"clear_units": True, "units": units, "control": control, "cargo": cargo}


def random_scenario(rng):
    scenario = {"game": "1914", "options": _options(rng)}
    if rng.random() < 0.4:
        scenario["map"] = _map(rng)
    if rng.random() < 0.3:
        changed = rng.sample(KINDS.names, 3)
        scenario["unit_types"] = {
            k: {"cost": rng.randint(2, 9), "move": rng.randint(1, 4)} for k in changed
        }
    if rng.random() < 0.3:
        scenario["bid"] = {"central": rng.randint(0, 30), "allies": rng.randint(0, 30)}
    crowded = rng.random() < 0.75
    if "map" not in scenario:
        ruled = house_rules(rng, scenario | {"units": {}} if crowded else scenario)
        scenario = house_rules(rng, ruled) if "unit_types" not in ruled else ruled
    return scenario | _melee(rng, new_game("1914", scenario).rules) if crowded else scenario


def _part(rng, r, counts):
    whole = rng.random() < 0.5
    return units_in_words(
        r, [n if whole else rng.randint(0, n) for n in np.maximum(counts, 0).tolist()]
    )


def _near(rng, r, place, at_sea):
    near = [p for p in np.flatnonzero(r.adjacent[place]) if (p >= N_TERRITORIES) == at_sea]
    return rng.choice(near) if near else place


def _land_order(rng, g, r):
    origin = rng.choice(np.flatnonzero(g.unmoved.any(axis=1)).tolist() or [0])
    target, units = _near(rng, r, origin, False), g.unmoved[origin].copy()
    if rng.random() < 0.25:
        target = _near(rng, r, target, False)
        units[r.is_land_unit > 0] *= rng.randint(0, 1)
    return f"move {_part(rng, r, units)} from {PLACES[origin]} to {PLACES[target]}"


def _sea_order(rng, g, r):
    ships = g.ships[: g.n_ships]
    usable = (ships["owner"] == g.power) | (ships["berths"] > 0) & (
        r.side[ships["owner"]] == g.side
    )
    if not usable.any():
        return "done"
    index = rng.choice(np.flatnonzero(usable).tolist())
    ship = ships[index]
    zone, shore, onward = (
        PLACES[ship.zone],
        _near(rng, r, ship.zone, False),
        _near(rng, r, ship.zone, True),
    )
    where = rng.choice([zone, f"ship {index + 1}"])
    beyond = PLACES[_near(rng, r, onward, True)]
    orders = [
        f"move ship {index + 1} to {PLACES[onward]}",
        f"move 1 {kinds_of(r)[ship.kind]} from {zone} to {beyond} via {PLACES[onward]}",
    ]
    if ship.berths and shore < N_TERRITORIES:
        hold = np.bincount([c.kind for c in ship.cargo if c.owner != NOBODY], minlength=4)
        orders += 2 * [
            f"load {_part(rng, r, g.unmoved[shore].clip(0, 1))} from {PLACES[shore]} into {where}",
            f"offload {_part(rng, r, hold)} from {where} into {PLACES[shore]}",
        ]
    return rng.choice(orders)


def random_order(game, rng):
    """An order that has a fair chance of being legal at this decision."""
    g, r = game.state, game.rules
    power, kind = rng.choice(POWERS.names), rng.choice(kinds_of(r).names)
    own = rng.choice(np.flatnonzero(g.units[g.power].any(axis=1)).tolist() or [0])
    if g.question == Question.MOVE:
        return "done" if rng.random() < 0.03 else rng.choice([_land_order, _sea_order])(rng, g, r)
    if g.question in (Question.CASUALTIES, Question.SHIP_HITS, Question.SUBMERGE, Question.TAKER):
        power, kind = rng.choice(
            [(POWERS[p], kinds_of(r)[k]) for p, k in np.argwhere(g.units[:, g.place])]
        )
    shore, home = (
        PLACES[_near(rng, r, own, False)],
        [PLACES[site] for site in r.build_sites[g.power, : r.n_build_sites[g.power]]],
    )
    yards = [
        PLACES[base.zone] for base in r.bases[: r.n_bases] if r.owner[base.territory] == g.power
    ]
    orders = {
        Question.BID: [f"bid 1 {kind} for {power} in {PLACES[own]}"],
        Question.PURCHASE: [f"buy {rng.randint(1, 2)} {kind}"] * 6 + ["declare submarine warfare"],
        Question.ATTACKS: [f"attack {PLACES[own]}"] * 9
        + [
            f"attack {rng.choice([power, 'US'])} in {PLACES[own]}",
            f"hold fire in {PLACES[own]}",
            f"bombard {shore} with a battleship from {PLACES[own]}",
        ],
        Question.NEXT_BATTLE: [f"fight {PLACES[p]}" for p in np.flatnonzero(g.declared)],
        Question.CASUALTIES: [f"lose {rng.randint(1, 2)} {kind} of {power}"] * 4,
        Question.SHIP_HITS: [f"lose 1 {kind} of {power}", f"lose 1 {kind}", "damage 1 battleship"],
        Question.SUBMERGE: ["submerge", f"submerge 1 submarine of {power}"],
        Question.PRESS_ON: ["press on", "break off"],
        Question.MINOR_OWNER: [f"name {power}"] * 3,
        Question.TAKER: [f"name {power}"] * 3,
        Question.EXCHANGE: [f"exchange 1 {kind}"] * 5,
        Question.PLACEMENT: [
            f"place 1 {kinds_of(r)[k]} in {rng.choice(yards if r.is_ship[k] else home)}"
            for k in np.flatnonzero(g.bought)
        ]
        + ["end turn"],
        Question.ARMISTICE: ["accept armistice"] * 3 + ["decline armistice"],
    }[Question(g.question)]
    return rng.choice([*orders, "done"])


def wander(seed, decisions):
    """A random game at each of its decisions: by candidates, by typed orders, or by both."""
    rng = random.Random(seed)
    game, typed = new_game("1914", random_scenario(rng), seed), (0.0, 1.0, 0.8)[seed % 3]
    for _ in range(decisions):
        yield game
        if game.over:
            return
        for _ in range(20 * (rng.random() < typed)):
            with suppress(IllegalOrder):
                game.order(random_order(game, rng))
                break
        else:
            game.step(rng.choice(game.legal_actions()))
