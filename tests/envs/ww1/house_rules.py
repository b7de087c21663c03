"""One scenario with every house rule at once."""

HOUSE_RULES = {
    "game": "1914",
    "turn_order": ["germany", "russia", "austria", "britain", "france", "ottoman", "usa", "italy"],
    "options": {"dice": "low-luck", "mines_hit_on": 2},
    "unit_types": {
        "infantry": {"cost_by_power": {"russia": 2}},
        "cavalry": {"like": "infantry", "cost": 4, "move": 2, "cost_by_power": {"germany": 5}},
        "heavy artillery": {"like": "artillery", "cost": 5, "attack": 5},
        "zeppelin": {"like": "fighter", "move": 4, "powers": ["germany"]},
        "liner": {"like": "transport", "carries": 3},
        "monitor": {"like": "battleship", "cost": 7, "attack": 2},
        "minelayer": {"like": "submarine", "cost": 5},
    },
    "entry_rounds": {"ottoman": 2, "italy": 6},
    "build_sites": {"germany": {"Munich": 2}, "russia": {"Ukraine": 1}},
    "objectives": [{"power": "germany", "territories": ["Alsace", "Ruhr"], "income": 5}],
    "victory": {"central": {"income": 150}},
    "map": {"impassable": ["Switzerland"]},
    "add_units": {
        "Prussia": {"germany": {"cavalry": 3, "heavy artillery": 2, "zeppelin": 1}},
        "Poland": {"russia": {"cavalry": 2}},
        "SZ 10": {"germany": {"liner": 1, "monitor": 1, "minelayer": 2}},
        "SZ 9": {"britain": {"liner": 1, "monitor": 2, "minelayer": 1}},
    },
}
