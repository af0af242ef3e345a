"""Class lists, as schools export them and teachers paste them."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from kermis_content.class_list import read_class_list
from kermis_content.pack import BadFile
from kermis_protocol.desk_requests import LONGEST_PUPIL_NAME, MOST_CLASS_LIST_BYTES, MOST_PUPILS
from tests.support.documents import as_csv, as_docx, as_ods, as_xls, as_xlsx, document, saved_by

NAMES = ["Sam Smith", "Zoë van den Berg", "Ann O'Neil"]
MAGISTER = [
    ["Klassenlijst 2B"],
    ["Stamnummer", "Voornamen", "Roepnaam", "Tussenvoegsel", "Achternaam", "Geboortedatum", "Naam ouder", "Mentor"],
    [1001, "Samuel John", "Sam", "", "Smith", "01-02-2012", "Jane Smith", "P. Bos"],
    [1002, "Zoë Maria", "Zoë", "van den", "Berg", "03-04-2012", "Piet van den Berg", "P. Bos"],
    [1003, "Ann", "", "", "O'Neil", "05-06-2012", "Pat O'Neil", "P. Bos"],
    ["Aantal leerlingen: 3"],
]


def read(data):
    return read_class_list(data.encode() if isinstance(data, str) else data)


def refusal(data):
    with pytest.raises(BadFile) as raised:
        read(data)
    return raised.value.fault.cause


def many(count):
    return [f"Sam {chr(65 + number // 26 % 26)}{chr(97 + number % 26)}son" for number in range(count)]


@pytest.mark.parametrize(
    "text",
    [
        "Sam Smith\r\n  Zoë  van den Berg \r\n\r\nAnn O'Neil\r\n",
        "1. Sam Smith\n2) Zoë van den Berg\n3 Ann O'Neil",
        "•\tSam Smith\n- Zoë van den Berg\n* Ann O'Neil",
        "Sam Smith <sam@s.example>\nZoë van den Berg zoe@s.example\nAnn O'Neil (ann@s.example)",
        "Sam Smith, sam@s.example\nZoë van den Berg, zoe@s.example\nAnn O'Neil",
        "Sam Smith\nsam@s.example\nZoë van den Berg\nzoe@s.example\nAnn O'Neil\nann@s.example",
        "Sam Smith, Zoë van den Berg, Ann O'Neil",
        "Sam Smith, Zoë van den Berg and Ann O'Neil.",
        "Sam Smith, Zoë van den Berg,\nAnn O'Neil",
        "Sam Smith\tZoë van den Berg\tAnn O'Neil",
        "Smith, Sam <sam@s.example>; Berg, Zoë van den <zoe@s.example>; O'Neil, Ann <ann@s.example>",
        "Name\nSam Smith\nZoë van den Berg\nAnn O'Neil",
        '"Smith, Sam"\n"van den Berg, Zoë"\n"O\'Neil, Ann"',
        "Smith, Sam\nBerg, Zoë van den\nAnn O'Neil",
        "Smith, Sam\nBerg, van den, Zoë\nO'Neil, Ann",
        "Smith, Sam, 7B, M\nvan den Berg, Zoë, 7B, F\nO'Neil, Ann, 7B, F",
        "1001 Sam Smith 01-02-2012 M\n1002 Zoë van den Berg 03-04-2012 V\n1003 Ann O'Neil 05-06-2012 V",
        "Sam Smith (mother: Jane)\nZoë van den Berg - new\nAnn O'Neil [7B]",
        "Class 7B\nTeacher: Pat Jones\nSam Smith\nZoë van den Berg\nAnn O'Neil\nTotal 3",
        "Class 7B: Sam Smith, Zoë van den Berg, Ann O'Neil",
        "French\nSam Smith\nZoë van den Berg\nAnn O'Neil",
        "French\n\nSam Smith\nZoë van den Berg\nAnn O'Neil",
        "French\nMrs Jones\n1. Sam Smith\n2. Zoë van den Berg\n3. Ann O'Neil",
        "Teachers\nPat Jones\nStudents\nSam Smith\nZoë van den Berg\nAnn O'Neil",
        "Pat Jones (teacher)\nSam Smith\nZoë van den Berg\nAnn O'Neil",
        "1\tSam Smith\tM\tMr Bos\n2\tZoë van den Berg\tF\tMr Bos\n3\tAnn O'Neil\tF\tMr Bos",
        "Sam Smith\tStudent\nZoë van den Berg\tStudent\nPat Jones\tTeacher\nAnn O'Neil\tStudent",
        "Sam\t\tSmith\tman\nZoë\tvan den\tBerg\tvrouw\nAnn\t\tO'Neil\tvrouw",
        "Smith;Sam\nvan den Berg;Zoë\nO'Neil;Ann",
        "Sam,Smith,1001\nZoë,van den Berg,1002\nAnn,O'Neil,1003",
        "Sam Smith          Male\nZoë van den Berg   Female\nAnn O'Neil         Female",
        "Imię;Nazwisko;Klasa\nSam;Smith;2b\nZoë;van den Berg;2b\nAnn;O'Neil;2b",
        "| Name | Class |\n|---|---|\n| Sam Smith | 7B |\n| Zoë van den Berg | 7B |\n| Ann O'Neil | 7B |",
    ],
)
def test_a_pasted_list_gives_its_names(text):
    assert read(text).names == NAMES


@pytest.mark.parametrize(
    "headings",
    [
        "Parent first name,Student Last Name,Student First Name",
        "Username,Surname,Name",
        "Legal Forename,Legal Surname,Preferred Forename",
        "Teacher,Last_Name,First_Name",
        "name,longName,foreName",
        "Klassenlehrer,Name,Vorname",
        "Erziehungsberechtigte,Nachname des Schülers,Rufname",
        "Nom du responsable,Nom de l'élève,Prénom",
        "Nombre del tutor,Apellidos,Nombre",
        "Naam ouder,Naam,Voornaam",
    ],
)
def test_the_columns_are_told_by_their_headings(headings):
    assert read(f"{headings}\nPat,Smith,Sam\nKim,van den Berg,Zoë\nLou,O'Neil,Ann").names == NAMES


@pytest.mark.parametrize(
    "text",
    [
        'Student,ID,Section\n    Points Possible,,\n"Smith, Sam",1,7B\n"van den Berg, Zoë",2,7B\n"O\'Neil, Ann",3,7B\n'
        '"Student, Test",4,7B',
        "Last Name,First Name,Email Address,Quiz\nDate,,,3 May\nPoints,,,10\nClass average,,,7\n"
        "Smith,Sam,s@s.example,6\nvan den Berg,Zoë,z@s.example,7\nO'Neil,Ann,a@s.example,8",
        "1. Summary\nMeeting title\tFrench\nAttended participants\t4\n\n2. Participants\nName\tEmail\tRole\n"
        "Pat Jones\tp@s.example\tOrganizer\nSam Smith\ts@s.example\tAttendee\n"
        "Zoë van den Berg\tz@s.example\tPresenter\nAnn O'Neil (Guest)\t\tAttendee\n\n"
        "3. In-Meeting Activities\nName\tEmail\tRole\nSam Smith\ts@s.example\tAttendee",
        "Name,Class\nSmith, Sam,7B\nvan den Berg, Zoë,7B\nAnn O'Neil,7B",
        "Name,Preferred name\nSam Smith,Sammy\nZoë van den Berg,\nAnn O'Neil,Annie",
        "Naam;Roepnaam;Tussenvoegsel\nSmith;Sam;\nBerg;Zoë;van den\nO'Neil;Ann;-",
        "Surname Forename\tReg\nSmith Sam\t7B\nvan den Berg Zoë\t7B\nO'Neil Ann\t7B",
        "Name,Pupil\nJane Smith,Sam Smith\nPiet Berg,Zoë van den Berg\nPat O'Neil,Ann O'Neil",
        "Parent,,Pupil,\nFirst name,Last name,First name,Last name\nJo,Ray,Sam,Smith\nAl,Day,Zoë,van den Berg\n"
        "Bo,May,Ann,O'Neil",
        'sep=;\n"Last name";"First name"\nSmith;Sam\n"Berg, van den";Zoë\n;\nLast name;First name\nO\'Neil;Ann',
    ],
)
def test_an_export_gives_only_its_pupils(text):
    assert read(text).names == NAMES


@pytest.mark.parametrize("saved", [as_csv, as_xlsx, as_xls, as_ods, lambda rows: as_csv(rows, ";")])
def test_every_kind_of_spreadsheet_is_read_alike(saved):
    assert read(saved([list(map(str, row)) for row in MAGISTER])).names == NAMES


def test_a_csv_that_a_spreadsheet_left_in_one_column_is_split():
    assert read(as_xlsx([[";".join(map(str, row))] for row in MAGISTER])).names == NAMES


def test_a_list_or_a_table_in_word_is_read():
    table = (word := document(["Our class"])).add_table(4, 2)
    for row, name in zip(table.rows, ["Name", *NAMES], strict=True):
        row.cells[1].text, row.cells[0].text = name, "Nr"
    assert read(saved_by(word)).names == read(as_docx([f"# {name}" for name in NAMES])).names == NAMES


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Nombre;Primer apellido;Segundo apellido\nMaría José;García;de la Cruz", ["María José García de la Cruz"]),
        (
            "García López, María José\nRuiz Díaz, Juan\nGil Sanz, Ana",
            ["María José García López", "Juan Ruiz Díaz", "Ana Gil Sanz"],
        ),
        ("DUPONT Marie\nLE GALL Jean Paul", ["Marie DUPONT", "Jean Paul LE GALL"]),
        ("King, Jr., Martin\nSam Smith, Jr.\nLe, Van", ["Martin King Jr.", "Sam Smith Jr.", "Van Le"]),
        ("Ellen Page\nMentor Krasniqi\nJo Child\nLuc Parent\nSam S.\nSam 2", None),
        ("王伟\nمحمد علي\nप्रिया शर्मा\nNguyễn Văn An", None),
        ("Pupil 1\nPupil 2\nStudent C", None),
        ("Schuler, Max\nKind, Eva", ["Max Schuler", "Eva Kind"]),
        ("Jan Vader\nAl Day\n\nBo Ray\nCy Fox\nDi May", ["Jan Vader", "Al Day", "Bo Ray", "Cy Fox", "Di May"]),
        ("Ann\nBob\nEl\nMan\nJo", None),
    ],
)
def test_names_from_anywhere_stay_whole(text, names):
    assert read(text).names == (names or text.split("\n"))


def test_a_plain_list_has_no_notes():
    assert read("\n".join(NAMES)).notes == read("First name,Last name\nSam,Smith").notes == []


def test_namesakes_are_told_apart():
    found = read("ID,Name\n1001,Sam Smith\n1002,sam smith\n1003,Sam Smith (2)\n1001,Sam Smith")
    assert found.names == ["Sam Smith", "sam smith (3)", "Sam Smith (2)"]
    assert "taken once" in found.notes[0]
    assert "told apart" in found.notes[1]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Name,Class\nSam Smith,7A\nAnn Lee,7B", "several classes or groups, which were all read: 7A, 7B"),
        ("Class 7A\nSam Smith\nClass 7B\nAnn Lee", "several classes"),
        ("Sam\tSmith\nAnn\tLee", "the order of the names is a guess"),
        ("Sam Smith\nMrs Jones", "as a teacher or parent: line 2 (Mrs Jones)"),
        ("ID,Name\n1001,Sam Smith\n1002,", "line 3"),
        ("First name,Sirname\nSam,Smith", "Only a part of each name"),
        ("First name,Last name,Class\n,Smith,7B", "surname is missing: line 2 (Smith)"),
        ("Sam (Sammy) Smith", "beside the name"),
    ],
)
def test_what_is_left_out_or_guessed_is_noted(text, note):
    assert note in " ".join(read(text).notes)


def test_a_name_is_cleaned_and_cut_to_fit():
    long, same, escaped = read(f"{'Na' * 40}\n{'Na' * 41}\nSam\u202e\u00a0Smith").names
    assert (len(long), len(same), escaped) == (LONGEST_PUPIL_NAME, LONGEST_PUPIL_NAME, "Sam Smith")
    assert same.endswith(" (2)")


def test_the_encoding_can_be_named():
    assert read_class_list("Łukasz Żak".encode("cp1250"), "cp1250").names == ["Łukasz Żak"]


def test_a_whole_year_on_one_line_loses_nobody():
    assert read(", ".join(many(150))).names == many(150)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "no pupils' names"),
        ("First name,Last name", "no pupils' names"),
        ("sam@s.example\nann@s.example", "no pupils' names"),
        ("Parent name,Email\nJane Smith,j@s.example\nPat Lee,p@s.example", "no pupils' names"),
        ("Sam Smith\tJane Smith\nAnn Lee\tPat Lee", "not clear which columns"),
        ("Sam Smith, Jane Ray\nAnn Lee, Pat Day", "not clear which columns"),
        ("Sam, Ann, Bob\nCat, Dan, Eve", "not clear which columns"),
        ("Name,Name\nSam Smith,Ann Lee", "two columns are headed 'Name'"),
        (b"%PDF-1.7", "paste its names"),
        ("<html><table><tr><td>Sam Smith", "paste its names"),
        (b"PK\x03\x04 and no more", "damaged"),
        pytest.param("\n".join(many(MOST_PUPILS + 1)), "a class holds 200", id="pupils"),
        pytest.param("Sam\n" * 4000, "3,000 rows", id="lines"),
        pytest.param("x" * (MOST_CLASS_LIST_BYTES + 1), "512 KiB", id="bytes"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_cause(data, cause):
    assert cause in refusal(data)


def test_a_large_office_file_is_refused_before_it_is_read():
    with ZipFile(data := BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", " " * 5 * 2**20)
    assert "unpacks to more than 4 MiB" in refusal(data.getvalue())
    assert "3,000 rows" in refusal(as_ods([["Sam"]], times=50_000))
