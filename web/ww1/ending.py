"""Why a game of 1914 ended as it did."""

from petrograd.envs.core.game import Game
from petrograd.envs.core.wording import capitalized, join_words
from petrograd.envs.ww1.analysis.territories import goals
from petrograd.envs.ww1.board import PLACES, SIDE_TITLES, SIDES
from petrograd.envs.ww1.constants import CENTRAL
from petrograd.envs.ww1.rules.victory import goals_held, is_victory, side_income
from petrograd.web.ww1.revolution import progress


def ending(game: Game, viewer: str | None) -> str:
    g, r = game.state, game.rules
    names = ["you" if SIDES[n] == viewer else f"the {SIDE_TITLES[n]}" for n in range(2)]
    if game.winner is None:
        return f"Round {game.round} was the last, and neither side reached its war aims (rule W6)."
    side = int(g.winner)
    winners = capitalized(names[side])
    if r.revolution_wins and g.armistice:
        return f"{winners} brought on the revolution, and Russia left the war (rule H21)."
    if is_victory(r, side, *goals_held(g, r, side)):
        held = join_words([PLACES[goal] for goal, is_held in goals(g, r, side).items() if is_held])
        return f"{winners} still held {held} when {names[1 - side]} had moved (rule W4)."
    if (income := side_income(g, side)) >= r.income_needed[side]:
        needed = r.income_needed[side]
        return f"{winners} held land worth {income} IPCs, where {needed} wins (rule H28)."
    lasted = f"{winners} held out to the end of round {game.round} (rule H21)."
    if side == CENTRAL or not r.revolution_wins:
        return lasted
    return (
        f"{capitalized(names[CENTRAL])} needed the revolution, but {_no_revolution(game)}. {lasted}"
    )


def _no_revolution(game: Game) -> str:
    found = progress(game)
    capital, neighbours, others = found["capital"], found["neighbours"], found["others"]
    if found["state"] == "declined":
        return "declined the armistice"
    if not found["capital_stands"]:
        return f"taking {capital} prevented it (rule R4)"
    if neighbours["count"] < neighbours["needed"]:
        held = f"{neighbours['count'] or 'none'} of the {neighbours['needed']}"
        return f"held {held} neighbours of {capital} that it takes (rule R2)"
    if others["count"] < others["needed"]:
        return "had entered too little of the rest of Russia (rule R3)"
    return "its conditions did not hold as a Russian turn ended (rule R1)"
