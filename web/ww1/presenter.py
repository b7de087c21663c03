"""1914, as the server knows it."""

from petrograd.envs.core.game import Game
from petrograd.envs.ww1.analysis.rule_notes import rule_notes
from petrograd.envs.ww1.board import POWERS
from petrograd.envs.ww1.engine import turn_number
from petrograd.envs.ww1.scenario.corrections import correct
from petrograd.envs.ww1.text.descriptions import awaited
from petrograd.web.presenter import Presenter
from petrograd.web.ww1 import checklist, choices
from petrograd.web.ww1.automatic_choices import automatic_order
from petrograd.web.ww1.changes import summary
from petrograd.web.ww1.coaching import COACHING
from petrograd.web.ww1.ending import ending
from petrograd.web.ww1.first_game import GUIDE
from petrograd.web.ww1.lobby import LOBBY
from petrograd.web.ww1.marks import hint_marks, marks
from petrograd.web.ww1.moves import destinations
from petrograd.web.ww1.revolution import armistice
from petrograd.web.ww1.throw_labels import label_throw
from petrograd.web.ww1.view import setup_view, view


def _preload(game: Game) -> None:
    armistice(game, {})
    game.order("done")
    destinations(game, {"place": "Budapest"})


PRESENTER = Presenter(
    lobby=LOBBY,
    seat=lambda game: POWERS[game.state.decider],
    prompt=lambda game: f"Round {game.round}: {awaited(game.state)}",
    setup_view=setup_view,
    view=view,
    marks=marks,
    hint_marks=hint_marks,
    rule_notes=rule_notes,
    label_throw=label_throw,
    automatic_order=automatic_order,
    queries={
        "choices": choices.choices,
        "bids": choices.bids,
        "battles": choices.battles,
        "destinations": destinations,
        "armistice": armistice,
    },
    preload=_preload,
    ending=ending,
    summary=summary,
    coaching=COACHING,
    guide=GUIDE,
    rules_page="1914/rules.md",
    facts=checklist.facts,
    tasks=checklist.tasks,
    correct=correct,
    moment=lambda game: [turn_number(game.state), int(game.state.step)],
)
