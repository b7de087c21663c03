"""`play --host`. Every address that these tests serve or visit is a loopback one."""

import subprocess
import sys
from types import SimpleNamespace

import httpx2 as httpx
import pytest

from petrograd.envs import InputError
from petrograd.web.server import addresses
from petrograd.web.server.addresses import home_address

SECOND = "127.0.0.2"


def on_networks(monkeypatch, *own):
    ips = [SimpleNamespace(ip=ip, is_IPv4=True) for ip in ("127.0.0.1", *own)]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=ips)])


def test_the_home_network_is_found_among_others_and_never_guessed(monkeypatch):
    on_networks(monkeypatch, "172.17.0.1", "192.168.1.20", "8.8.8.8")
    assert home_address("auto") == home_address("0.0.0.0") == "192.168.1.20"
    on_networks(monkeypatch, "10.0.0.5", "172.17.0.1")
    with pytest.raises(InputError, match=r"--host 10\.0\.0\.5 or --host 172"):
        home_address("auto")


@pytest.mark.parametrize(("typed", "why"), [("8.8.8.8", "public"), ("tablet", "takes an address")])
def test_another_kind_of_address_is_refused(typed, why):
    with pytest.raises(InputError, match=why):
        home_address(typed)


@pytest.mark.parametrize("words", [["--host"], ["--host", "--no-browser"]])
def test_the_flag_needs_no_value(petrograd, monkeypatch, words):
    on_networks(monkeypatch)
    assert "on no home network" in petrograd.refusal("play", *words)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a second loopback address")
def test_a_second_address_is_served_behind_the_token_with_a_code_to_scan(tmp_path):
    words = ["play", "--no-browser", "--port", "0", "--host", SECOND, "--data", tmp_path]
    command = [sys.executable, "-P", "-m", "petrograd.cli", *words]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            own, shared, code = (server.stdout.readline().strip() for _ in range(3))
            address = shared.split()[-1]
            assert address == own.replace("127.0.0.1", SECOND) and len(code) > 25
            with httpx.Client(timeout=60, trust_env=False) as visitor:
                bare = address.partition("?")[0]
                assert visitor.get(f"{bare}api/games").status_code == 403
                assert visitor.get(address, headers={"host": "127.0.0.3"}).status_code == 403
                assert visitor.get(address).status_code == visitor.get(own).status_code == 200
                assert visitor.get(f"{bare}api/games").json() == []
        finally:
            server.terminate()
