"""The routes. They serve our own page, and may change with it.

A move that the rules refuse is an ordinary answer, `{"refusal": why}`. A request that is wrong
gets a status of 400 or more, and `{"error": why}`. What must wait for the compiler gets
`{"compiling": true}`, and is asked for again.
"""

import json
from collections.abc import Callable, Mapping
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, Depends, Request
from fastapi.responses import JSONResponse, Response

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.game import Game
from petrograd.envs.core.io.recording import FORMAT
from petrograd.envs.core.io.saves import is_save
from petrograd.envs.core.jit.background import StillCompiling
from petrograd.envs.core.names import unknown_name
from petrograd.web import schema
from petrograd.web.coach import plan
from petrograd.web.coach.chances import chances_by_turn
from petrograd.web.coach.review import review
from petrograd.web.coach.warning import warning
from petrograd.web.play.luck import luck
from petrograd.web.play.session import Session
from petrograd.web.rules_page import rules_html
from petrograd.web.server import precompile, views
from petrograd.web.server.transactions import advance, change_once
from petrograd.web.store import scenario_store, uploads
from petrograd.web.store.game_store import GameStore, OpenGame

router = APIRouter(prefix="/api")
Value = TypeVar("Value")


class AsciiJson(JSONResponse):
    def render(self, content: Any) -> bytes:
        # ASCII, since a user's text may hold what UTF-8 cannot encode.
        return json.dumps(content, separators=(",", ":"), default=str).encode()


async def _store(request: Request) -> GameStore:
    store: GameStore = request.app.state.store
    return store


Store = Annotated[GameStore, Depends(_store)]


def _game(store: Store, key: str) -> OpenGame:
    return store[key]


async def _bytes(request: Request) -> bytes:
    return await request.body()


GameInPath = Annotated[OpenGame, Depends(_game)]
Upload = Annotated[bytes, Depends(_bytes)]


def _named(what: str, name: str, table: Mapping[str, Value]) -> Value:
    if name not in table:
        raise InputError(unknown_name(what, name[:80], table))
    return table[name]


def _or_refusal(work: Callable[[], Any]) -> AsciiJson:
    try:
        return AsciiJson({"result": work()})
    except InputError as error:
        return AsciiJson({"refusal": str(error)})
    except StillCompiling:
        return AsciiJson({"compiling": True})


def _change(
    store: GameStore, game: OpenGame, form: schema.Change, change: Callable[[Session], None]
) -> AsciiJson:
    return AsciiJson(change_once(store, game, form.revision, change))


@router.get("/catalogue")
def catalogue(store: Store) -> AsciiJson:
    return AsciiJson([entry.info for entry in store.catalogue.all()])


@router.post("/catalogue/{name}/preload")
def preload(store: Store, name: str) -> AsciiJson:
    precompile.preload(store.catalogue.use(name))
    return AsciiJson({})


@router.post("/catalogue/{name}/tools/{tool}")
def use_tool(store: Store, name: str, tool: str, form: schema.Query) -> AsciiJson:
    work = _named("tool", tool, store.catalogue[name].presenter.tools)
    return _or_refusal(lambda: work(form.arguments))


@router.get("/catalogue/{name}/rules")
def rules(store: Store, name: str) -> AsciiJson:
    return _or_refusal(lambda: rules_html(store.catalogue[name].presenter.rules_page))


@router.get("/catalogue/{name}/scenarios")
def scenarios(store: Store, name: str) -> AsciiJson:
    return AsciiJson(scenario_store.saved(store.scenario_folder, store.catalogue[name]))


@router.post("/catalogue/{name}/scenarios")
def save_scenario(store: Store, name: str, form: schema.SavedScenario) -> AsciiJson:
    entry = store.catalogue[name]
    return _or_refusal(
        lambda: {"taken": not scenario_store.save(store.scenario_folder, entry, form)}
    )


@router.post("/catalogue/{name}/scenarios/rename")
def rename_scenario(store: Store, name: str, form: schema.ScenarioRename) -> AsciiJson:
    entry = store.catalogue[name]
    return _or_refusal(
        lambda: scenario_store.rename(store.scenario_folder, entry, form.name, form.to)
    )


@router.post("/catalogue/{name}/scenarios/delete")
def delete_scenario(store: Store, name: str, form: schema.ScenarioName) -> AsciiJson:
    entry = store.catalogue[name]
    return _or_refusal(lambda: scenario_store.delete(store.scenario_folder, entry, form.name))


@router.post("/files")
def read_file(data: Upload) -> AsciiJson:
    return _or_refusal(lambda: uploads.read(data))


@router.post("/files/{key}")
def load_file(store: Store, key: str, data: Upload) -> AsciiJson:
    """A game or a save is taken in under this id. A scenario comes back, to be set up."""

    def load() -> dict[str, Any]:
        document = uploads.read(data)
        if document.get("format") == FORMAT or is_save(document):
            return {"id": store.load(key, document).id}
        entry = store.catalogue.of_scenario(document)
        spec, setup = entry.spec, entry.setup(document, {})
        return {"game": spec.name, "scenario": setup.document, "cautions": spec.cautions(setup)}

    return _or_refusal(load)


@router.get("/games")
def games(store: Store) -> AsciiJson:
    return AsciiJson(store.summaries())


@router.post("/games")
def begin(store: Store, form: schema.NewGame) -> AsciiJson:
    def start() -> str:
        entry = store.catalogue.use(form.game)
        entry.check_agents(form.settings)
        game = Game.start(entry.spec, entry.setup(form.scenario, form.options), form.seed)
        return store.begin(form.id, game, form.name, form.settings, form.seed).id

    return _or_refusal(start)


@router.get("/games/{key}")
def show(game: GameInPath) -> AsciiJson:
    return AsciiJson(views.full_state(game))


@router.delete("/games/{key}")
def delete(store: Store, key: str) -> AsciiJson:
    store.delete(key)
    return AsciiJson({})


@router.get("/games/{key}/file")
def download(game: GameInPath) -> Response:
    with game.session.lock:
        return Response(game.session.file_without_secrets(), media_type="application/json")


@router.get("/games/{key}/positions/{at}")
def earlier_position(game: GameInPath, at: int) -> AsciiJson:
    session = game.session
    with session.lock:
        return _or_refusal(lambda: views.position(session, session.recording.position(at), at))


@router.post("/games/{key}/queries/{name}")
def query(game: GameInPath, name: str, form: schema.Query) -> AsciiJson:
    work = _named("query", name, game.session.presenter.queries)
    position = game.session.on_screen() if form.at is None else game.session.copy(form.at)
    return _or_refusal(lambda: work(position, form.arguments))


@router.post("/games/{key}/hint")
def hint(game: GameInPath) -> AsciiJson:
    return _or_refusal(lambda: plan.hint(game.session))


@router.post("/games/{key}/warning")
def warn(game: GameInPath, form: schema.Orders) -> AsciiJson:
    return _or_refusal(lambda: warning(game.session, form.orders))


@router.get("/games/{key}/review")
def review_game(game: GameInPath) -> AsciiJson:
    return _or_refusal(lambda: review(game.session))


@router.get("/games/{key}/summary/{since}/{until}")
def summary(game: GameInPath, since: int, until: int) -> AsciiJson:
    return _or_refusal(lambda: views.summary(game.session, since, until))


@router.get("/games/{key}/chances")
def chances(game: GameInPath) -> AsciiJson:
    return _or_refusal(lambda: chances_by_turn(game.session))


@router.get("/games/{key}/luck")
def dice_luck(game: GameInPath) -> AsciiJson:
    return AsciiJson(luck(list(game.session.steps), game.session.entry.spec.sides))


@router.post("/games/{key}/branch")
def branch(store: Store, game: GameInPath, form: schema.Branch) -> AsciiJson:
    with game.session.lock:
        return _or_refusal(lambda: store.branch(game.session, form).id)


@router.post("/games/{key}/ticks")
def tick(store: Store, game: GameInPath, form: schema.Ticks) -> AsciiJson:
    with game.session.lock:
        game.session.checklist.tick(form.items, form.done)
        store.save(game)
    return AsciiJson({})


@router.post("/games/{key}/order")
def order(store: Store, game: GameInPath, form: schema.Orders) -> AsciiJson:
    return _change(store, game, form, lambda session: session.order(form.orders))


@router.post("/games/{key}/step")
def step(store: Store, game: GameInPath, form: schema.Action) -> AsciiJson:
    return _change(store, game, form, lambda session: session.step(form.action))


@router.post("/games/{key}/advance")
def advance_computer(store: Store, game: GameInPath, form: schema.Advance) -> AsciiJson:
    return AsciiJson(advance(store, game, form.revision, form.hurry))


@router.post("/games/{key}/undo")
def undo(store: Store, game: GameInPath, form: schema.Change) -> AsciiJson:
    return _change(store, game, form, Session.undo)


@router.post("/games/{key}/dice")
def enter(store: Store, game: GameInPath, form: schema.DiceEntry) -> AsciiJson:
    return _change(store, game, form, lambda session: session.enter(form.dice, form.score))


@router.post("/games/{key}/overrule")
def overrule(store: Store, game: GameInPath, form: schema.Overrule) -> AsciiJson:
    throw = schema.ThrowAt(step=form.step, throw=form.throw)
    return _change(store, game, form, lambda session: session.overrule(throw))


@router.post("/games/{key}/end-redo")
def end_redo(store: Store, game: GameInPath, form: schema.Change) -> AsciiJson:
    return _change(store, game, form, Session.end_redo)


@router.post("/games/{key}/correct")
def correct(store: Store, game: GameInPath, form: schema.Correction) -> AsciiJson:
    return _change(store, game, form, lambda session: session.correct(form.change))


@router.post("/games/{key}/concede")
def concede(store: Store, game: GameInPath, form: schema.Concession) -> AsciiJson:
    return _change(store, game, form, lambda session: session.concede(form.side))


@router.post("/games/{key}/settings")
def change_settings(store: Store, game: GameInPath, form: schema.SettingsChange) -> AsciiJson:
    return _change(
        store, game, form, lambda session: session.change_settings(form.name, form.settings)
    )
