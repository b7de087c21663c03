"""The server's routes, called as the page calls them, without a socket."""

from fastapi.testclient import TestClient

from petrograd.web.play.checklist import differences
from petrograd.web.server.access import Access
from petrograd.web.server.app import make_app
from tests.envs.ww1.positions import forces
from tests.web.site import CATALOGUE, begin

# Germany attacks with 2 infantry on 3, 1 on 2 and 2 artillery on 3; Russia defends with 4 on 3.
POLAND = {
    "turn": "germany",
    "round": 2,
    "clear_units": True,
    "units": {
        "Silesia": forces("germany 3 infantry, 2 artillery"),
        "Poland": forces("russia 4 infantry"),
        "Paris": forces("france 2 infantry"),
    },
}
INVADE = "move 3 infantry, 2 artillery from Silesia to Poland"


class Client:
    def __init__(self, store):
        self.store = store
        self.access = Access(store.folder)
        self.http = TestClient(make_app(store, self.access), base_url="http://127.0.0.1:1917")
        self.http.get(f"/?token={self.access.token}")

    def begin(self, game="1914", scenario=POLAND, **arguments):
        self.id = begin(self.store, game, scenario, **arguments).id
        return self

    @property
    def session(self):
        return self.store[self.id].session

    @property
    def state(self):
        return self.get("")

    def get(self, route):
        answer = self.http.get(f"/api/games/{self.id}/{route}".rstrip("/"))
        assert answer.status_code == 200, answer.text
        return answer.json()

    def post(self, route, **body):
        answer = self.http.post(f"/api/games/{self.id}/{route}", json=body)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def send(self, route, **body):
        return self.post(route, **{"revision": self.session.play.revision, **body})

    def do(self, route, **body):
        answer = self.send(route, **body)
        assert "refusal" not in answer and "stale" not in answer, answer
        return answer["state"]

    def order(self, *orders):
        return self.do("order", orders=orders)

    def refusal(self, route, **body):
        before = self.state
        answer = self.send(route, **body)
        assert self.state == before
        return answer["refusal"]

    def upload(self, data, key="f" * 16):
        return self.http.post(f"/api/files/{key}", content=data).json()


def tasks_of(game, *orders, dice=()):
    """What a real table is told to do for these orders."""
    presenter = CATALOGUE[game.name].presenter
    before, known = presenter.facts(game), len(game.events)
    game.force_dice(dice)
    for order in orders:
        game.order(order)
    after = presenter.facts(game)
    tasks = presenter.tasks(game, after, differences(before, after), game.events[known:])
    return [task.text for task in tasks]
