"""From a table's rows to questions or flashcards, once it is known what each column holds."""

import re
from collections.abc import Iterator

from kermis_content.pictures import PICTURE_ENDINGS
from kermis_content.readers.columns import ATTACHMENTS
from kermis_content.readers.drafts import Draft, Skip, flashcard, other_kind, true_or_false
from kermis_content.readers.headings import fold, truth
from kermis_content.readers.key_meaning import KeyMeaning
from kermis_content.readers.marks import standing_out, ticked_or_starred
from kermis_content.readers.parts import File, Part, joined_parts, spoken
from kermis_content.readers.rows import Row
from kermis_content.readers.stray_commas import StrayCommas
from kermis_content.sounds import SOUND_ENDINGS

_UNPLAYABLE_TYPE = re.compile(r"poll|survey|open|essay|fill|draw|slide|short|match|order|cloud|typing|typed")
_SOUND_FILE = re.compile(rf"[^*?]+\.(?:{SOUND_ENDINGS})", re.IGNORECASE)
_PICTURE_FILE = re.compile(rf"[^\s*?]+\.(?:{PICTURE_ENDINGS})", re.IGNORECASE)
_NO_FILE = re.compile(r"-*|none|no|n/?a|text|code", re.IGNORECASE)
_FAILED = re.compile(r"#(?:VALUE!|REF!|NAME\?|N/A|NUM!|DIV/0!|UNKNOWN!)|=?(?:_xlfn\.)?DISPIMG\(.*")


class Cells:
    def __init__(self, meaning: KeyMeaning, rows: list[Row]) -> None:
        self._meaning, self._columns, self._rows = meaning, meaning.columns, rows
        self._commas = StrayCommas(meaning.columns)
        self._used = {*self._columns.signs, *self._columns.attachments.values()}

    def questions(self) -> Iterator[Draft | Skip]:
        telling = self._used - {self._columns.key}
        for row in self._rows:
            is_only_numbered = not any(map(row.at, telling)) and not any(part.pictures for part in row.rich.values())
            if not is_only_numbered:
                yield self._finished(row, self._question(row))

    def cards(self) -> Iterator[Draft | Skip]:
        for row in self._rows:
            front, back = self._stem(row), self._part(row, self._columns.key)
            if not (front.is_blank and back.is_blank):
                yield self._finished(row, flashcard(row.where, front, back, row.at(self._columns.group)))

    def marked(self, row: Row) -> tuple[list[int], list[Part]]:
        """For a table without a key: the options that are starred or bold, and all of them without stars."""
        by_star, options = ticked_or_starred([self._part(row, at) for at in self._columns.options])
        return by_star or standing_out(options), options

    def _finished(self, row: Row, item: Draft | Skip) -> Draft | Skip:
        if shift := self._commas.shift_in(row):
            return Skip(row.where, shift)
        if _UNPLAYABLE_TYPE.search(kind := fold(row.at(self._columns.type)[:30])):
            return other_kind(row.where, kind)
        if isinstance(item, Skip):
            return item
        failed = (
            f"a cell shows {cell[:20]}, as a failed formula does" for cell in filter(_FAILED.fullmatch, row.cells)
        )
        stem = item.stem.with_loss(*self._commas.doubts_about(row), *failed)
        return Draft(item.where, stem, item.right, item.wrong, self._part(row, self._columns.explanation), item.card)

    def _question(self, row: Row) -> Draft | Skip:
        columns, key, stem = self._columns, row.at(self._columns.key), self._with_context(self._stem(row), row)
        others = [self._part(row, at) for at in (*columns.options, *columns.wrong)]
        if all(part.is_blank for part in others) and (is_true := truth(key)) is not None:
            return true_or_false(row.where, stem, is_true)
        if columns.wrong or not columns.options:
            return Draft(row.where, stem, [self._part(row, columns.key)], others)
        if columns.key is None:
            right, others = self.marked(row)
        else:
            right = self._meaning.right_options(key, [row.at(at) for at in columns.options]) if key else []
        if not right and key:
            return Skip(row.where, f"its key, '{key[:30]}', names none of its options")
        if not right:
            return Skip(row.where, "it does not say which answer is right")
        wrong = [option for at, option in enumerate(others) if at not in right]
        return Draft(row.where, stem, [others[at] for at in right], wrong)

    def _with_context(self, stem: Part, row: Row) -> Part:
        """A whole sentence may be an example that gives the answer away, so it takes code or a gap."""
        if not (context := row.part(self._columns.context)).text:
            return stem
        heading = self._columns.headings[self._columns.context or 0]
        if re.search(r"__|…|\.\.\.", context.text) or ("code" in heading.lower() and re.search("[=(]", context.text)):
            return joined_parts([stem, context])
        return stem.with_loss(f"what it has under '{heading[:30]}' is not shown")

    def _stem(self, row: Row) -> Part:
        """With any picture that lies beside the columns."""
        is_key = bool(self._columns.options) and not self._columns.wrong
        taken = self._used - ({self._columns.key} if is_key else set()) | {self._columns.explanation}
        beside = (Part(pictures=part.pictures) for at, part in row.rich.items() if part.pictures and at not in taken)
        own = self._part(row, self._columns.question)
        return joined_parts([own, *beside])._replace(is_file_name=own.is_file_name) if row.rich else own

    def _part(self, row: Row, column: int | None) -> Part:
        if column is None or not self._columns.attachments:
            return _with_named_file(row.part(column))
        attached = {
            kind: at for kind in ATTACHMENTS if (at := self._columns.attachments.get((column, kind))) is not None
        }
        own = Part() if column in attached.values() else _with_named_file(row.part(column))
        if not attached:
            return own
        whole = joined_parts([*(_attachment(kind, row.part(at)) for kind, at in attached.items()), own])
        caption = row.at(attached.get("say")) or whole.caption
        return whole._replace(caption=caption, is_file_name=own.is_file_name)


def _with_named_file(part: Part) -> Part:
    """A cell can be just a file's name. Other than an mp3's, that may as well be the answer to a question on files."""
    if "." not in (name := part.text)[-6:] or " " in name:
        return part
    if _SOUND_FILE.fullmatch(name):
        return Part("" if name.lower().endswith("mp3") else name, sound=File(name), is_file_name=True)
    return Part(name, pictures=(File(name),), is_file_name=True) if _PICTURE_FILE.fullmatch(name) else part


def _attachment(kind: str, cell: Part) -> Part:
    files = Part(sound=cell.sound, pictures=cell.pictures, losses=cell.losses)
    if kind == "say":
        return joined_parts([files, spoken(cell.text)]) if cell.text else files
    if _NO_FILE.fullmatch(cell.text) or not files.is_blank:
        return files
    return (
        Part(sound=File(cell.text))
        if kind == "sound" or _SOUND_FILE.fullmatch(cell.text)
        else Part(pictures=(File(cell.text),))
    )
