"""Drafting a position around one capital, which decides the war since another has fallen."""

from collections import Counter, defaultdict
from functools import cache
from random import Random

from petrograd.envs.core.io.scenarios import load_setup
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.spec import Document
from petrograd.envs.registry import game_spec
from petrograd.envs.ww1.board import BOARD_DATA, PLACES
from petrograd.envs.ww1.constants import N_TERRITORIES

_POWERS = {power["id"]: power for power in BOARD_DATA["powers"]}
_OWNER = {land["name"]: land["owner"] for land in BOARD_DATA["territories"]}
_CAPITALS = {power["capital"] for power in _POWERS.values()}
# Whose capital is at stake, and whose has fallen. One of each pair is a key capital (W1, W2).
_PAIRS = [
    ("france", "italy"), ("italy", "france"), ("britain", "italy"), ("russia", "france"),
    ("germany", "ottoman"), ("austria", "germany"), ("ottoman", "germany"), ("germany", "austria"),
]  # fmt: skip


@cache
def printed_rules() -> Record:
    return load_setup(game_spec("1914"), "standard", None).rules[0]


def _side(power: str) -> str:
    return str(_POWERS[power]["side"])


class Sketch:
    """The printed set-up, with the land and sea around `capital` cleared for the puzzle."""

    def __init__(self, rng: Random) -> None:
        self.rng, self._rules = rng, printed_rules()
        self.owner, fallen = rng.choice(_PAIRS)
        self.capital: str = _POWERS[self.owner]["capital"]
        enemies = [power for power in _POWERS if _side(power) != _side(self.owner)]
        self.invader, captor = rng.choice(enemies), rng.choice(enemies)
        self.control: dict[str, str] = {}
        self.forces: defaultdict[str, dict[str, Counter[str]]] = defaultdict(dict)
        self.treasury = dict.fromkeys(_POWERS, 0)
        for listed in BOARD_DATA["setup"]:
            place, power = listed["place"], listed["power"]
            if power != fallen and place in _OWNER and self.moves(self.capital, place) > 2:
                self.forces[place][power] = Counter(listed["units"])
        self.put(_POWERS[fallen]["capital"], captor, self.army(30))

    def moves(self, first: str, second: str) -> int:
        return int(self._rules.distance[PLACES.index(first), PLACES.index(second)])

    def lands_by(self, place: str) -> list[str]:
        """The major powers' territories next to a place, that are free for an army, shuffled."""
        beside = self._rules.adjacent[PLACES.index(place)]
        lands = [land for land, owner in _OWNER.items() if owner and beside[PLACES.index(land)]]
        free = [land for land in lands if land not in _CAPITALS and land not in self.control]
        return self.rng.sample(free, len(free))

    def zones_near(self, moves: int) -> list[str]:
        """Within so many moves of the capital's shore, shuffled. None lies beyond the canal."""
        beyond = PLACES[max(self._rules.canal.zones)]
        zones = [zone for zone in PLACES.names[N_TERRITORIES:] if zone != beyond]
        beside = self._rules.adjacent[PLACES.index(self.capital)]
        shores = [zone for zone in zones if beside[PLACES.index(zone)]]
        near = [zone for zone in zones if any(self.moves(zone, s) <= moves for s in shores)]
        return self.rng.sample(near, len(near))

    def army(self, size: int) -> Counter[str]:
        guns = int(size * self.rng.uniform(0, 0.45))
        return +Counter(infantry=max(1, size - guns), artillery=guns)

    def put(self, place: str, power: str, force: Counter[str]) -> Counter[str]:
        self.forces[place] = {power: force}
        if place in _OWNER:
            self.control[place] = power
        return force

    def add_decoys(self, mover: str) -> None:
        """Weakly held land next to the mover's armies, from which the capital is out of reach."""
        enemy = self.owner if mover == self.invader else self.invader
        for land in [land for land, power in self.control.items() if power == mover]:
            far = [near for near in self.lands_by(land) if self.moves(self.capital, near) > 1]
            for near in far[:2]:
                self.put(near, enemy, self.army(self.rng.randint(1, 2)))

    def document(self, mover: str) -> Document:
        """Mines are off, so that no die falls before the battles whose odds are checked."""
        units = {
            place: {power: dict(force) for power, force in forces.items()}
            for place, forces in self.forces.items()
        }
        return {
            "game": "1914", "round": self.rng.randint(5, 12), "turn": mover, "clear_units": True,
            "units": units, "control": self.control, "treasury": self.treasury,
            "options": {"mines_hit_on": 0},
        }  # fmt: skip
