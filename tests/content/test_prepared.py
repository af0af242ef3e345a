from pathlib import Path

from kermis_content import prepared
from kermis_content.pack import Hints


def test_a_reading_is_kept_although_its_file_is_held_open_for_a_moment_as_on_windows(tmp_path, monkeypatch):
    (source := tmp_path / "bank.csv").write_text("Question,Right,Wrong\nWho?,x,y\n", encoding="utf-8")
    refusals, replace = [PermissionError(), PermissionError()], Path.replace

    def reluctantly(draft, target):
        if refusals:
            raise refusals.pop()
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", reluctantly)
    monkeypatch.setattr(prepared.time, "sleep", lambda seconds: None)
    prepared._write(source, tmp_path / "bank.db", Hints())
    assert [question.sign.text for question in prepared._open(tmp_path / "bank.db").outcome.questions] == ["Who?"]
