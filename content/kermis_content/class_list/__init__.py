"""A class list, as a school exports it or a teacher pastes it. Only the pupils' names are taken from it."""

from kermis_content.class_list.headed import read_headed
from kermis_content.class_list.headings import find_header, is_about_adults
from kermis_content.class_list.headless import read_headless
from kermis_content.class_list.roll import Roll
from kermis_content.class_list.tables import read_tables
from kermis_protocol.desk_updates import ClassList


def read_class_list(data: bytes, encoding: str | None = None) -> ClassList:
    """The names as "First infix Last", in the file's order. Raises `BadFile`."""
    roll = Roll()
    tables = read_tables(data, encoding, roll.notes)
    of_pupils = [table for table in tables if not is_about_adults(table.title)] or tables
    headed = [table for table in of_pupils if find_header(table.rows)]
    chosen = headed or sorted(of_pupils, key=lambda table: -len(table.rows))[:1]
    for table in chosen:
        if header := find_header(table.rows):
            read_headed(table.rows, header, roll)
        else:
            read_headless(table.rows, roll)
    if len(chosen) > 1:
        roll.note("Several sheets or tables were read as one class", [table.title for table in chosen])
    roll.note("Not read", [table.title for table in tables if table not in chosen])
    return roll.finished()
