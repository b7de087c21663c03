"""Every key and word that a save can hold, whether or not the committed ones happen to."""

from petrograd.envs.core.io.scenarios import load_setup
from petrograd.envs.core.io.state_codec import ByName, Choice, Fields, Listed
from petrograd.envs.red_and_white.scenario import saves as red_and_white
from petrograd.envs.registry import game_spec
from petrograd.envs.ww1.scenario import saves as ww1


def words():
    setup = load_setup(game_spec("red-and-white"), "tulgas")
    pieces = {
        *setup.document["red"],
        *setup.document["white"],
        *setup.document.get("objectives", ()),
    }
    return {
        "1914": sorted(_words(ww1._layout_of(load_setup(game_spec("1914")).rules[0]))),
        "red-and-white": sorted(_words(red_and_white._layout(setup)) - pieces),
    }


def _words(stored):
    match stored:
        case Fields():
            return set(stored._fields).union(*map(_words, stored._fields.values()))
        case ByName():
            return set(stored._rows) | _words(stored._row)
        case Listed():
            return _words(stored.row)
        case Choice():
            return set(stored._codes)
    return set()
