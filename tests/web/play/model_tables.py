"""Real tables, which know only the words of the checklist, and what the screen shows of each."""

import re
from collections import Counter

BOUGHT = "the mobilization zone"
COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")


class Board1914:
    def __init__(self, state):
        self.titles = {name: power["name"] for name, power in state["setup"]["powers"].items()}
        self.things = self.screen(state)

    def screen(self, state):
        view, titles, things = state["view"], self.titles, Counter()
        for place, forces in view["units"].items():
            for power, units in forces.items() if not place.startswith("SZ ") else ():
                things.update({(titles[power], place, kind): n for kind, n in units.items()})
        for ship in view["ships"]:
            kind = "damaged " * ship["damaged"] + ship["kind"]
            things[titles[ship["power"]], ship["zone"], kind] += 1
            things.update((titles[c["power"]], ship["zone"], c["kind"]) for c in ship["cargo"])
        things.update({(titles[view["power"]], BOUGHT, k): n for k, n in view["bought"].items()})
        things.update({(titles[p], "IPCs"): it["treasury"] for p, it in view["powers"].items()})
        for place, holder in view["control"].items():
            words = f"controlled by {titles[holder]}" if holder in titles else holder
            things["control", place, "shared" if place in view["shared"] else words] = 1
        things["Russia leaves the war"] = int(view["powers"]["russia"]["left_war"])
        for power, it in view["powers"].items():
            things[titles[power], "at war"] = power != "usa" and (it["at_war"] or it["left_war"])
        things["The United States joins the Allies"] = int(view["powers"]["usa"]["at_war"])
        things["Submarine warfare is declared"] = int(view["submarine_warfare"])
        return things

    def do(self, line):
        line, things = line.replace("the transports in ", ""), self.things
        if found := re.fullmatch(r"(.+): move (.+) from (.+) to (.+)", line):
            self._add(found[1], found[2], found[3], -1)
            self._add(found[1], found[2], found[4], 1)
        elif found := re.fullmatch(r"(.+): (add|remove) (.+) (?:to|from) (.+)", line):
            self._add(found[1], found[3], found[4], 1 if found[2] == "add" else -1)
        elif found := re.fullmatch(r"(.+): mark (\d+ .+) in (.+) as (damaged|repaired)", line):
            sign = 1 if found[4] == "damaged" else -1
            self._add(found[1], found[2], found[3], -sign)
            self._add(found[1], found[2].replace(" ", " damaged ", 1), found[3], sign)
        elif found := re.fullmatch(r"(.+): (collect|pay) (\d+) IPCs?", line):
            things[found[1], "IPCs"] += int(found[3]) * (1 if found[2] == "collect" else -1)
        elif found := re.fullmatch(r"(?!The United)(.+) (enters the war|is neutral again)", line):
            things[found[1], "at war"] = int(found[2] == "enters the war")
        elif found := re.fullmatch(r"Mark (.+) as (.+)", line):
            for key in [key for key in things if key[:2] == ("control", found[1])]:
                del things[key]
            things["control", found[1], found[2]] = int(found[2] != "unclaimed")
        else:
            undone = {
                "Russia is at war again": "Russia leaves the war",
                "The United States is neutral again": "The United States joins the Allies",
                "Submarine warfare is not declared": "Submarine warfare is declared",
            }
            assert line in undone or line in undone.values(), line
            things[undone.get(line, line)] = int(line not in undone)

    def _add(self, power, units, place, sign):
        for count, kind in (group.split(" ", 1) for group in units.split(", ")):
            self.things[power, place, kind.removesuffix("s")] += sign * int(count)
            assert self.things[power, place, kind.removesuffix("s")] >= 0, (power, units, place)

    def mismatch(self, state, chance):
        """A way in which this table might differ, as a correction, and what it adds to `things`."""
        view = state["view"]
        land = [place for place in view["units"] if not place.startswith("SZ ")]
        place = chance.choice(land)
        power = chance.choice(list(view["units"][place]))
        if chance.random() < 0.5 or view["question"] not in ("purchase", "move"):
            treasury = {power: view["powers"][power]["treasury"] + 1}
            return {"treasury": treasury}, {(self.titles[power], "IPCs"): 1}
        units = {name: dict(force) for name, force in view["units"][place].items()}
        units[power]["infantry"] = units[power].get("infantry", 0) + 1
        control = view["control"].get(place)
        change = {"place": place, "units": units, "mobilized": place in view["mobilized"]}
        change |= {"control": control if control in self.titles else None}
        return change, {(self.titles[power], place, "infantry"): 1}


def inches(text):
    whole, part = re.fullmatch(r'(\d*)([¼½¾]?)"', text).groups()
    return int(whole or 0) + " ¼½¾".index(part or " ") / 4


class TableRedAndWhite:
    def __init__(self, state):
        self.setup = state["setup"]
        self.tags = [piece["tag"] for piece in self.setup["pieces"]]
        self.things = self.screen(state)

    def screen(self, state):
        view, things = state["view"], Counter()
        for tag, profile, piece in zip(
            self.tags, self.setup["pieces"], view["pieces"], strict=True
        ):
            if piece["place"] not in ("on table", "aboard"):
                continue
            carried = piece["carrier"] is not None
            things[tag, "at", self.tags[piece["carrier"]] if carried else Point(piece["at"])] = 1
            if profile["type"] == "leader":
                continue
            things[tag, "facing", Bearing(piece["facing"])] = int(not carried)
            things[tag, "stand"] = piece["stands"] - piece["attached"].count("command stand")
            things.update((tag, name) for name in piece["attached"] if name != "heroic leader")
            words = set(piece["status"]) - {"fired", "moved", "done"}
            things.update((tag, word.replace("_", " ")) for word in words)
        for objective, holder in zip(self.setup["objectives"], view["holders"], strict=True):
            things[objective["name"], "held", holder] = int(holder is not None)
        things["bombardments",] = sum(area["falling"] for area in view["areas"])
        things["wire",] = len(view["cut_wire"])
        return things

    def do(self, line):
        tags, things = re.findall(r"\(([RW]L?\d+)\)", line), self.things
        if found := re.match(r"(Mark as|No longer) ([a-z ]+):", line):
            for tag in tags:
                things[tag, found[2]] = int(found[1] == "Mark as")
        elif re.match(r"Take .+ off the table", line):
            self._clear(tags[0])
        elif found := re.match(r"(Remove|Give) (\d+ .+?) (?:from|back to) ", line):
            self._stands(tags[0], found[2], 1 if found[1] == "Give" else -1)
        elif found := re.fullmatch(r"Turn .+ to face (.+)\.", line):
            self._set(tags[0], "facing", Bearing(45 * COMPASS.index(found[1])))
        elif found := re.fullmatch(r"Mark (.+) as held by (\w+)\.", line):
            self._set(found[1], "held", None if found[2] == "nobody" else found[2].lower())
        elif found := re.match(r"(Mark|Lift) (\d+) bombardment", line):
            things["bombardments",] += int(found[2]) * (1 if found[1] == "Mark" else -1)
        elif found := re.match(r"(Remove|Put back) the wire", line):
            things["wire",] += line.count("(") * (1 if found[1] == "Remove" else -1)
        elif tags:
            self._put(tags, line.removesuffix("."))

    def _put(self, tags, line):
        place, *rest = line.split("; ")
        facing = re.search(r", facing ([a-z-]+)$", place)
        self._set(tags[0], "at", tags[1] if tags[1:] else self._point(place))
        self._set(tags[0], "facing", facing and Bearing(45 * COMPASS.index(facing[1])))
        for part in rest:
            for item in re.sub("^(with|marked as) ", "", part).split(", "):
                self._stands(tags[0], item if part.startswith("with") else f"1 {item}", 1)

    def _point(self, words):
        at, size = [0, 0], self.setup["table"]
        edges = re.findall(r'([\d¼½¾]+") from the (west|east|south|north)', words)
        if not edges:  # it is measured from a corner of the table
            ways = {way: n for n, way in re.findall(r'([\d¼½¾]+") (\w+) (?:and|of)', words)}
            row, column = re.search(r"the (\w+)-(\w+) corner of the table", words).groups()
            across, up = (
                ways.get(a) or ways.get(b) or '0"' for a, b in (COMPASS[2::4], COMPASS[::4])
            )
            edges = [(across, column), (up, row)]
        for axis, (distance, edge) in enumerate(edges):
            at[axis] = (
                inches(distance) if edge in ("west", "south") else size[axis] - inches(distance)
            )
        return Point(at)

    def _stands(self, tag, words, sign):
        count, name = words.lower().split(" ", 1)
        name = name if name.endswith("ss") else name.removesuffix("s")
        self.things[tag, name.replace("damage point", "stand")] += sign * int(count)

    def _set(self, tag, what, value):
        self._clear(tag, what)
        self.things[tag, what, value] = int(value is not None)

    def _clear(self, *start):
        for key in [key for key in self.things if key[: len(start)] == start]:
            del self.things[key]

    def mismatch(self, state, chance):
        pieces = zip(self.setup["pieces"], state["view"]["pieces"], strict=True)
        units = [
            (p, piece)
            for p, (profile, piece) in enumerate(pieces)
            if piece["place"] == "on table" and profile["type"] != "leader"
        ]
        p, piece = chance.choice(units)
        if piece["stands"] > 2 and chance.random() < 0.5:
            return {"piece": p, "stands": piece["stands"] - 1}, {(self.tags[p], "stand"): -1}
        on = "pinned" not in piece["status"]
        return {"piece": p, "status": {"pinned": on}}, {(self.tags[p], "pinned"): 1 if on else -1}


class Point(tuple):
    """Equal to within what a tape measure shows."""

    def __eq__(self, other):
        return isinstance(other, Point) and all(
            abs(a - b) < 0.14 for a, b in zip(self, other, strict=True)
        )

    def __hash__(self):
        return 0


class Bearing(int):
    """Equal to within a point of the compass."""

    def __eq__(self, other):
        return isinstance(other, Bearing) and abs((self - other + 180) % 360 - 180) <= 23

    def __hash__(self):
        return 0
