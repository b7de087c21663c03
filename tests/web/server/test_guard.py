"""What the server refuses."""

import json
import os
import signal
import subprocess
import sys
import time

import httpx2
import pytest

from petrograd.web.server.app import listen
from petrograd.web.server.guard import MAX_REQUEST
from tests.web.play.test_session import restarted


def new_game(client, **changes):
    seats = {"red": {}, "white": {"agent": "script"}}
    form = {"id": "a" * 16, "game": "red-and-white", "settings": {"seats": seats}}
    return client.http.post("/api/games", json=form | changes)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"host": "localhost:8000", "origin": "http://localhost:8000"}, 200),
        ({"host": "example.test"}, 403),
        ({"host": "localhost.example.test:1917"}, 403),
        ({"origin": "http://example.test"}, 403),
        ({"origin": "http://127.0.0.1:8000"}, 403),
        ({"origin": "null"}, 403),
        ({"sec-fetch-site": "cross-site"}, 403),
    ],
)
def test_only_its_own_page_on_this_machine_is_answered(client, headers, status):
    assert client.http.get("/api/games", headers=headers).status_code == status


def test_nothing_is_served_without_the_token_which_a_cookie_then_holds(client):
    client.begin()
    again = restarted(client)
    again.http.cookies.clear()
    for route in ("/", "/main.js", "/api/games", f"/api/games/{client.id}/file", "/?token=%C3%A9"):
        answer = again.http.get(route)
        assert answer.status_code == 403 and "set-cookie" not in answer.headers
    assert again.http.delete(f"/api/games/{client.id}").status_code == 403
    again.http.cookies = client.http.cookies  # from the server before
    assert again.state["id"] == client.id
    assert client.store.folder.stat().st_mode & 0o077 == 0


def test_the_token_on_the_browsers_command_line_admits_once(client):
    address = f"/?token={client.access.single_use_token()}"
    for status in (200, 403):
        client.http.cookies.clear()
        assert client.http.get(address).status_code == status


def test_it_listens_on_loopback_and_says_when_a_port_is_in_use(petrograd, tmp_path):
    with listen(0) as taken:
        host, port = taken.getsockname()
        refusal = petrograd.refusal("play", "--port", port, "--no-browser", "--data", tmp_path)
    assert host == "127.0.0.1" and f"port {port} is in use" in refusal and "--port" in refusal


def test_a_request_is_limited_in_size_even_if_it_declares_none(client):
    chunks = iter([b" " * MAX_REQUEST, b"{}"])
    assert client.http.post("/api/games", content=chunks).status_code == 413


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"id": "../x"}, "id"),
        ({"name": "x" * 201}, "name"),
        ({"seed": -1}, "seed"),
        ({"x": 1}, "x"),
    ],
)
def test_a_malformed_request_is_refused_with_its_key(client, changes, cause):
    answer = new_game(client, **changes)
    assert answer.status_code == 422 and answer.json()["error"].startswith(cause)


def test_no_request_makes_it_read_a_file_or_run_code(client, tmp_path):
    (scenario := tmp_path / "outside.toml").write_text('game = "1914"\nround = 7')
    (code := tmp_path / "agent.py").write_text("open(__file__ + '.ran', 'w')\nA = lambda game: 0")
    own = {"seats": {"red": {"agent": f"{code}:A"}, "white": {}}}
    for changes, cause in [
        ({"game": "1914", "scenario": str(scenario)}, "unknown scenario"),
        ({"game": "1914", "scenario": {"include": str(scenario)}}, "include"),
        ({"game": "1914", "options": {"include": str(scenario)}}, "unknown option"),
        ({"settings": own}, "unknown agent"),
    ]:
        assert cause in new_game(client, **changes).json()["refusal"]

    client.id = new_game(client).json()["result"]
    file = client.get("file")
    file["play"]["settings"]["seats"] = dict.fromkeys(own["seats"], own["seats"]["red"])
    client.id = client.upload(json.dumps(file))["result"]["id"]
    assert "not on offer" in client.refusal("advance")
    assert not code.with_suffix(".py.ran").exists()


def test_names_are_never_paths_and_nothing_is_replaced_unasked(client, tmp_path):
    name, route = "../../<b>x</b>", "/api/catalogue/1914/scenarios"
    assert new_game(client, name=name).json() == new_game(client).json()
    assert [game["name"] for game in client.http.get("/api/games").json()] == [name]
    for round_, replace, taken in [(2, False, False), (3, False, True), (4, True, False)]:
        form = {"name": name, "scenario": {"round": round_}, "replace": replace}
        assert client.http.post(route, json=form).json()["result"] == {"taken": taken}
    kept = client.http.get(route).json()
    assert kept == [{"name": name, "scenario": {"game": "1914", "round": 4}}]
    files = [path.parent for path in tmp_path.rglob("[!.]*") if path.is_file()]
    assert sorted(files) == [client.store.folder, client.store.scenario_folder]
    assert client.http.get("/api/games/..%2Fscenarios").status_code == 404
    assert client.http.get("/..%2Fapp.py").status_code == 404


def test_the_page_may_fetch_nothing_from_elsewhere(client):
    assert "default-src 'self'" in client.http.get("/").headers["content-security-policy"]


def test_the_server_imports_no_torch():
    code = """if True:
        import sys, petrograd.cli.app, petrograd.web.server.app, petrograd.web.terminal
        petrograd.web.catalogue.Catalogue().all()
        print("torch" in sys.modules)"""
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert ran.stdout.strip() == "False"


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
def test_ctrl_c_stops_the_server_at_once_even_while_it_compiles(tmp_path):
    command = [sys.executable, "-m", "petrograd.cli", "play", "--port", "0", "--no-browser"]
    folders = {"PETROGRAD_CACHE": str(tmp_path / "cache"), "PETROGRAD_DATA": str(tmp_path)}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=os.environ | folders, **pipes) as server:
        site, token = server.stdout.readline().strip().split("?")
        httpx2.post(f"{site}api/catalogue/1914/preload?{token}", trust_env=False, timeout=60)
        while not any((tmp_path / "cache").glob("*.petrograd-code")):
            time.sleep(0.1)
        server.send_signal(signal.SIGINT)
        assert "Traceback" not in server.communicate(timeout=60)[1] and server.returncode == 130
