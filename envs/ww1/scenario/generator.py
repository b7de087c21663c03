"""Varied legal scenarios, each fixed by a seed: other bids, rules, units and positions."""

from collections import Counter, defaultdict
from random import Random

from petrograd.envs.core.names import merged
from petrograd.envs.core.seeds import derive_seed
from petrograd.envs.core.spec import Document
from petrograd.envs.ww1.board import BOARD_DATA, UNIT_TYPES
from petrograd.envs.ww1.scenario.generated_house_rules import house_rules

_POWERS = {power["id"]: power for power in BOARD_DATA["powers"]}
_OWNER = {land["name"]: land["owner"] for land in BOARD_DATA["territories"]}
_CAPITALS = {power["capital"] for power in _POWERS.values()}
_BORDERS = [*BOARD_DATA["land_links"], *(pair[::-1] for pair in BOARD_DATA["land_links"])]
_NEIGHBOURS = {land: [b for a, b in _BORDERS if a == land] for land in _OWNER}
_AT_WAR = [power for power in _POWERS if power != "usa"]


def vary(seed: int) -> Document:
    rng = Random(derive_seed("1914", seed))
    document: Document = {"game": "1914", "options": _revolution(rng) | _other_options(rng)}
    document["bid"] = _bid(rng, revolution=document["options"]["revolution"] != "off")
    if rng.random() < 0.3:
        document["treasury"] = {
            name: round(power["treasury"] * rng.uniform(0.6, 1.5))
            for name, power in _POWERS.items()
        }
    if rng.random() < 0.25:
        document["unit_types"] = _prices(rng)
    if Random(derive_seed("1914 remnants", seed)).random() < 0.3:
        document |= _remnants(rng)
    elif rng.random() < 0.6:
        document |= _position(rng)
    elif rng.random() < 0.2:
        document["options"]["tournament_setup"] = True
    if rng.random() < 0.3:
        document = house_rules(rng, document)
    return (
        dict(merged(document, {"unit_types": _figures(rng)})) if rng.random() < 0.15 else document
    )


def _revolution(rng: Random) -> Document:
    options: Document = {"revolution": rng.choices(("printed", "errata", "off"), (6, 2, 2))[0]}
    if options["revolution"] != "off" and rng.random() < 0.25:
        options["revolution_neighbours"] = rng.randint(2, 4)
        options["revolution_others"] = rng.randint(0, 2)
    if options["revolution"] != "off" and rng.random() < 0.1:
        options["revolution_earliest_round"] = rng.randint(2, 6)
    return options


def _other_options(rng: Random) -> Document:
    choices = {
        "us_entry_round": rng.choice((2, 3, 5, 6)),
        "tank_round": rng.choice((1, 2, 3, 5, 6)),
        "sub_submerge": "before_fire",
        "india_limit": rng.randint(2, 6),
        "tournament_mines": True,
        "tournament_victory": True,
        "tournament_movement": True,
    }
    return {key: value for key, value in choices.items() if rng.random() < 0.1}


def _bid(rng: Random, revolution: bool) -> Document:
    """Mostly near an even game. The revolution favours the Central Powers."""
    for_allies = round(rng.gauss(0 if revolution else -16, 16))
    return {"allies" if for_allies > 0 else "central": abs(for_allies)}


def _prices(rng: Random) -> Document:
    """A few units cost a little more or less. Infantry, the measure of the rest, stays."""
    prices = {}
    for kind in rng.sample([kind for kind in UNIT_TYPES if kind != "infantry"], rng.randint(1, 3)):
        cost = UNIT_TYPES[kind]["cost"]
        prices[kind] = {"cost": cost + rng.choice((-1, 1)) * rng.randint(1, max(1, cost // 3))}
    return prices


def _figures(rng: Random) -> Document:
    """One printed kind is a bargain, or a poor buy."""
    kind = rng.choice(("artillery", "tank", "tank", "fighter", "submarine", "cruiser"))
    printed = UNIT_TYPES[kind]
    row = {key: min(5, max(1, printed[key] + rng.randint(-1, 3))) for key in ("attack", "defence")}
    return {kind: row | {"cost": max(3, printed["cost"] - rng.randint(0, 2))}}


def _position(rng: Random) -> Document:
    position = _Position(rng)
    changes = [
        position.resize_armies,
        position.redeploy,
        position.thin_capital,
        position.advance_an_army,
    ]
    changes += [position.add_tanks_and_fighters, position.change_fleets]
    for change in rng.choices(changes, (3, 3, 2, 3, 1, 1), k=rng.randint(1, 4)):
        change()
    document = position.document()
    if rng.random() < 0.25:
        document |= {"round": rng.randint(2, 8), "turn": rng.choice(list(_POWERS))}
    return document


def _remnants(rng: Random) -> Document:
    """A thin board with capitals at stake, which designers lay out and wars seldom reach."""
    position = _Position(rng)
    position.disband(rng.choice((0.5, 0.8, 1.0)))
    for power in rng.sample(_AT_WAR, rng.randint(1, 3)):
        position.besiege(power)
    return position.document() | {"round": rng.randint(2, 12), "turn": rng.choice(_AT_WAR)}


class _Position:
    """The printed set-up, and ways to disturb it. Every army keeps an infantry (U11)."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.control = dict(_OWNER)
        self.forces: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for listed in BOARD_DATA["setup"]:
            self.forces[listed["place"], listed["power"]].update(listed["units"])

    def document(self) -> Document:
        units: Document = {}
        for (place, power), force in self.forces.items():
            if force.total():
                units.setdefault(place, {})[power] = dict(+force)
        taken = {land: power for land, power in self.control.items() if power != _OWNER[land]}
        return {"clear_units": True, "units": units, "control": taken}

    def disband(self, share: float) -> None:
        """This share of the armies and fleets is gone."""
        for force in self.forces.values():
            if self.rng.random() < share:
                force.clear()

    def besiege(self, power: str) -> None:
        """An enemy army stands before a capital, whose own troops are partly elsewhere."""
        capital, rng = _POWERS[power]["capital"], self.rng
        homes = [near for near in _NEIGHBOURS[capital] if self.control[near] == power]
        if not homes:
            return
        front, *rear = rng.sample(homes, len(homes))
        enemy = rng.choice([p for p in _AT_WAR if _POWERS[p]["side"] != _POWERS[power]["side"]])
        for land, owner in self._armies():
            if land in (front, capital):
                self.forces[land, owner].clear()
        size, self.control[front] = rng.randint(4, 24), enemy
        self.forces[front, enemy] = Counter(infantry=size, artillery=rng.randint(0, size // 3))
        for land in (capital, *rear[:1]):
            self.forces[land, power]["infantry"] += rng.randint(1, size)

    def resize_armies(self) -> None:
        """Every army is a little larger or smaller."""
        for key in self._armies():
            for kind, count in self.forces[key].items():
                changed = round(count * self.rng.uniform(0.65, 1.35))
                self.forces[key][kind] = max(changed, int(kind == "infantry"))

    def redeploy(self) -> None:
        """Some powers shift troops between their own territories."""
        for power in self.rng.sample(_AT_WAR, self.rng.randint(2, len(_AT_WAR))):
            for land, _ in self._armies(power):
                homes = [near for near in _NEIGHBOURS[land] if self.control[near] == power]
                if homes and self.rng.random() < 0.5:
                    self._march(power, land, self.rng.choice(homes), self.rng.uniform(0.3, 1))

    def thin_capital(self) -> None:
        """A garrison has marched out, to a neighbouring territory."""
        power = self.rng.choice(_AT_WAR)
        capital = _POWERS[power]["capital"]
        homes = [near for near in _NEIGHBOURS[capital] if self.control[near] == power]
        if homes:
            self._march(power, capital, self.rng.choice(homes), self.rng.uniform(0.8, 1.2))

    def advance_an_army(self) -> None:
        """An army has driven up to three territories into enemy land, short of any capital."""
        fronts = [key for key in self._armies() if self._enemy_land(*key)]
        sizes = [self.forces[key].total() ** 2 for key in fronts]
        land, power = self.rng.choices(fronts, sizes)[0]
        for near in _NEIGHBOURS[land]:
            self._march(power, near, land, self.rng.uniform(0, 0.6))
        for _ in range(self.rng.randint(1, 3)):
            ahead = self._enemy_land(land, power)
            if not ahead or self.forces[land, power]["infantry"] < 3:
                return
            target = self.rng.choice(ahead)
            self._march(power, land, target, 0.9)
            held_up = self.rng.random() < 0.25 and self._invaded(target)
            if held_up or not self._dislodge(target):
                return  # it stays contested
            self.control[target], land = power, target

    def add_tanks_and_fighters(self) -> None:
        """Each side has some tanks and fighters already."""
        for side in ("central", "allies"):
            armies = [key for key in self._armies() if _POWERS[key[1]]["side"] == side]
            sizes = [self.forces[key].total() for key in armies]
            for key in self.rng.choices(armies, sizes, k=4):
                self.forces[key][self.rng.choice(("tank", "fighter"))] += self.rng.randint(1, 2)

    def change_fleets(self) -> None:
        """Some fleets have gained ships, and some are gone."""
        for key in [key for key in self.forces if key[0] not in _OWNER]:
            if self.rng.random() < 0.15:
                self.forces[key].clear()
            elif self.rng.random() < 0.4:
                kind = self.rng.choice(("submarine", "transport", "cruiser", "battleship"))
                self.forces[key][kind] += self.rng.randint(1, 2)

    def _armies(self, power: str | None = None) -> list[tuple[str, str]]:
        listed = (key for key, force in self.forces.items() if force["infantry"])
        return [key for key in listed if power in (None, key[1])]

    def _enemy_land(self, land: str, power: str) -> list[str]:
        """Neighbours that their original owner holds, and that `power` may be found in."""
        return [
            near
            for near in _NEIGHBOURS[land]
            if (owner := _OWNER[near]) in _AT_WAR
            and self.control[near] == owner
            and _POWERS[owner]["side"] != _POWERS[power]["side"]
            and near not in _CAPITALS
        ]

    def _march(self, power: str, origin: str, target: str, share: float) -> None:
        """Move a share of an army. It leaves a contested territory only if some of it stays."""
        army = self.forces[origin, power]
        if share >= 1 and not self._invaded(origin):
            moving = +army
        else:
            moving = Counter({kind: int(n * min(share, 0.99)) for kind, n in army.items()})
        if moving["infantry"]:
            army.subtract(moving)
            self.forces[target, power].update(moving)

    def _invaded(self, land: str) -> bool:
        return len({_POWERS[power]["side"] for at, power in self._armies() if at == land}) > 1

    def _dislodge(self, land: str) -> bool:
        """The defenders fall back, if they all have somewhere to go."""
        side = _POWERS[_OWNER[land]]["side"]
        defenders = [p for at, p in self._armies() if at == land and _POWERS[p]["side"] == side]
        refuges = [near for near in _NEIGHBOURS[land] if self.control[near] == _OWNER[land]]
        for power in defenders if refuges else ():
            self.forces[self.rng.choice(refuges), power].update(self.forces.pop((land, power)))
        return bool(refuges) or not defenders
