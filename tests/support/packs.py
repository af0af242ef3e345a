"""Packs for tests, in which a question's texts say which answer is right."""

from kermis_content.library import SHIPPED

MP3S = sorted((SHIPPED / "english-listening").glob("*.mp3"))


def write_pack(folder, name="test", questions=20, body=None):
    folder.mkdir(exist_ok=True)
    body = body or "".join(
        f'<question><text>Ask {n}?</text><answer right="yes">Good {n}</answer><answer>Bad {n}</answer></question>\n'
        for n in range(questions)
    )
    (folder / f"{name}.xml").write_text(f'<pack title="Test" sounds="sounds">\n{body}</pack>', encoding="utf-8")
    return folder


def write_sounds(folder, *names):
    (folder / "sounds").mkdir(parents=True, exist_ok=True)
    for name, source in zip(names, MP3S, strict=False):
        (folder / "sounds" / name).write_bytes(source.read_bytes())


def side_of(view, word):
    return "left" if view["left"]["text"].startswith(word) else "right"
