"""Red & White, as the server knows it."""

from petrograd.envs.core.game import Game
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.analysis.moves import melee_figures
from petrograd.envs.red_and_white.analysis.odds import volley
from petrograd.envs.red_and_white.analysis.rule_notes import rule_notes
from petrograd.envs.red_and_white.engine import turn_number
from petrograd.envs.red_and_white.rules.geometry import point_at
from petrograd.envs.red_and_white.rules.terrain import sees
from petrograd.envs.red_and_white.scenario.corrections import correct
from petrograd.web.presenter import Presenter
from petrograd.web.red_and_white import checklist, choices, quick_battle
from petrograd.web.red_and_white.automatic_choices import automatic_order
from petrograd.web.red_and_white.changes import gains, summary
from petrograd.web.red_and_white.editor import tools
from petrograd.web.red_and_white.ending import ending
from petrograd.web.red_and_white.first_game import GUIDE
from petrograd.web.red_and_white.lobby import LOBBY
from petrograd.web.red_and_white.marks import hint_marks, marks
from petrograd.web.red_and_white.steps import prompt
from petrograd.web.red_and_white.throw_labels import label_throw
from petrograd.web.red_and_white.view import setup_view, view
from petrograd.web.teaching import Coaching


def _preload(game: Game) -> None:
    g, r = game.state, game.rules
    enemy = int(r.units_from[k.WHITE])
    choices.piece(game, {"piece": 0})
    choices.piece(game, {"piece": int(g.actor)})
    sees(r, 0.0, 0.0, 1.0, 1.0)
    point_at(r.routes[0], 0.0)
    volley(g, r, 0, enemy, k.SMALL_ARMS, False)
    melee_figures(g, r, 0, enemy, 0.0, 0.0)


_COACHING = Coaching(
    closing_order="end step",
    step_title=lambda game: k.STEPS[game.state.step].capitalize(),
    is_pass=lambda game, action: game.state.candidates[action].kind in (k.HOLD, k.END_STEP),
    is_answer=lambda game: bool(game.state.question != k.NO_QUESTION),
    is_moving=lambda game: bool(game.state.step == k.MOVEMENT),
    gains=gains,
)

PRESENTER = Presenter(
    lobby=LOBBY,
    prompt=prompt,
    setup_view=setup_view,
    view=view,
    marks=marks,
    hint_marks=hint_marks,
    rule_notes=rule_notes,
    label_throw=label_throw,
    automatic_order=automatic_order,
    queries={
        "piece": choices.piece,
        "aim": choices.aim,
        "bombard": choices.bombard,
        "layout": checklist.layout,
    },
    tools={
        "vocabulary": tools.vocabulary,
        "draft": tools.draft,
        "check": tools.check,
        "toml": tools.as_toml,
        "collection": quick_battle.collection,
        "quick-battle": quick_battle.scenario,
    },
    preload=_preload,
    ending=ending,
    summary=summary,
    coaching=_COACHING,
    guide=GUIDE,
    rules_page="red-and-white/rules.md",
    facts=checklist.facts,
    tasks=checklist.tasks,
    correct=correct,
    moment=lambda game: [turn_number(game.state), int(game.state.step)],
    actor=lambda game: int(game.state.actor),
)
