"""Playing by typed orders."""

import io

import pytest


@pytest.fixture
def terminal(petrograd, monkeypatch, tmp_path):
    def play(typed, *arguments):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(typed)))
        return petrograd.text("terminal", *arguments, "--data", tmp_path)

    return play


def test_a_turn_of_1914_is_played_saved_and_resumed(terminal):
    typed = ["buy 90 tanks", "buy 1 tank", "buy 1 infantry", "undo", "999", "0"]
    typed += ["buy 4 artillery"]
    first = terminal(typed, "1914", "--opponent", "script", "--name", "Mine", "--seed", 1)
    assert first.count("Refused: ") == 4 and "Taken back." in first and "Saved as 'Mine'" in first
    typed = ["move 8 infantry from Budapest to Serbia", "end turn", "dice", "log", "concede"]
    second = terminal(typed, "1914", "--resume", "--name", "Mine")
    assert "buys 4 artillery" in second and "buys 1 infantry\n  Austria" not in second
    assert "Round 1, Russia" in second and "hits against" in second
    assert second.endswith("Victory for Allies by concession. You conceded.\n")


def test_a_game_resumes_however_its_opponent_was_typed(terminal):
    terminal(["quit"], "1914", "--opponent", "Script")
    typed = ["move 8 infantry from Budapest to Serbia", "end turn", "log"]
    assert "Round 1, Russia" in terminal(typed, "1914", "--resume")


def test_red_and_white_is_played_to_its_end_by_numbers(terminal):
    arguments = ("--side", "white", "--opponent", "random", "--set", "turns=1", "--seed", 2)
    text = terminal(["moves", "hint", *["1"] * 200], "red-and-white", *arguments)
    assert "   1  " in text and "Turn 1, Red phase" in text and "Turn 1, White phase" in text
    assert text.splitlines()[-1].startswith(("Victory for", "The game is a draw"))


def test_wrong_arguments_are_named(petrograd, tmp_path):
    refusal = lambda *more: petrograd.refusal("terminal", "1914", "--data", tmp_path, *more)  # noqa: E731
    assert "unknown side 'red'" in refusal("--side", "red")
    assert "unknown agent 'nobody'" in refusal("--opponent", "nobody")
    assert "no unfinished game of 1914" in refusal("--resume")
    assert "no side for --opponent" in refusal("--side", "both", "--opponent", "script")


def test_the_terminal_follows_moves_that_were_made_in_the_page(petrograd, monkeypatch, client):
    client.begin(name="Shared")
    typed = iter(["buy 2 infantry", "buy 1 artillery", "quit"])

    def meanwhile(prompt):
        if client.state["at"] == 0:
            client.order("buy 1 infantry")
        return next(typed)

    monkeypatch.setattr("builtins.input", meanwhile)
    said = petrograd.text("terminal", "1914", "--resume", "--data", client.store.folder.parent)
    assert "buys 1 infantry" in said and "had moved on" in said
    assert client.state["view"]["bought"] == {"infantry": 1, "artillery": 1}
