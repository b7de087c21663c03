"""Learning what is legal by trying it on a copy."""

from collections.abc import Sequence
from typing import Any

from petrograd.envs.core.errors import IllegalOrder
from petrograd.envs.core.game import Game
from petrograd.envs.core.wording import capitalized
from petrograd.envs.ww1.constants import Act
from petrograd.envs.ww1.text.executor import OrderExecutor
from petrograd.envs.ww1.text.refusals import refused


def tried(game: Game, orders: Sequence[str]) -> Game | IllegalOrder:
    """The game after these orders, or else why not."""
    preview = game.copy()
    try:
        for order in orders:
            preview.spec.order(preview.setup, preview.state, order, False)
    except IllegalOrder as refusal:
        return refusal
    return preview


def in_plain_words(refusal: IllegalOrder) -> str:
    """Without the typed order that it quotes, which the player never wrote."""
    return capitalized(str(IllegalOrder(refusal.reason, refusal.rule)))


def why_not(game: Game, act: Act, **details: Any) -> str | None:
    """The same for one plain act, at a fraction of the cost."""
    g, refusal = game.state, OrderExecutor(game.setup, game.state).refusal(act, **details)
    return in_plain_words(refused(g, game.rules, refusal, g.scratch.order)) if refusal else None
