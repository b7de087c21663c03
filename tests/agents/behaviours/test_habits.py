"""The habits and purchases that the probe tries."""

import pytest

from petrograd.agents.behaviours import steer, watch
from petrograd.agents.behaviours.interface import behaviours_of
from tests.agents.behaviours.test_behaviours import pairing


@pytest.mark.parametrize(("game", "scenario"), [("1914", None), ("red-and-white", "tulgas")])
def test_all_that_the_probe_may_say_can_be_read(game, scenario):
    played = pairing(game, cap=40, scenario=scenario)
    stats, behaviours = watch(played, range(1, 9))[1], behaviours_of(played.registry.spec)
    (setup,) = played.setups.values()
    purchases = behaviours.purchases(setup, stats) if game == "1914" else ()
    texts = [
        habit.forbidden for side in range(2) for habit in behaviours.habits(setup, stats, side)
    ]
    texts += [text for kind in purchases for use in kind.uses.values() for text in use if text]
    assert len(steer(played, texts).behaviours) == len(texts) > 6
