import re

import pytest

from kermis_content.commentary import load_commentary

SHIPPED = load_commentary("pig", None)


def test_the_shipped_lines_are_varied_and_use_only_known_placeholders():
    lines = [line for kind in SHIPPED.values() for line in kind]
    assert len(set(lines)) == len(lines) > 80
    assert {mark for line in lines for mark in re.findall(r"{.*?}", line)} == {"{player}", "{points}"}


def test_a_hosts_file_replaces_only_the_kinds_that_it_has(tmp_path):
    (tmp_path / "pig-commentary.toml").write_text('win = ["Hoera, {player}!"]\r\n', encoding="utf-8-sig")
    assert load_commentary("pig", tmp_path) == SHIPPED | {"win": ["Hoera, {player}!"]}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("win = [", "Invalid"),
        ('win = "x"', "must be a list"),
        ('wins = ["x"]', "'wins' is not one of"),
        ("win = []", "one or more"),
    ],
)
def test_a_broken_file_is_named_in_the_log_and_ignored(tmp_path, caplog, text, cause):
    (tmp_path / "pig-commentary.toml").write_text(text)
    assert load_commentary("pig", tmp_path) == SHIPPED
    assert "pig-commentary.toml" in caplog.text
    assert cause in caplog.text
