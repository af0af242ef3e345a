"""What it takes for two columns to be flashcards, and which wrong answers those borrow."""

import pytest

from kermis_content.pack import BrokenPack
from kermis_content.readers import read_pack
from kermis_content.writer import write_native
from tests.support.banks import gist, read, warned
from tests.support.documents import as_docx, as_xlsx

CARDS = [("dog", "de hond"), ("cat", "de kat"), ("horse", "het paard"), ("sheep", "het schaap")]


def lines(between):
    return "\n".join(map(between.join, CARDS))


def sides(pack):
    return [(front, back) for front, back, _ in gist(pack)]


@pytest.mark.parametrize(
    "text",
    [
        f"Noun,Article\n{lines(',')}",
        f"Beast\tDier\n{lines(chr(9))}",
        f"Unit 3 - Animals\n{lines(' - ')}",
        f"Animals\n{lines(';')}",
        f"Our farm - pets and cattle\n\n{lines(' - ')}",
        lines(" - ").replace("\nhorse", "\nLesson 2 - Cattle\nhorse"),
    ],
)
def test_a_heading_or_a_title_is_no_card(tmp_path, text):
    pack = read(tmp_path, text)
    assert (sides(pack), "taken for a heading" in warned(pack)) == (CARDS, True)


def test_a_first_row_that_may_be_either_is_settled_by_the_user(tmp_path):
    text = "Monday,Montag\ndog,Hund\ncat,Katze"
    with pytest.raises(BrokenPack) as refusal:
        read(tmp_path, text)
    assert [len(read(tmp_path, text, columns=each).questions) for each in refusal.value.doubt.examples] == [2, 3]


def test_a_first_row_like_the_others_plays_and_is_named(tmp_path):
    assert "'Painter | Birthplace' at line 1" in warned(
        read(tmp_path, "Painter,Birthplace\nHals,Antwerp\nSteen,Leiden")
    )


@pytest.mark.parametrize(
    "text",
    [
        "1.\tWho came?\n2.\tWho left?\n3.\tWho stayed?",
        "Ann: Hello\nBob: Hi\nAnn: Tea\nBob: Yes\nAnn: Milk\nBob: No",
        "If it rains, we stay in.\nWhen it stops, we go out.\nAfter the trip, we eat.",
        "1,B\n2,A\n3,C",
        "1. dog\ta. Kuh\n2. cat\tb. Hund\n3. cow\tc. Katze",
    ],
)
def test_two_columns_are_not_enough_to_be_cards(tmp_path, text):
    with pytest.raises(BrokenPack, match="it has two columns, but"):
        read(tmp_path, text)


@pytest.mark.parametrize(
    "data",
    [
        f"#separator:Comma,,\n#html:true,,\n{lines(',')}",
        f'"#separator:tab";\n#html:false;\n{lines(";")}',
        as_xlsx([["#separator:tab"], ["#html:true"], *CARDS]),
        as_docx([f"# {front} – {back}" for front, back in CARDS]),
    ],
    ids=range(4),
)
def test_cards_are_the_same_after_another_program_has_saved_them(tmp_path, data):
    pack = read(tmp_path, data)
    assert (sides(pack), pack.skipped) == (CARDS, [])


@pytest.mark.parametrize("between", [",", "\t", " - "])
def test_a_side_can_have_commas_and_a_back_a_second_line(tmp_path, between):
    text = "dune|a hill, of sand\nbay, cove|a bend in\nthe coast\nreef|a ridge\nebb|low water".replace("|", between)
    assert sides(read(tmp_path, text))[:2] == [("dune", "a hill, of sand"), ("bay, cove", "a bend in the coast")]


def test_a_title_between_cards_is_not_added_to_a_back(tmp_path):
    pack = read(tmp_path, lines("\t").replace("\nhorse", "\nCattle\nhorse"))
    assert (sides(pack), len(pack.skipped)) == (CARDS, 1)


def test_a_separator_of_ones_own_is_named(tmp_path):
    with pytest.raises(BrokenPack) as refusal:
        read(tmp_path, lines("##"))
    assert sides(read(tmp_path, lines("##"), separator=refusal.value.doubt.examples[0])) == CARDS


def test_a_card_borrows_from_its_own_class_script_and_length(tmp_path):
    long = "a ridge of sand that the wind has heaped up"
    backs = {
        "verb": ["lopen", "eten", "zien"],
        "noun": ["hond", "kat", "кот", "дом", f"{long} 1", f"{long} 2", "12", "7"],
    }
    rows = (f"word {back},{back},{group}" for group, own in backs.items() for back in own)
    wrong = {right: set(wrong) for _, right, wrong in gist(read(tmp_path, "\n".join(["Front,Back,Word class", *rows])))}
    assert [wrong[back] for back in ("lopen", "hond", "кот", f"{long} 1", "12")] == [
        {"eten", "zien"},
        {"kat"},
        {"дом"},
        {f"{long} 2"},
        {"7"},
    ]


def test_a_card_borrows_none_of_its_own_meanings_in_either_direction(tmp_path):
    pack = read(tmp_path, "groot\tbig, large\nenorm\tlarge\nklein\tsmall\nmini\tsmall")
    assert [wrong for _, _, wrong in gist(pack)[:2]] == [["small"], ["small"]]
    backward = pack.backward(pack.questions[2])
    assert (backward.sign.text, backward.right.text) == ("small", "klein")
    assert {sign.text for sign in backward.wrong} == {"groot", "enorm"}


def test_cards_are_still_cards_in_kermiss_own_format(tmp_path):
    write_native(
        pack := read(tmp_path, "Front,Back,Class\n" + lines(",").replace("\n", ",pet\n", 2)), tmp_path / "a.xml"
    )
    assert read_pack(tmp_path / "a.xml").questions == pack.questions


@pytest.mark.parametrize(
    "cards",
    [
        [("How are you?", "Hoe gaat het?"), ("Good morning", "Goedemorgen"), ("Thank you", "Dank je")],
        [("Hello", "Hallo"), ("English", "Englisch"), ("question", "Frage"), ("Yes", "Ja")],
        [("The cell wall", "the outer layer."), ("The Golgi body", "packs proteins.")],
        [("word 1", "meaning 1"), ("week 2", "semaine 2"), ("word 3", "meaning 3")],
    ],
)
@pytest.mark.parametrize("between", [",", "\t"])
def test_cards_that_look_like_something_else_all_play(tmp_path, cards, between):
    assert sides(read(tmp_path, "\n".join(map(between.join, cards)))) == cards
