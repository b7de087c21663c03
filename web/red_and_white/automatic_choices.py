"""Choices that are made for a person without asking."""

from petrograd.envs.core.game import Game
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.analysis.odds import bombardment_odds
from petrograd.envs.red_and_white.analysis.pieces import gunners
from petrograd.envs.red_and_white.analysis.sandbox import Sandbox
from petrograd.envs.red_and_white.candidates.columns import Column
from petrograd.web.presenter import AutomaticChoice

_HOPELESS = 0.05
AUTOMATIC_CHOICES = (
    AutomaticChoice("barrage", f"Skip bombardments with under {_HOPELESS:.0%} to come down", True),
    AutomaticChoice("return-fire", "In steps 4 and 5, fire where most damage is likely", False),
    AutomaticChoice("special", "Take the first special stand on offer", False),
    AutomaticChoice("leaders", "Leave attached leaders with their units", False),
)


def automatic_order(game: Game, enabled: set[str]) -> str | None:
    g = game.state
    if g.question != k.NO_QUESTION:
        takes = g.question == k.SPECIAL_STAND and "special" in enabled
        return game.describe(0) if takes else None
    if g.step == k.BOMBARDMENT and "barrage" in enabled:
        odds = bombardment_odds(g, game.rules, gunners(Sandbox(game)))
        return "end step" if odds.chance < _HOPELESS else None
    if g.step >= k.DEFENSIVE_FIRE and "return-fire" in enabled:
        return game.describe(int(g.figures[: g.n_candidates, Column.DEALT].argmax()))
    if g.step == k.LEADERS and "leaders" in enabled and g.pieces[g.actor].carrier != k.NONE:
        return game.describe(0)
    return None
