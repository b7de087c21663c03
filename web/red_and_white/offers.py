"""An order as the page offers it: as it is typed, or else with the reason why it is refused."""

from petrograd.envs.core.spec import Document
from petrograd.envs.core.wording import capitalized
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.analysis.sandbox import Order, Point, Sandbox
from petrograd.envs.red_and_white.rules.refusals import REASONS
from petrograd.envs.red_and_white.text.orders import describe
from petrograd.envs.red_and_white.text.position import moment
from petrograd.web.red_and_white.wording import json_point


def refusal_text(sandbox: Sandbox, why: int, unit: int, target: int = 0) -> str:
    (rule, template), names = REASONS[why], sandbox.piece_names
    fields = {
        "unit": names[unit],
        "target": names[target],
        "step": moment(sandbox.setup, sandbox.g),
    }
    return f"{capitalized(template).format(**fields)} (rule {rule})."


def offer_of(sandbox: Sandbox, order: Order, title: str, to: Point | None = None) -> Document:
    """`to` is where the order's arrow points, if it has one."""
    offer: Document = {"kind": k.ORDERS[order.kind], "title": title, "facts": []}
    if to:
        offer["path"] = [json_point(*sandbox.at(order.unit)), json_point(*to)]
    if why := sandbox.refusal(order):
        at_fault = int(sandbox.candidates[0]["unit"])
        return offer | {"refusal": refusal_text(sandbox, why, at_fault, order.target)}
    return offer | {"order": describe(sandbox.setup, sandbox.g, 0)}


def offer_on(sandbox: Sandbox, kind: int, unit: int, target: int, title: str) -> Document:
    """An order at another piece."""
    order = Order(kind=kind, unit=unit, target=target)
    return offer_of(sandbox, order, title, sandbox.at(target)) | {"target": target}
