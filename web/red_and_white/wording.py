"""Numbers in the page's words."""

import math

_COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west",
            "north-west")  # fmt: skip


def inches(distance: float) -> str:
    return f'{round(distance, 1):g}"'


def percent(chance: float) -> str:
    """A chance that is neither none nor certain never reads as either."""
    if 1e-9 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-9 else f"{chance:.0%}"


def bearing(dx: float, dy: float) -> float:
    """Degrees clockwise from north."""
    return math.degrees(math.atan2(dx, dy)) % 360


def compass(dx: float, dy: float) -> str:
    return _COMPASS[round(bearing(dx, dy) / 45) % 8]


def in_words(name: str) -> str:
    """One of the engine's names, with its initials and proper nouns in capitals."""
    capitals = {"hmg": "HMG", "mg": "MG", "cheka": "Cheka"}
    return " ".join(capitals.get(word, word) for word in name.replace("_", " ").split())


def json_point(x: float, y: float) -> list[float]:
    """A point, for JSON."""
    return [round(float(x), 2), round(float(y), 2)]
