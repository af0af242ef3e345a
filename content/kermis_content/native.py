"""Kermis's own pack format: XML that a teacher can type."""

from pathlib import Path, PureWindowsPath

from kermis_content.pack import BrokenPack, Fault, Pack, Question, SoundFile
from kermis_content.sounds import read_sound, sound_hash
from kermis_content.xml_tree import BadXml, Element, parse_xml
from kermis_protocol.games.bridges import Sign
from kermis_protocol.text import clean_text

MAX_PACK_BYTES = 4 * 2**20
LONGEST_TEXT = 1000
_MOST_WRONG_ANSWERS = 20
_LONGEST_DELAY_SECONDS = 60
_FLAGS = {"yes": True, "true": True, "1": True, "no": False, "false": False, "0": False}
_GRAMMAR = {
    "pack": (("title", "sounds"), ("question",)),
    "question": ((), ("text", "answer")),
    "text": (("sound", "caption", "delay"), ()),
    "answer": (("right", "sound", "caption"), ()),
}
"""For each element, the attributes and the elements that it may have."""


class NativeReader:
    """Goes on after a fault, so that one run names them all."""

    def __init__(self, path: Path) -> None:
        self.touched = [path]
        """Every file whose change could change the outcome."""
        self._path = path
        self._faults: list[Fault] = []
        self._sounds: dict[str, SoundFile] = {}
        self._hashes: dict[Path, str] = {}
        self._sound_folder = ""

    def read(self) -> Pack:
        """Raises `BrokenPack`."""
        root = self._root()
        self._check_grammar(root)
        self._sound_folder = root.attributes.get("sounds", "")
        self._inside(root, self._sound_folder)
        elements = [child for child in root.children if child.tag == "question"]
        questions = [question for element in elements if (question := self._question(element))]
        if not elements:
            self._fault(root, "the pack has no <question>")
        if self._faults:
            raise BrokenPack(self._path.name, self._faults)
        return Pack(clean_text(root.attributes.get("title", ""))[:100] or self._path.stem, questions, self._sounds)

    def _root(self) -> Element:
        try:
            with self._path.open("rb") as file:
                data = file.read(MAX_PACK_BYTES + 1)
            if len(data) > MAX_PACK_BYTES:
                raise BadXml(1, f"the file is larger than {MAX_PACK_BYTES // 2**20} MiB")
            if (root := parse_xml(data)).tag != "pack":
                raise BadXml(root.line, f"a pack begins with <pack>, not <{root.tag[:40]}>")
        except OSError as error:
            raise BrokenPack(self._path.name, [Fault(1, f"the file cannot be read: {error.strerror}")]) from error
        except BadXml as error:
            raise BrokenPack(self._path.name, [error.fault]) from error
        return root

    def _check_grammar(self, element: Element) -> None:
        attributes, children = _GRAMMAR[element.tag]
        for name in element.attributes:
            if name not in attributes:
                self._fault(
                    element, f"<{element.tag}> has no attribute '{name}' (it has: {', '.join(attributes) or 'none'})"
                )
        if children and element.text.strip():
            self._fault(element, f"the words '{clean_text(element.text)[:30]}' stand outside <text> and <answer>")
        for child in element.children:
            if child.tag in children:
                self._check_grammar(child)
            else:
                self._fault(child, f"<{child.tag}> does not belong in <{element.tag}>")

    def _question(self, element: Element) -> Question | None:
        texts = [child for child in element.children if child.tag == "text"]
        signs = [self._sign(text) for text in texts]
        answers = [(self._is_right(child), self._sign(child)) for child in element.children if child.tag == "answer"]
        right = [sign for is_right, sign in answers if is_right]
        wrong = [sign for is_right, sign in answers if not is_right]
        faults = {
            "the question needs exactly one <text>": len(texts) != 1,
            'the question has no right answer: mark one with right="yes"': not right,
            f"the question has {len(right)} right answers, and needs exactly one": len(right) > 1,
            "the question has no wrong answer": not wrong,
            f"the question has more than {_MOST_WRONG_ANSWERS} wrong answers": len(wrong) > _MOST_WRONG_ANSWERS,
            "a wrong answer is the same as the right one": any(
                (s.text, s.sound) == (w.text, w.sound) for s in right for w in wrong if s.text or s.sound
            ),
        }
        for cause in (found := [cause for cause, applies in faults.items() if applies]):
            self._fault(element, cause)
        return None if found else Question(sign=signs[0], right=right[0], wrong=wrong, delay_ms=self._delay(texts[0]))

    def _sign(self, element: Element) -> Sign:
        text, caption = clean_text(element.text), clean_text(element.attributes.get("caption", ""))
        name = element.attributes.get("sound", "").strip()
        if not text and not name:
            self._fault(element, f"<{element.tag}> has neither text nor a sound")
        if max(len(text), len(caption)) > LONGEST_TEXT:
            self._fault(element, f"the text is longer than {LONGEST_TEXT} characters")
        return Sign(text=text, sound=self._sound(element, name) if name else None, caption=caption)

    def _is_right(self, answer: Element) -> bool:
        flag = answer.attributes.get("right", "no").strip().lower()
        if flag not in _FLAGS:
            self._fault(answer, f'right="{flag[:20]}" should be right="yes" or right="no"')
        return _FLAGS.get(flag, False)

    def _delay(self, text: Element) -> int | None:
        if "delay" not in text.attributes:
            return None
        try:
            if 0 <= (seconds := float(text.attributes["delay"].replace(",", "."))) <= _LONGEST_DELAY_SECONDS:
                return round(1000 * seconds)
        except ValueError:
            pass
        self._fault(text, f"the delay should be a number of seconds from 0 to {_LONGEST_DELAY_SECONDS}")
        return None

    def _sound(self, element: Element, name: str) -> str | None:
        if (path := self._inside(element, self._sound_folder, name)) is None:
            return None
        if path not in self._hashes:
            self.touched.append(path)
            try:
                if not path.is_file():
                    raise ValueError(f"is missing from the folder '{self._sound_folder or '.'}'")
                data = read_sound(path)
            except (OSError, ValueError) as error:
                reason = f"cannot be read: {error.strerror}" if isinstance(error, OSError) else error
                self._fault(element, f"the sound '{name}' {reason}")
                return None
            self._hashes[path] = sound_hash(data)
            self._sounds[self._hashes[path]] = SoundFile(path, len(data))
        return self._hashes[path]

    def _inside(self, element: Element, *names: str) -> Path | None:
        """Either kind of slash works. Links are followed first, so that they cannot lead out either."""
        home, relative = self._path.parent.resolve(), PureWindowsPath(*names)
        try:
            path = home.joinpath(*relative.parts).resolve()
        except (OSError, RuntimeError):  # links that go round in a circle
            path = None
        if path is None or relative.anchor or not path.is_relative_to(home):
            self._fault(element, f"the path '{names[-1]}' leads out of the pack's folder")
            return None
        return path

    def _fault(self, element: Element, cause: str) -> None:
        self._faults.append(Fault(element.line, clean_text(cause)[:200]))
