import json

from kermis_client.profile import Profile
from kermis_protocol.address import Address
from tests.support.systems import needs_posix

HERE, THERE = Address("127.0.0.1"), Address("192.0.2.1")


def test_there_is_one_token_for_each_server_and_name(tmp_path):
    Profile(tmp_path).keep_token(HERE, "Ann", "ann-here")
    Profile(tmp_path).keep_token(HERE, "../../Bob", "bob-here")
    profile = Profile(tmp_path)
    assert [profile.token(Address("localhost"), "ANN"), profile.token(THERE, "Ann")] == ["ann-here", None]


@needs_posix("permission bits")
def test_only_its_owner_can_read_a_token(tmp_path):
    Profile(tmp_path).keep_token(HERE, "Ann", "ann-here")
    Profile(tmp_path).keep_token(HERE, "../../Bob", "bob-here")
    assert [path.stat().st_mode & 0o777 for path in (tmp_path / "tokens").iterdir()] == [0o600, 0o600]


def test_two_servers_cannot_link_a_device(tmp_path):
    assert Profile(tmp_path).device(HERE) == Profile(tmp_path).device(HERE) != Profile(tmp_path).device(THERE)


def test_two_terminals_and_a_newer_version_do_not_undo_each_others_options(tmp_path):
    (tmp_path / "preferences.json").write_text('{"volume": 3}')
    first, second = Profile(tmp_path), Profile(tmp_path)
    first.change(name="Ann")
    second.change(bell=True)
    kept = json.loads((tmp_path / "preferences.json").read_text())
    assert (kept["name"], kept["bell"], kept["volume"]) == ("Ann", True, 3)


def test_damaged_options_are_set_aside_with_a_message(tmp_path):
    (tmp_path / "preferences.json").write_text("{oops")
    assert "preferences.damaged" in Profile(tmp_path).trouble
    assert (tmp_path / "preferences.damaged").read_text() == "{oops"


def test_a_folder_that_cannot_be_written_costs_only_a_message(tmp_path):
    (tmp_path / "file").touch()
    profile = Profile(tmp_path / "file" / "profile")
    profile.change(name="Ann")
    assert (profile.name, "Cannot save" in profile.trouble) == ("Ann", True)
