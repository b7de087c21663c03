"""Choices that are made for a person without asking."""

from petrograd.envs.core.game import Game
from petrograd.envs.ww1.analysis.attacks import battles_ahead, bombardments, possible_attacks
from petrograd.envs.ww1.analysis.legality import why_not
from petrograd.envs.ww1.board import kinds_of
from petrograd.envs.ww1.constants import Act, Question
from petrograd.envs.ww1.text.executor import one_of_kind
from petrograd.web.presenter import AutomaticChoice

AUTOMATIC_CHOICES = (
    AutomaticChoice("casualties", "Lose the cheapest units on land", True),
    AutomaticChoice("ship_hits", "Take hits on the cheapest ships", True),
    AutomaticChoice("battle_order", "Fight battles in any order", True),
    AutomaticChoice("bombardment", "Bombard wherever possible", True),
    AutomaticChoice("penniless", "Skip buying when nothing can be bought", True),
    AutomaticChoice("submarines", "Keep submarines in the battle", False),
    AutomaticChoice("press_on", "Fight sea battles to the end", False),
    AutomaticChoice("naming", "Give armies and land to the default power", False),
)
_CHOICE_IDS = {
    Question.CASUALTIES: "casualties",
    Question.SHIP_HITS: "ship_hits",
    Question.NEXT_BATTLE: "battle_order",
    Question.SUBMERGE: "submarines",
    Question.PRESS_ON: "press_on",
    Question.MINOR_OWNER: "naming",
    Question.TAKER: "naming",
}


def automatic_order(game: Game, enabled: set[str]) -> str | None:
    """The default answer, where the player wants it or has nothing else to choose."""
    g = game.state
    if g.question == Question.ATTACKS:
        undecided = any(not g.declared[place] for place in possible_attacks(game)) and any(
            attack.is_optional for attack in battles_ahead(game)
        )
        aiming = "bombardment" not in enabled and any(bombardments(game))
        return None if undecided or aiming else "done"
    if g.question == Question.PURCHASE and "penniless" in enabled and not _can_afford(game):
        if not g.count[g.power].any() and not g.bought.any():
            return "end turn"
        return None if could_raid(game) else "done"
    return "done" if _CHOICE_IDS.get(Question(g.question)) in enabled else None


def could_raid(game: Game) -> bool:
    """Whether submarine warfare may be declared, and there are submarines to wage it."""
    has_submarines = game.state.count[game.state.power] @ game.rules.submerges
    return bool(has_submarines) and not why_not(game, Act.SUBMARINE_WARFARE)


def _can_afford(game: Game) -> bool:
    kinds = range(len(kinds_of(game.rules)))
    return any(not why_not(game, Act.BUY, units=one_of_kind(kind)) for kind in kinds)
