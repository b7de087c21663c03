"""What each kind of terrain, status and special stand means, for a key to the table."""

from petrograd.envs.core.spec import Document
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.rules.terrain import SIGHT_IN_WOODS

_TERRAIN = {  # T3-T8
    "hill": "Blocks sight. From or to a hill, only other hills block.",
    "woods": "Rough, soft cover, blocks sight. "
    f'Sight from or to woods ends at {SIGHT_IN_WOODS:g}".',
    "buildings": "Rough, hard cover, blocks sight.",
    "trench": "Rough, hard cover.",
    "breastwork": "Rough, hard cover.",
    "wire": "Rough for foot and tanks, and closed to the rest. Tanks clear it.",
    "water": "Ships only.",
    "clear": "Open ground, laid over other terrain.",
    "road": "More dice for those who follow it. It bridges water.",
    "railway": "For trains.",
    "river": "Water, which ships can follow.",
    "lane": "The line that ships follow.",
}
_STATUSES = {
    "falling_back": ("Falling back", "No fire, charge or chosen move until it rallies."),
    "pinned": ("Pinned", "No move and no fire until it rallies."),
    "shaken": ("Shaken", "It must pass a morale test to fire in step 4, and then fires weakly."),
    "inactive": ("Inactive", "It failed to activate: it only fires in defence."),
    "immobile": ("Broken down", "It cannot move."),
    "spent": ("Bombarding", "Its guns are busy through its next phase."),
    "silenced": ("Silenced", "A gun failed to make contact, and fires only in self-defence."),
    "limbered": ("Limbered", "Its guns cannot fire."),
    "unlimbering": ("Unlimbering", "Its guns will be ready in its next phase."),
    "packed": ("Packed", "Its machine guns or mortars set up when it stays still for a phase."),
    "dismounted": ("Dismounted", "It fights and moves as infantry."),
    "fired": ("Fired", "It fired in step 2, so it does not move."),
    "moved": ("Moved", "It has moved in this phase."),
}

GLOSSARY: Document = {
    "terrain": {
        kind: {"about": about, "line": kind in k.ROUTES} for kind, about in _TERRAIN.items()
    },
    "statuses": {
        name: {"title": title, "about": about} for name, (title, about) in _STATUSES.items()
    },
    "stands": {name: name.upper() if name == "hmg" else name.capitalize() for name in k.SPECIALS},
}
