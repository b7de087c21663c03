"""Whose dice fell, and for what."""

from petrograd.envs.core.game import Game
from petrograd.envs.core.journal import Event
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white import events as e
from petrograd.envs.red_and_white.scenario.piece_names import PieceNames
from petrograd.web.presenter import ThrowLabel

_TESTS = ("rally", "morale to fire", "morale after losses", "morale under bombardment",
          "morale to withdraw")  # fmt: skip


def label_throw(game: Game, event: Event) -> ThrowLabel:
    kind, who, where, what, amount, _ = event
    if kind == e.BOMBARDS:
        return ThrowLabel(k.SIDES[who], f"{k.SIDES[who].title()}'s bombardment")
    if kind == e.ARMY_MORALE:
        return ThrowLabel(
            k.SIDES[who], f"{k.SIDES[who].title()}'s army morale", what, "tests passed"
        )
    piece_names = PieceNames(game.setup.document)
    side, name = k.SIDES[game.rules.profiles[who].side], piece_names[who]
    match kind:
        case e.ACTIVATION:
            return ThrowLabel(side, f"{name}: activation", what, "activations")
        case e.MORALE:
            return ThrowLabel(side, f"{name}: {_TESTS[where]}", what, "tests passed")
        case e.REPAIR:
            return ThrowLabel(side, f"{name}: repair", what, "repairs")
        case e.CONTACT_ROLL:
            return ThrowLabel(side, f"{name}: contact with the observer", what, "contacts")
        case e.FIRES:
            return ThrowLabel(side, f"{name}: fire at {piece_names[where]}", amount, "hits")
        case e.SAVES:
            return ThrowLabel(side, f"{name}: saves", amount, "saves")
        case e.SPECIAL_ROLL:
            return ThrowLabel(
                side, f"{name}: special stands of {piece_names[where]}", amount, "tens"
            )
        case e.MOVE_ROLL:
            return ThrowLabel(side, f"{name}: distance")
        case e.MELEE:
            return ThrowLabel(None, f"Melee: a die for {name}, then one for {piece_names[where]}")
    return ThrowLabel(None, "This turn's arrivals")
