"""What the table draws for a step, and for a hint."""

from petrograd.envs.core.game import Game
from petrograd.envs.core.journal import Event
from petrograd.envs.core.spec import Document
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white import events as e
from petrograd.envs.red_and_white.rules.bombardment import COMES_DOWN_ON
from petrograd.web.red_and_white.wording import json_point


def marks(before: Game, events: list[Event]) -> list[Document]:
    """Trails, shots and losses, for the board to draw."""
    at = [json_point(x, y) for x, y in before.state.pieces[["x", "y"]].tolist()]
    found: list[Document] = []
    for kind, who, where, what, amount, _ in events:
        if kind == e.MOVED:
            start, at[who] = at[who], [where / 100, what / 100]
            manner = {k.CHARGING: "charge", k.FALLING_BACK: "retreat"}.get(amount, "move")
            found.append({"kind": manner, "piece": who, "from": start, "at": at[who]})
        elif kind in (e.FIRES, e.MELEE):
            name = "melee" if kind == e.MELEE else "shell" if what else "shot"
            found.append({"kind": name, "piece": who, "from": at[who], "at": at[where]})
        elif kind in (e.LOSES, e.ELIMINATED):
            lost = amount if kind == e.LOSES else None
            found.append({"kind": "loss", "piece": who, "at": at[who], "stands": lost})
        elif kind == e.BOMBARDS and amount < COMES_DOWN_ON:
            found.append({"kind": "dud", "at": [where / 100, what / 100]})
    return found


def hint_marks(game: Game, action: int) -> Document | None:
    """The piece that a candidate orders, and what it points at."""
    order = game.state.candidates[action]
    if order.kind in (k.CHARGE, k.BOARD, k.ATTACH, k.SHOOT, k.SHELL):
        target = game.state.pieces[order.target]
        return {"piece": int(order.unit), "at": json_point(target.x, target.y)}
    if order.kind in (k.MOVE, k.FOLLOW, k.PUSH, k.EXIT, k.LAND, k.BOMBARD):
        return {"piece": int(order.unit), "at": json_point(order.x, order.y)}
    return None if order.kind == k.END_STEP else {"piece": int(order.unit)}
