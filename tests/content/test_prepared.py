from pathlib import Path

from kermis_content import pack_cache, prepared
from kermis_content.pack import Hints


def test_a_reading_is_kept_although_its_file_is_held_open_for_a_moment_as_on_windows(tmp_path, monkeypatch):
    (source := tmp_path / "bank.csv").write_text("Question,Right,Wrong\nWho?,x,y\n", encoding="utf-8")
    refusals, replace = [PermissionError(), PermissionError()], Path.replace

    def reluctantly(draft, target):
        if refusals:
            raise refusals.pop()
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", reluctantly)
    monkeypatch.setattr(pack_cache.time, "sleep", lambda seconds: None)
    pack_cache.write_cache(prepared.read_here(source, Hints()), source.name, tmp_path / "draft", tmp_path / "bank.db")
    assert [question.sign.text for question in pack_cache.open_cache(tmp_path / "bank.db").outcome.questions] == [
        "Who?"
    ]
