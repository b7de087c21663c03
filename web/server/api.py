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
from petrograd.web.play import advice
from petrograd.web.play.luck import luck
from petrograd.web.play.session import Session
from petrograd.web.server import precompile, uploads, views
from petrograd.web.store import scenario_store
from petrograd.web.store.game_store import GameStore, OpenGame
from petrograd.web.store.transactions import advance, answer

router = APIRouter(prefix="/api")
Value = TypeVar("Value")


class Json(JSONResponse):
    def render(self, content: Any) -> bytes:
        # ASCII, since a user's text may hold what UTF-8 cannot encode.
        return json.dumps(content, separators=(",", ":"), default=str).encode()


async def _library(request: Request) -> GameStore:
    library: GameStore = request.app.state.library
    return library


Games = Annotated[GameStore, Depends(_library)]


def _game(library: Games, key: str) -> OpenGame:
    return library[key]


async def _bytes(request: Request) -> bytes:
    return await request.body()


Played = Annotated[OpenGame, Depends(_game)]
Upload = Annotated[bytes, Depends(_bytes)]


def _named(what: str, name: str, table: Mapping[str, Value]) -> Value:
    if name not in table:
        raise InputError(unknown_name(what, name[:80], table))
    return table[name]


def _or_refusal(work: Callable[[], Any]) -> Json:
    try:
        return Json({"result": work()})
    except InputError as error:
        return Json({"refusal": str(error)})
    except StillCompiling:
        return Json({"compiling": True})


def _change(
    library: GameStore, game: OpenGame, form: schema.Change, change: Callable[[Session], None]
) -> Json:
    return Json(answer(library, game, form.revision, change))


@router.get("/catalogue")
def catalogue(library: Games) -> Json:
    return Json([offering.card for offering in library.catalogue.all()])


@router.post("/catalogue/{name}/warm")
def warm(library: Games, name: str) -> Json:
    precompile.begin(library.catalogue.use(name))
    return Json({})


@router.post("/catalogue/{name}/tools/{tool}")
def use_tool(library: Games, name: str, tool: str, form: schema.Question) -> Json:
    work = _named("tool", tool, library.catalogue[name].presenter.tools)
    return _or_refusal(lambda: work(form.arguments))


@router.get("/catalogue/{name}/scenarios")
def scenarios(library: Games, name: str) -> Json:
    return Json(scenario_store.kept(library.shelf, library.catalogue[name]))


@router.post("/catalogue/{name}/scenarios")
def keep_scenario(library: Games, name: str, form: schema.Kept) -> Json:
    offering = library.catalogue[name]
    return _or_refusal(lambda: {"taken": not scenario_store.keep(library.shelf, offering, form)})


@router.post("/catalogue/{name}/scenarios/rename")
def rename_scenario(library: Games, name: str, form: schema.Renaming) -> Json:
    offering = library.catalogue[name]
    return _or_refusal(lambda: scenario_store.rename(library.shelf, offering, form.name, form.to))


@router.post("/catalogue/{name}/scenarios/delete")
def delete_scenario(library: Games, name: str, form: schema.Shelved) -> Json:
    offering = library.catalogue[name]
    return _or_refusal(lambda: scenario_store.delete(library.shelf, offering, form.name))


@router.post("/files")
def read_file(data: Upload) -> Json:
    return _or_refusal(lambda: uploads.read(data))


@router.post("/files/{key}")
def load_file(library: Games, key: str, data: Upload) -> Json:
    """A game or a save is taken in under this id. A scenario comes back, to be set up."""

    def load() -> dict[str, Any]:
        document = uploads.read(data)
        if document.get("format") == FORMAT or is_save(document):
            return {"id": library.load(key, document).id}
        offering = library.catalogue.of_scenario(document)
        spec, setup = offering.spec, offering.setup(document, {})
        return {"game": spec.name, "scenario": setup.document, "cautions": spec.cautions(setup)}

    return _or_refusal(load)


@router.get("/games")
def games(library: Games) -> Json:
    return Json(library.summaries())


@router.post("/games")
def begin(library: Games, form: schema.NewGame) -> Json:
    def start() -> str:
        offering = library.catalogue.use(form.game)
        offering.check_agents(form.settings)
        game = Game.start(offering.spec, offering.setup(form.scenario, form.options), form.seed)
        return library.begin(form.id, game, form.name, form.settings, form.seed).id

    return _or_refusal(start)


@router.get("/games/{key}")
def show(game: Played) -> Json:
    return Json(views.whole(game))


@router.delete("/games/{key}")
def delete(library: Games, key: str) -> Json:
    library.delete(key)
    return Json({})


@router.get("/games/{key}/file")
def download(game: Played) -> Response:
    with game.session.lock:
        return Response(game.session.shareable(), media_type="application/json")


@router.get("/games/{key}/positions/{at}")
def earlier(game: Played, at: int) -> Json:
    session = game.session
    with session.lock:
        return _or_refusal(lambda: views.position(session, session.recording.position(at), at))


@router.post("/games/{key}/queries/{name}")
def query(game: Played, name: str, form: schema.Question) -> Json:
    work = _named("query", name, game.session.shown.queries)
    position = game.session.screen() if form.at is None else game.session.copy(form.at)
    return _or_refusal(lambda: work(position, form.arguments))


@router.post("/games/{key}/hint")
def hint(game: Played) -> Json:
    return _or_refusal(lambda: advice.hint(game.session))


@router.get("/games/{key}/chances")
def chances(game: Played) -> Json:
    return _or_refusal(lambda: advice.graph(game))


@router.get("/games/{key}/luck")
def dice(game: Played) -> Json:
    return Json(luck(list(game.session.steps), game.session.offering.spec.sides))


@router.post("/games/{key}/branch")
def branch(library: Games, game: Played, form: schema.Branch) -> Json:
    with game.session.lock:
        return _or_refusal(lambda: library.branch(game.session, form).id)


@router.post("/games/{key}/ticks")
def tick(library: Games, game: Played, form: schema.Ticks) -> Json:
    with game.session.lock:
        game.session.checklist.tick(form.items, form.done)
        library.save(game)
    return Json({})


@router.post("/games/{key}/order")
def order(library: Games, game: Played, form: schema.Orders) -> Json:
    return _change(library, game, form, lambda session: session.order(form.orders))


@router.post("/games/{key}/step")
def step(library: Games, game: Played, form: schema.Action) -> Json:
    return _change(library, game, form, lambda session: session.step(form.action))


@router.post("/games/{key}/advance")
def computer(library: Games, game: Played, form: schema.Advance) -> Json:
    return Json(advance(library, game, form.revision, form.hurry))


@router.post("/games/{key}/undo")
def undo(library: Games, game: Played, form: schema.Change) -> Json:
    return _change(library, game, form, Session.undo)


@router.post("/games/{key}/dice")
def enter(library: Games, game: Played, form: schema.Entry) -> Json:
    return _change(library, game, form, lambda session: session.enter(form.dice, form.score))


@router.post("/games/{key}/overrule")
def overrule(library: Games, game: Played, form: schema.Overrule) -> Json:
    throw = schema.ThrowAt(step=form.step, throw=form.throw)
    return _change(library, game, form, lambda session: session.overrule(throw))


@router.post("/games/{key}/end-redo")
def end_redo(library: Games, game: Played, form: schema.Change) -> Json:
    return _change(library, game, form, Session.end_redo)


@router.post("/games/{key}/correct")
def correct(library: Games, game: Played, form: schema.Correction) -> Json:
    return _change(library, game, form, lambda session: session.correct(form.change))


@router.post("/games/{key}/concede")
def concede(library: Games, game: Played, form: schema.Concession) -> Json:
    return _change(library, game, form, lambda session: session.concede(form.side))


@router.post("/games/{key}/settings")
def adjust(library: Games, game: Played, form: schema.Adjustment) -> Json:
    return _change(library, game, form, lambda session: session.adjust(form.name, form.settings))
