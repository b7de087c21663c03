"""Why a battle ended as it did."""

from petrograd.envs.core.game import Game
from petrograd.envs.core.wording import capitalized, join_words
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.rules.victory import loss_percent, points
from petrograd.envs.red_and_white.scenario.piece_names import PieceNames
from petrograd.envs.red_and_white.text.position import counted


def ending(game: Game, viewer: str | None) -> str:
    g, r = game.state, game.rules
    names = ["you" if side == viewer else side.title() for side in k.SIDES]
    if g.ending == k.BY_POINTS:
        first = k.SIDES.index(viewer or game.winner or k.SIDES[0])
        scores = " ".join(
            _score(game, side, capitalized(names[side])) for side in (first, 1 - first)
        )
        return f"Turn {r.turns} was the last, so points decide (rule W3). {scores}"
    winner, loser = int(g.winner), 1 - int(g.winner)
    if g.ending == k.BY_ARMY_MORALE:
        whose = "Your" if names[loser] == "you" else f"The {names[loser]}"
        losses = loss_percent(g, r, loser)
        return f"{whose} army failed its morale test at {losses}% losses, and broke (rule Y3)."
    if g.ending == k.BY_CAPTURE:
        prize = _piece(game, "prize", loser, k.ELIMINATED)
        return (
            f"{capitalized(names[winner])} captured {prize} in melee, which wins here (rule H11)."
        )
    escaped = _piece(game, "wins_by_exit", winner, k.EXITED)
    return f"{capitalized(names[winner])} brought {escaped} off the table, which wins here."


def _score(game: Game, side: int, name: str) -> str:
    objectives = enumerate(game.setup.document.get("objectives", ()))
    held = [objective for n, objective in objectives if game.state.holders[n] == side]
    scored = counted(points(game.state, game.rules, side), "point")
    return f"{name} scored {scored}, holding {join_words(held or ['no objective'])}."


def _piece(game: Game, role: str, side: int, place: int) -> str:
    profiles, pieces = game.rules.profiles, game.state.pieces
    fits = profiles[role] & (profiles["side"] == side) & (pieces["place"] == place)
    return PieceNames(game.setup.document)[int(fits.argmax())]
