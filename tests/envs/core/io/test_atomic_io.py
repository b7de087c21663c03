"""Writing a user's files."""

import os

import pytest

from petrograd.envs import InputError, load_game, new_game


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
@pytest.mark.parametrize("name", ["pipe", "link"])
def test_what_is_not_a_regular_file_is_never_replaced(tmp_path, name):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "link").symlink_to(tmp_path / "pipe")
    with pytest.raises(InputError, match="a pipe or a device"):
        new_game("raids").save(tmp_path / name)
    assert (tmp_path / name).is_fifo() and len(list(tmp_path.iterdir())) == 2


def test_saving_through_a_link_keeps_the_link(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "game.json")
    new_game("raids").save(tmp_path / "link")
    assert (tmp_path / "link").is_symlink() and load_game(tmp_path / "game.json").name == "raids"
