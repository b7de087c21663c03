"""The guided first game of Red & White: activation, fire, the charge and morale."""

from pathlib import Path

from petrograd.envs.core.game import Game
from petrograd.envs.core.io.documents import read_document
from petrograd.envs.core.log import LogLine
from petrograd.envs.red_and_white import constants as k
from petrograd.web.teaching import FirstGame, Guide, Lesson

FIRST_GAME = FirstGame(
    "Lead three White units for five turns, and learn activation, fire, the charge and morale.",
    read_document(Path(__file__).with_suffix(".toml")),
    ("white",),
)
_LESSONS = {
    k.LEADERS: Lesson(
        "Activation",
        "Your phase begins. Each unit rolls a d10, and one that fails neither moves nor fires. A "
        "unit far from a leader rolls worse. Move the Colonel if you like, then roll to activate.",
    ),
    k.FIRE: Lesson(
        "Fire, or move",
        "A unit that fires now cannot move. Fire with your infantry, whose losses shake the enemy "
        "before a charge. Hold the Cossacks, so that they can ride.",
    ),
    k.MOVEMENT: Lesson(
        "The charge",
        "Pick the Cossacks and charge an enemy, best one that is shaken or has lost stands. The "
        "dice say whether they get there. Walk other units towards the Farm.",
    ),
    k.DEFENSIVE_FIRE: Lesson(
        "Defensive fire",
        "This is Red's phase, and Red has moved. You may fire now, and it costs you nothing in "
        "your own phase. Choose a target, or press Fire all.",
    ),
    k.ATTACKING_FIRE: Lesson(
        "Attacking fire",
        "Elite infantry fires as it charges home. In the melee each side then rolls a die, and "
        "the loser loses the difference in stands.",
    ),
}
_MORALE = Lesson(
    "Morale",
    "A unit that loses two stands to one step's fire tests its morale, and falls back if it "
    "fails. So fire together at one enemy. An army that has lost half its units may break.",
)
_OBJECTIVE = Lesson(
    "Take the Farm",
    "End a phase with a unit inside its ring and no enemy there. A charge is the quick way to "
    "clear it, since a beaten defender must fall back.",
)
_QUESTION = Lesson("A choice", "The dice have raised a question, which the panel explains.")


def _lesson(game: Game) -> Lesson:
    g = game.state
    if g.question != k.NO_QUESTION:
        return _QUESTION
    if g.step == k.FIRE and game.round > 1:
        return _MORALE
    if g.step == k.MOVEMENT and game.round > 2:
        return _OBJECTIVE
    return _LESSONS.get(int(g.step), _QUESTION)


def _tasks(game: Game, log: list[LogLine]) -> dict[str, bool]:
    own = {line.kind for line in log if line.who in game.setup.document["white"]}
    return {
        "Roll to activate": "activation" in own,
        "Fire": "fires" in own,
        "Charge": bool(own & {"contact", "falls_short"}),
        "See a morale test": any(line.kind == "morale" for line in log),
        "Take the Farm": bool(game.state.holders[0] == k.WHITE),
    }


GUIDE = Guide(_lesson, _tasks)
