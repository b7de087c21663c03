"""The editor writes a scenario back into the file that it opened, whatever the layout."""

import copy
import random
import re
import tomllib

import pytest

from petrograd.envs.core.io.syntax import parse
from petrograd.web.red_and_white.editor import tools
from tests.envs.red_and_white.scenario.test_spellings import TYPED

# A comment that names a thing in brackets belongs to it.
INLINE = """# A battle
game = 'red-and-white'
turns   = 10  # till dusk

terrain = [  # west to east
  # above (woods)
  { kind = "woods", area = [1, 1, 5, 5.50] },  # beside (woods)
  # { kind = "hill", area = [9, 9, 12, 12] },
  { kind = "road", line = [
      [0, 12],  # the ford (road)
      [48, 12],
  ] },
  {kind="hill",area=[9,9,12,12]}  # beside (hill)
  # more to come
]

[red]  # the defenders
# above (cavalry)
Horse  = { type = "cavalry", at = [30, 20], errand.at = [1, 1], errand.points = 2 }  # (cavalry)
"No. 2" = {type="tank", at=[34, 20]}  # beside (tank)

# The attackers
[white]
Cart = { type = "wagon", at = [10, 20] }  # beside (wagon)
Foot = { type = "infantry", aboard = "W1" }
# The end"""
HEADED = """game = "red-and-white"

# above (woods)
[[terrain]]
kind = "woods"  # beside (woods)
area = [1, 1, 5, 5.50]

# above (hill)
[[terrain]]
kind = "hill"
area = [9, 9, 12, 12]

# above (cavalry)
[red.Horse]
type = "cavalry"
at = [30, 20]  # beside (cavalry)
  [red.Horse.errand]  # its errand (cavalry)
  at = [1, 1]
  points = 2

[white.Cart]  # beside (wagon)
type = "wagon"
at = [10, 20]

# above (tank)
[red."No. 2"]
type = "tank"
at = [34, 20]

[exit]  # the only one
at = [0, 10]
"""
MIXED = """game = "red-and-white"
home.red = "north"  # ours
red.Horse.type = "cavalry"  # beside (cavalry)
home.white = "south"
objectives = { Mill = { at = [3, 3] }, Ford.at = [5, 5] }
red.Horse.at = [30, 20]
red."No. 2" = { type = "tank", at = [34, 20] }  # beside (tank)

[white]
# above (wagon)
Cart.type = "wagon"
Cart.at = [10, 20]  # beside (wagon)
Lorry = { type = "truck", at = [14, 20] }

# above (infantry)
[white.Foot]
type = "infantry"
aboard = "W1"
"""
SLIPS = """game = \u201cred-and-white\u201d  // ours
[red]
Old Guard = { type = tank, at = [1, 1], }
[white]
"""
LAYOUTS = {"inline": INLINE, "headed": HEADED, "mixed": MIXED, "typed": TYPED, "slips": SLIPS}
NEW = {
    "terrain": {"kind": "wire", "area": [2, 2, 4, 4]},
    "objectives": {"at": [7, 7]},
    "exits": {"at": [0, 5]},
    "red": {"type": "mortar", "at": [2, 2]},
    "white": {"type": "mortar", "at": [4, 4]},
}


class Draft:
    """Edits as the page makes them. Each thing is [its name, what it was, its keys]."""

    def __init__(self, source):
        self.source, self.frame = source, tools.draft({"scenario": parse(source)})
        self.things = {}
        for section in NEW:
            found = copy.deepcopy(self.frame[section])
            pairs = found.items() if isinstance(found, dict) else enumerate(found)
            self.things[section] = [[key, key, thing] for key, thing in pairs]

    def scenario(self):
        return self.frame | {
            section: [thing for _, _, thing in things]
            if isinstance(self.frame[section], list)
            else {name: thing for name, _, thing in things}
            for section, things in self.things.items()
        }

    def text(self):
        was = {section: [old for _, old, _ in things] for section, things in self.things.items()}
        return tools.as_toml({"scenario": self.scenario(), "toml": self.source, "was": was})

    def edit(self, chance, n):
        things = self.things[section := chance.choice(list(NEW))]
        way = chance.choice(
            ["add", "frame", *["remove", "rename", "shuffle", "move", "set"] * bool(things)]
        )
        entry = chance.choice(things or [None])
        if way == "add":
            things.append([f"Новый {n}", None, dict(NEW[section])])
        elif way == "frame":
            home = {"red": "east", "white": "north"}
            self.frame |= chance.choice([{"turns": n + 1}, {"about": 'a\n"#b'}, {"home": home}])
        elif way == "remove":
            things.remove(entry)
        elif way == "rename":
            entry[0] = f"Name{n}"
        elif way == "shuffle":
            chance.shuffle(things)
        elif way == "move":
            entry[2] |= {
                key: value
                for key, value in NEW[section].items()
                if key in ("at", "area") and key in entry[2]
            }
            entry[2].get("line", []).insert(1, [n, 3])
        elif section in ("red", "white"):
            errand = {"at": [2, 2], "points": 3}
            entry[2] |= chance.choice([{"attached": ["hmg"]}, {"errand": errand}, {"allied": True}])
            entry[2].pop(chance.choice(["facing", "attached", "aboard"]), None)


def comments(text):
    return re.findall(r"(?m)(?:^| )(?:#|//)( .*)", text)


@pytest.mark.parametrize("source", [INLINE, HEADED, MIXED, INLINE.replace("\n", "\r\n")])
def test_an_unchanged_file_comes_back_as_it_was_but_for_a_tag(source):
    assert Draft(source).text().rstrip() == source.replace('"W1"', '"Cart"').rstrip()


def test_an_edit_changes_only_its_own_text():
    draft = Draft(INLINE)
    draft.frame["turns"] = 8
    draft.things["terrain"][0][2]["area"][0] = 2
    draft.things["terrain"][1][2]["line"].append([48, 30])
    draft.things["red"][0][0] = "Red Horse"
    draft.things["white"][0][2]["allied"] = True
    expected = INLINE + "\n"
    for old, new in [
        ("10  #", "8  #"), ("[1, 1, 5,", "[2, 1, 5,"), ("Horse  =", '"Red Horse" ='),
        ("[48, 12],\n  ]", "[48, 12],\n      [48, 30],\n  ]"), ('"W1"', '"Cart"'),
        ("[10, 20] }", "[10, 20], allied = true }"),
    ]:  # fmt: skip
        expected = expected.replace(old, new)
    assert draft.text() == expected


def test_a_comment_above_a_deleted_thing_stays_and_one_beside_it_goes():
    draft = Draft(INLINE)
    del draft.things["terrain"][0], draft.things["red"][0]
    lost = set(comments(INLINE)) - set(comments(draft.text()))
    assert lost == {" beside (woods)", " (cavalry)"}


def test_comments_move_with_their_thing():
    draft = Draft(HEADED)
    draft.things["terrain"].reverse()
    draft.things["red"].reverse()
    draft.things["red"][1][0] = "Scouts"
    text = draft.text()
    for kind in ("woods", "hill"):
        assert f'# above ({kind})\n[[terrain]]\nkind = "{kind}"' in text
    assert "# above (cavalry)\n[red.Scouts]" in text and "  [red.Scouts.errand]  # its" in text


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_edits_give_the_draft_and_keep_the_comments_of_what_is_left(layout):
    for seed in range(60):
        chance, draft = random.Random(seed), Draft(LAYOUTS[layout])
        for n in range(1 + seed % 12):
            draft.edit(chance, n)
        text, wanted = draft.text(), tools.draft({"scenario": draft.scenario()})
        found = tools.draft({"scenario": tomllib.loads(text)})
        assert found == wanted and all([*found[key]] == [*wanted[key]] for key in NEW), seed
        things = [thing for each in draft.things.values() for _, _, thing in each]
        left = {thing.get("type", thing.get("kind")) for thing in things}
        for comment in comments(LAYOUTS[layout]):
            owner = re.search(r"\((\w+)\)", comment)
            assert comment in comments(text) or (owner and owner[1] not in left), seed
