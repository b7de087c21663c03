"""Past the limits of docs/reference.md the refusal is clear, under a cap on memory and time."""

import subprocess
import sys
from pathlib import Path

import pytest

from petrograd.envs import InputError, new_game
from petrograd.envs.core.io.scenarios import load_setup, load_setups
from petrograd.envs.ww1.analysis.odds import battle_odds
from petrograd.envs.ww1.board import KINDS, POWERS, TERRITORIES
from petrograd.envs.ww1.spec import SPEC
from tests.helpers import ROOT

SPARE_BYTES, SPARE_SECONDS = 200_000_000, 60  # all the refusals together need far less

ARMY = {"russia": dict.fromkeys(KINDS.names[:4], 100_000)}
FILES = [
    (" " * 4_000_001, "larger than the limit"),
    ("a = 1\n" * 100_000, "500,000 characters of TOML"),
    ("a." * 200_000 + "a = 1", "nested more than 32 deep"),
    ("[" + "'a'." * 100_000 + "a]", "nested more than 32 deep"),
    ("a = " + "[" * 400_000, "nested more than 32 deep"),
    ("a = " + "{a=" * 100_000, "nested more than 32 deep"),
    ('{"a":' + "[" * 3_000_000, "nested more than 32 deep"),
    ("round = 0x" + "f" * 400_000, "more than 80 digits"),
    ('{"round": ' + "9" * 3_000_000 + "}", "more than 80 digits"),
    *(
        (f"a = {mark * 120_000}", "not valid TOML")
        for mark in ('\\"', "\u201c\u2018", "' [", '"""\\')
    ),
    ('{"' + "a" * 3_000_000 + '": 1}', "unknown key"),
    ('{"shared": [' + '"Polnad",' * 100_000 + "1]}", "shared: expected at most 96 entries"),
    ('{"map": {"add_borders": [' + "[1,1]," * 100_000 + "1]}}", "expected at most 2,000 entries"),
    ('{"cargo": [' + "{}," * 100_000 + "1]}", "expected at most 600 entries"),
    ("{" + ",".join(f'"k{n}": 1' for n in range(100_000)) + "}", "more than 5,000 keys"),
    ('include = "a.toml"', "does a file include itself?"),
]
SCENARIOS = [
    ({"round": 100_001}, "at most 100,000"),
    ({"treasury": {POWERS[0]: 2**31}}, "at most 1,000,000"),
    ({"bid": {"allies": 10_001}}, "at most 10,000"),
    ({"unit_types": {"tank": {"cost": 0}}}, "at least 1"),
    ({"units": {"Poland": {"russia": {"infantry": 2**32 + 1}}}}, "at most 100,000"),
    ({"units": dict.fromkeys(("Poland", "Moscow", "Ukraine"), ARMY)}, "1,000,000 units at most"),
    ({"units": {"SZ 1": {"russia": {"cruiser": 100_000}}}}, "600 ships at most"),
    ({"map": {"values": dict.fromkeys(TERRITORIES.names[:10], 1000)}}, "10,000 IPCs at most"),
]


def trials(folder):
    """Each is what the message should say, a function and its arguments."""
    for text, cause in FILES:
        Path(folder, "a.toml").write_text(text, "utf-8")
        yield cause, load_setup, SPEC, Path(folder, "a.toml")
    yield from ((cause, load_setup, SPEC, scenario) for scenario, cause in SCENARIOS)
    endless = {}
    endless["units"] = endless["map"] = endless
    yield "nested more than", load_setup, SPEC, endless
    yield "expected a dotted key", load_setup, SPEC, None, {"a." * 100_000 + "a": 1}
    yield "500 scenarios at most", load_setups, SPEC, "generated:1-999999999"
    yield "2,500 scenarios", load_setups, SPEC, ["generated:1-500"] * 6
    game = new_game("1914")
    yield "at most 1000 characters", game.order, "buy " + "1 tank, " * 10**6
    yield "write it as in", game.order, "move " + "a from " * 140
    yield "(rule P1)", game.order, "buy " + "99999 inf," * 99
    yield "at most 1000 units", battle_odds, "100000 infantry", "1 infantry", game.setup
    yield "1,000 characters", battle_odds, "1" + " " * 10**6 + "inf", "1 infantry", game.setup


def refuse_all(folder):
    import resource

    new_game("1914").order("done")  # compiling is not under the cap
    pages = int(Path("/proc/self/statm").read_text().split()[0])
    seconds = int(sum(resource.getrusage(resource.RUSAGE_SELF)[:2]))
    resource.setrlimit(resource.RLIMIT_AS, (pages * resource.getpagesize() + SPARE_BYTES,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (seconds + SPARE_SECONDS,) * 2)
    for cause, function, *arguments in trials(folder):
        with pytest.raises(InputError) as refusal:
            function(*arguments)
        message = str(refusal.value)
        assert cause in message and len(message) < 1000, (cause, message[:1000])
        print("refused")


@pytest.mark.skipif(sys.platform != "linux", reason="caps a process as Linux does")
def test_what_is_too_large_is_refused_within_a_cap_on_memory_and_time(tmp_path):
    command = [sys.executable, "-m", "tests.envs.core.test_limits", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT)
    assert done.returncode == 0, done.stderr[-3000:]
    assert done.stdout.count("refused") > len(FILES) + len(SCENARIOS)


if __name__ == "__main__":
    refuse_all(sys.argv[1])
