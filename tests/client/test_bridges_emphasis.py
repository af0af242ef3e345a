"""Bold, italic, underlined, struck and highlighted text, on the card, the bridges and the review."""

from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from kermis_client.art.picture import Picture
from kermis_client.games.bridges.cards import hold_card, write_answers
from kermis_client.games.bridges.cues import Cues
from kermis_client.games.bridges.face import Reading
from kermis_client.games.bridges.timeline import pose_at
from kermis_client.widgets.scene import draw_row
from kermis_protocol.games.bridges import BridgesView, Emphasis, Sign
from tests.client.test_bridges_drawing import LAYOUTS, SETTINGS, WAITING
from tests.client.test_bridges_screens import QUICK, until_open
from tests.support.camera import strips_of
from tests.support.emphasis import always_ask, sign
from tests.support.packs import write_pack
from tests.support.pilot import client, joining
from tests.support.waiting import until

SOUND = "0" * 64


def drawn(layout=LAYOUTS[0], page=0, speaker=None, **signs):
    words = Cues(speaker, SETTINGS, None).faces(BridgesView(step=0, road=[], **signs))
    picture, pose = Picture(Image.new("RGB", layout.size)), pose_at(WAITING, SETTINGS, 10_000)
    write_answers(picture, layout, pose, words, None, Reading(turned=page))
    hold_card(picture, layout, pose, words.question, Reading(turned=page))
    return [draw_row(bytes(8 * layout.width), (c,)) for c in picture.captions if not c.text.endswith("↓")]


def written_in(strips, style):
    return "".join(text for strip in strips for text, own, _ in strip if getattr(own, style, None))


def test_stretches_overlap_and_are_counted_in_code_points():
    strips = drawn(question=sign("😀猫 <b>a<u>犬</b>c</u> <i>d<s>e</s></i> <mark>f</mark>."))
    styles = ("bold", "underline", "italic", "strike", "reverse")
    assert [written_in(strips, style) for style in styles] == ["a犬", "犬c", "de", "e", "f"]


def test_text_is_bold_unless_one_of_the_three_signs_has_bold_of_its_own():
    assert written_in(drawn(question=sign("<u>Ask</u>"), left=sign("L"), right=sign("R")), "bold") == "LRAsk"
    assert written_in(drawn(question=sign("Ask"), left=sign("<b>L</b>"), right=sign("R")), "bold") == "L"


@pytest.mark.parametrize("layout", LAYOUTS, ids=str)
@pytest.mark.parametrize("place", ["question", "left"])
def test_emphasis_follows_its_words_over_lines_and_pages(layout, place):
    long = sign(" ".join(f"plain猫 <u>{n}犬 {n}</u>x" for n in range(60)))
    pages = (written_in(drawn(layout, page, **{place: long}), "underline") for page in range(30))
    assert "".join(pages).replace(" ", "").startswith("".join(f"{n}犬{n}" for n in range(60)))


@pytest.mark.parametrize("speaker", [None, SimpleNamespace(can_say=lambda sound: True)], ids=["muted", "heard"])
def test_neither_the_note_nor_the_caption_takes_any_emphasis(speaker):
    spoken = Sign(text="record", sound=SOUND, caption="x", emphasis=[Emphasis(start=2, end=99, style="underline")])
    assert written_in(drawn(speaker=speaker, left=spoken), "underline") == "cord"


@given(
    st.text("a 猫😀\u0301ש", max_size=90),
    st.lists(st.builds(Emphasis, start=st.integers(0, 99), end=st.integers(0, 99) | st.just(2**31)), max_size=8),
)
def test_no_offsets_change_the_text_or_its_place(text, emphasis):
    plain, styled = Sign(text=text), Sign(text=text, emphasis=emphasis)
    assert [strip.text for strip in drawn(question=styled, left=styled)] == [
        strip.text for strip in drawn(question=plain, left=plain)
    ]


@pytest.mark.parametrize("no_colour", ["", "1"], ids=["colour", "no colour"])
async def test_a_race_its_mistakes_and_its_report_show_emphasis(open_fair, tmp_path, monkeypatch, no_colour):
    if no_colour:
        monkeypatch.setenv("NO_COLOR", no_colour)
    monkeypatch.setattr("kermis_client.screens.room.stage._LAST_LOOK_MS", 0)
    beyond = Sign(text="Bad [b]", emphasis=[Emphasis(start=4, end=500, style="strike")])
    always_ask(monkeypatch, sign("She <b>ran</b> <u>quickly</u>"), sign("Good <mark>adverb</mark>"), beyond)
    fair = await open_fair(packs=write_pack(tmp_path / "packs"))
    ann = await fair.host(game="bridges", settings=QUICK | {"pack": "test", "questions": 1}, role="spectator")
    async with client(joining(fair.port, ann)) as me:

        def shown(*styles):
            return [written_in(strips_of(me.app), style) for style in styles]

        await me.shows("Bridges options")
        await ann.do("hand_over", player=me.state.player)
        await me.click("S  Start")
        await until_open(fair, me, 0)
        await until(lambda: shown("underline", "reverse", "strike") == ["quickly", "adverb", "[b]"])
        await me.click("Bad")
        await until(lambda: me.state.view.car.wrong)
        fair.clock.skip(30)
        await me.click("I  Review")
        await me.shows("She ran quickly", "✗ Bad [b]")
        assert shown("underline", "reverse", "strike") == ["quickly", "adverb", "[b]"]
        assert "ran" in shown("bold")[0]
        assert "She" not in shown("bold")[0]
        await me.press("left")
        await me.shows("1. She ran quickly")
        assert shown("underline") == ["quickly"]
