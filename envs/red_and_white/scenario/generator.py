"""Varied legal tables, each fixed by a seed, on which either side has a fair chance."""

from random import Random

from petrograd.envs.core.seeds import derive_seed
from petrograd.envs.core.spec import Document
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.scenario.generated_armies import Deployment, recruit
from petrograd.envs.red_and_white.scenario.generated_tables import add_house_rules
from petrograd.envs.red_and_white.scenario.generated_terrain import Ground, Point
from petrograd.envs.red_and_white.scenario.points import cost
from petrograd.envs.red_and_white.scenario.tables import EDITION, FIRST_EDITION, house_tables

# Each mission: its weight, and the attacker's points as a multiple of the defender's.
MISSIONS = {
    "Meeting engagement": (30, 1.0),
    "Attack": (22, 1.44),
    "Assault": (22, 1.85),
    "Stranded train": (8, 1.76),
    "Convoy": (9, 1.71),
    "Evacuation": (9, 1.92),
}
_TABLES = ((48, 36), (48, 48), (48, 60), (48, 72), (60, 36), (60, 48), (72, 48))
_WEAPONS = ("mortar", "battery")  # these stand in the rear
_FIRST_EDITION, _OWN_RULES = 0.05, 0.15  # shares of the tables


def vary(seed: int) -> Document:
    rng = Random(derive_seed("red-and-white", seed))
    edition = FIRST_EDITION if rng.random() < _FIRST_EDITION else EDITION
    (mission,) = rng.choices(list(MISSIONS), [odds for odds, _ in MISSIONS.values()])
    battle = Battle(rng, edition, mission)
    battle.raise_armies()
    document = battle.document()
    document["title"] += f" (table {seed})"
    if document["edition"] == EDITION and battle.rng.random() < _OWN_RULES:
        add_house_rules(battle.rng, document)
    return _turned(document, mirrored=battle.rng.random() < 0.5, upright=battle.rng.random() < 0.4)


class Battle:
    """A battle with the attacker in the west. In a meeting engagement the roles are alike."""

    def __init__(self, rng: Random, edition: int, mission: str) -> None:
        self.rng, self.edition, self.mission = rng, edition, mission
        self.meeting = self.mission == "Meeting engagement"
        self.attacker, self.defender = rng.sample(k.SIDES, 2)
        self.ground = Ground(rng, *rng.choice(_TABLES[4:] if self._at_sea else _TABLES))
        length = self.ground.length
        self.start = rng.randint(6, 10) + (length - 48) // 3  # the attacker's front
        setback = 20 if self._at_sea else rng.randint(14, 18) + (length - 48) // 3
        self.front = length - (self.start if self.meeting else setback)  # the defender's
        self.exits: list[Document] = []
        self._lay_ground()
        self.deployment = Deployment(self.ground)

    @property
    def _at_sea(self) -> bool:
        return self.mission == "Evacuation"

    def document(self) -> Document:
        ground = self.ground
        return {
            "game": "red-and-white",
            "edition": self.edition,
            "title": self.mission,
            "table": [ground.length, ground.breadth],
            "turns": self.rng.choice((12, 14) if ground.length > 48 else (8, 10, 12)),
            "home": {self.attacker: "west", self.defender: "east"},
            "terrain": ground.terrain,
            "objectives": self._objectives(),
            "exits": self.exits,
            **self.deployment.armies,
        }

    def _lay_ground(self) -> None:
        rng, ground = self.rng, self.ground
        if self._at_sea:
            self.lane = ground.add_coast()
        elif self.mission == "Stranded train" or rng.random() < 0.3:
            ground.add_railway()
        elif rng.random() < 0.25:
            ground.add_waterway()
        middle = (self.start + self.front) // 2
        if not self._at_sea and ground.waterway is None and rng.random() < 0.3:
            ground.add_river(middle)
        elif not self._at_sea and rng.random() < 0.85:
            ground.landmarks.append(
                ("Crossroads", ground.add_road(rng.randint(middle, self.front)))
            )
        if rng.random() < 0.45:
            ground.add_crossing_line("road" if self._at_sea else rng.choice(("road", "railway")))
        if self.mission == "Assault" or (self._at_sea and rng.random() < 0.5):
            ground.add_works(self.front, wired=not self._at_sea and rng.random() < 0.6)
        ground.scatter(round(ground.length * ground.breadth / rng.uniform(230, 600)))

    def _objectives(self) -> Document:
        rng, ground = self.rng, self.ground
        west, east = self.front - 8, ground.length - 7
        if self.meeting:
            west, east = self.start + 8, self.front - 8
        marks = [mark for mark in ground.landmarks if west <= mark[1][0] <= east]
        marks = rng.sample(marks, min(len(marks), rng.randint(2, 5)))
        if len(marks) < 2:
            marks.append(("Field", ((west + east) / 2 + 4 * bool(marks), ground.breadth / 2)))
        held = {} if self.meeting else {"held_by": self.defender}
        return {
            f"{name} {number}": {"at": list(at), "value": rng.randint(1, 3), **held}
            for number, (name, at) in enumerate(marks, 1)
        }

    def raise_armies(self) -> None:
        """The special pieces take their places first, and the rest of a budget buys troops."""
        special = {
            "Stranded train": self._strand,
            "Convoy": self._convoy,
            "Evacuation": self._fleet,
        }
        special.get(self.mission, lambda: None)()
        for side in k.SIDES:
            self._add_carriers(side)
        tables = house_tables(self.edition)
        spent = {side: cost(army.values(), tables) for side, army in self.deployment.armies.items()}
        size = max(self.rng.uniform(65, 105), max(spent.values()) + 40)
        for side, budget in (
            (self.defender, size),
            (self.attacker, size * MISSIONS[self.mission][1]),
        ):
            for unit in recruit(self.rng, side, budget - spent[side], tables):
                self.deploy(side, unit)
            self.deployment.add_leaders(side)

    def _edge(self, side: str, inset: float = 1) -> float:
        return inset if side == self.attacker else self.ground.length - inset

    def deploy(self, side: str, unit: Document) -> None:
        rng, defends = self.rng, side == self.defender
        depth = rng.uniform(4, 8) if unit["type"] in _WEAPONS else rng.uniform(0, 5)
        x = self.front + depth if defends else self.start - depth
        if defends and self._at_sea:
            unit.pop("arrives", None)
            if unit["type"] in ("infantry", "mg company", "tank") and rng.random() < 0.6:
                unit["exit_points"] = rng.randint(1, 3)
        if "arrives" in unit:
            x = self._edge(side)
            if rng.random() < 0.15:
                unit["arrives_on"] = [1, rng.randint(3, 5)]
        y = rng.triangular(0, self.ground.breadth)
        dug_in = (
            defends and not self.meeting and "arrives" not in unit and unit["type"] != "cavalry"
        )
        self.deployment.place(side, unit, (x, y), dug_in)

    def _add_carriers(self, side: str) -> None:
        """Perhaps a train, a ship or a lorry, and the infantry that it carries."""
        rng, ground, deployment = self.rng, self.ground, self.deployment
        if ground.railway and self.mission != "Stranded train" and rng.random() < 0.4:
            kind = rng.choice(("armoured train", "armoured train", "plain train"))
            name = deployment.add(side, {"type": kind, "at": [self._edge(side), ground.railway]})
        elif ground.waterway and rng.random() < 0.6:
            kind = rng.choice(("gunboat", "steamer"))
            ship = {"type": kind, "barges": rng.randint(0, 1)}
            name = deployment.add(side, {**ship, "at": [self._edge(side, 2), ground.waterway]})
        elif (side == self.attacker or self.meeting) and rng.random() < 0.25:
            kind = rng.choice(("truck", "wagon"))
            name = deployment.place(side, {"type": kind}, (self._edge(side, 3), ground.breadth / 2))
        else:
            return
        if kind not in ("armoured train", "gunboat") or rng.random() < 0.3:
            deployment.add(side, {"type": "infantry", "aboard": name})

    def _strand(self) -> None:
        """The defender's armoured train is a prize, until a relief train repairs it."""
        east = [self.ground.length, self.ground.railway]
        relief = {"type": "plain train", "at": [self._edge(self.defender), self.ground.railway]}
        name = self.deployment.add(self.defender, {**relief, "arrives": self.rng.randint(3, 5)})
        train = {"type": "armoured train", "guns": "light", "at": [self.front + 2, east[1]]}
        rules = {"status": ["immobile"], "prize": True, "wins_by_exit": True}
        self.deployment.add(self.defender, {**train, **rules, "repair": {"by": name}})
        self.exits.append({"at": east, "types": ["armoured train", "plain train"]})

    def _convoy(self) -> None:
        """The attacker scores for each vehicle that leaves by the defender's edge."""
        way_out = [self.ground.length, self.rng.randint(8, self.ground.breadth - 8)]
        self.exits.append({"at": way_out, "types": ["truck", "wagon"], "side": self.attacker})
        for kind in self.rng.choices(("truck", "wagon"), k=self.rng.randint(2, 3)):
            vehicle = {"type": kind, "exit_points": self.rng.randint(1, 2)}
            self.deployment.place(self.attacker, vehicle, (1, self.ground.breadth / 2))

    def _fleet(self) -> None:
        """The defender scores for each marked unit that leaves by ship."""
        rng, side, middle = self.rng, self.defender, self.ground.breadth // 2
        terms = {"moves_from": rng.randint(6, 9), "loads_per_turn": rng.randint(1, 2)}
        steamer = {"type": "steamer", "barges": rng.randint(2, 3), "at": [self.lane, middle]}
        self.deployment.add(side, steamer | terms)
        if rng.random() < 0.4:
            self.deployment.add(side, {"type": "gunboat", "at": [self.lane, middle + 9], **terms})
        for kind in rng.choices(("truck", "wagon"), k=rng.randint(1, 3)):
            self.deployment.place(side, {"type": kind, "exit_points": 2}, (self.front + 5, middle))
        self.exits.append({"at": [self.lane, 0], "types": ["steamer", "gunboat"]})


def _turned(document: Document, mirrored: bool, upright: bool) -> Document:
    """The same battle with its home edges exchanged, or running from south to north, or both."""
    length = document["table"][0]

    def turn(x: float, y: float) -> Point:
        x = length - x if mirrored else x
        return (y, x) if upright else (x, y)

    for feature in document["terrain"]:
        if "line" in feature:
            feature["line"] = [list(turn(*point)) for point in feature["line"]]
        else:
            corners = turn(*feature["area"][:2]), turn(*feature["area"][2:])
            feature["area"] = [*map(min, *corners), *map(max, *corners)]
    named = (thing for key in ("objectives", *k.SIDES) for thing in document[key].values())
    for thing in (*named, *document["exits"]):
        if "at" in thing:
            thing["at"] = list(turn(*thing["at"]))
    edges = ["south", "north"] if upright else ["west", "east"]
    document["home"] = dict(zip(document["home"], edges[:: -1 if mirrored else 1], strict=True))
    document["table"] = document["table"][:: -1 if upright else 1]
    return document
