import csv
import io
from itertools import groupby, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kermis_client.art.sprites import sheet
from kermis_client.games.bridges.cards import hold_card, write_answers
from kermis_client.games.bridges.crossing import crossing_picture
from kermis_client.games.bridges.emphasis import Phrase
from kermis_client.games.bridges.endings import ending_picture
from kermis_client.games.bridges.face import Face, Faces, Reading
from kermis_client.games.bridges.field import Racer, road_strip
from kermis_client.games.bridges.landscape import landscape_number
from kermis_client.games.bridges.layout import Layout
from kermis_client.games.bridges.report import report_csv
from kermis_client.games.bridges.sky import Light
from kermis_client.games.bridges.timeline import pose_at
from kermis_protocol.games.bridges import OUTCOME_MS, BridgesSettings, Car, Report
from kermis_protocol.updates import Standing

SETTINGS = BridgesSettings()
WAITING = Car("a", 0, 0, 0, 0, 240_000, SETTINGS.opens_at_ms, None, None, 0, None)
LAYOUTS = [Layout(80, 38), Layout(160, 84)]


def faces_of(question, *options):
    return Faces(Face(Phrase(question)), tuple(Face(Phrase(option)) for option in options))


def story(car, length_ms, **tests):
    """The stages that the scene goes through, in order."""
    poses = (pose_at(car, SETTINGS, now) for now in range(0, length_ms, 10))
    stages = ([name for name, test in tests.items() if test(pose)] for pose in poses)
    return [" ".join(stage) for stage, _ in groupby(stages) if stage]


def test_a_question_comes_in_order():
    assert story(
        WAITING,
        SETTINGS.opens_at_ms + 20,
        down=lambda p: p.lift == 0,
        lifting=lambda p: 0 < p.lift < 1,
        boat=lambda p: p.boat is not None,
        card=lambda p: p.card_in > 0 and p.card_aside == 0,
        withdrawing=lambda p: 0 < p.card_aside < 1,
        open=lambda p: p.is_open,
    ) == ["down", "lifting", "boat", "card", "withdrawing", "open"]


def test_a_right_answer_opens_its_barrier_and_crosses_into_a_flare_and_a_fade():
    car = WAITING._replace(rivers=1, was_right=True, side="left")
    assert story(
        car,
        OUTCOME_MS,
        driving=lambda p: 0 < p.drive < 1,
        lowering=lambda p: 0 < p.lift < 1,
        crossing=lambda p: p.drive > 1 and p.barrier == 1 and p.opened == 0,
        flare=lambda p: p.flare > 0,
        fade=lambda p: p.fade > 0,
    ) == ["driving", "lowering", "crossing", "crossing flare", "crossing flare fade"]


def test_a_wrong_answer_opens_the_other_barrier_and_reverses_out_of_sight_without_a_fade():
    car = WAITING._replace(wrong=1, was_right=False, side="left")
    assert story(
        car,
        OUTCOME_MS + 1,
        other=lambda p: p.barrier > 0 and p.opened == 1,
        reversing=lambda p: p.is_reversing,
        gone=lambda p: p.drive == -1,
        fade=lambda p: p.fade > 0,
    ) == ["other", "other reversing", "reversing gone"]
    assert pose_at(car, SETTINGS, 0).wrong == 0
    assert pose_at(WAITING._replace(was_right=False), SETTINGS, 0).fade == 0


def test_the_sky_lightens_with_right_answers_and_darkens_with_wrong_ones_and_with_time():
    def brightness(**changes):
        return sum(Light.of(pose_at(WAITING._replace(**changes), SETTINGS, 0)).colour(0))

    assert brightness(rivers=1) > brightness() > brightness(wrong=1) > brightness(used_ms=200_000)


def test_each_river_has_a_new_landscape():
    numbers = [landscape_number(rivers, 10) for rivers in range(10)]
    assert all(a != b for a, b in pairwise(numbers))


@pytest.mark.parametrize("layout", LAYOUTS, ids=str)
def test_each_ending_has_its_own_picture_and_words(layout):
    pictures = [
        ending_picture(layout, pose_at(WAITING._replace(ending=ending, used_ms=used_ms), SETTINGS, 3000), 0, 3000)
        for ending, used_ms in (("fine", 0), ("bad", 0), ("night", 200_000), ("stranded", 240_000))
    ]
    assert len({p.image.tobytes() for p in pictures}) == len({p.captions[-1].text for p in pictures}) == 4


@pytest.mark.parametrize("layout", LAYOUTS, ids=str)
@pytest.mark.parametrize("selected", [None, 0])
def test_long_text_wraps_and_turns_its_pages_until_every_word_has_been_shown(layout, selected):
    texts = [" ".join(f"{letter}{n}" for n in range(count)) for letter, count in zip("qlr", (200, 45, 2), strict=True)]
    words = faces_of(*texts)
    pose, shown = pose_at(WAITING, SETTINGS, 10_000), set()
    for page in range(12):
        picture = crossing_picture(layout, pose, 0, selected, 0)
        write_answers(picture, layout, pose, words, selected, Reading(turned=page))
        hold_card(picture, layout, pose, words.question, Reading(turned=page))
        assert all(0 <= c.row < layout.height // 2 and len(c.text) <= layout.width - 4 for c in picture.captions)
        shown |= {word for caption in picture.captions for word in caption.text.split()}
    assert shown >= set(" ".join(texts).split())


@given(
    st.integers(4, 260),
    st.integers(4, 70),
    st.integers(0, 7000),
    st.sampled_from([None, "left", "right"]),
    st.booleans(),
    st.sampled_from([None, None, "fine", "night", "stranded"]),
)
def test_the_scene_can_be_drawn_at_any_size_and_time(width, rows, now, side, was_right, ending):
    car = WAITING._replace(side=side, was_right=was_right, wrong=now % 9, used_ms=now * 30, ending=ending)
    layout, pose = Layout(width, 2 * rows), pose_at(car, SETTINGS, now)
    picture = (
        ending_picture(layout, pose, now % 6, now)
        if ending
        else crossing_picture(layout, pose, now % 6, car.option, now)
    )
    write_answers(picture, layout, pose, faces_of("q", "left " * 9, "猫" * 40), car.option, Reading())
    hold_card(picture, layout, pose, Face(Phrase("word " * 30)), Reading())
    assert picture.image.size == layout.size


@pytest.mark.parametrize("name", ["fair", "pig", "holland"])
def test_every_sprite_is_a_rectangle(name):
    assert [key for key, grid in sheet(name)["sprites"].items() if len(set(map(len, grid.split()))) != 1] == []


def test_the_road_strip_shows_initials_or_a_count():
    racers = [Racer(name, "red", lane) for lane, name in enumerate(["Me", "Bob", "Cat", *["X"] * 12])]
    strip = road_strip([1, 0, 2, *[1] * 12], racers, (0, 1), 2, 34)
    assert strip.plain == " ━B━━━━━━━≈▶12━━━━━━≈━C━━ ★ beach"


@pytest.mark.parametrize("separator", ",;")
def test_the_report_is_a_csv_with_totals_in_which_text_stays_text(separator):
    report = Report(questions=["=1+1?", 'Één, "twee"'], marks={"a": ["right", "wrong"], "b": ["right", "unanswered"]})
    standings = [
        Standing(player="a", name="=1+1", place=1, score=1, note="1 wrong"),
        Standing(player="b", name="Zoë", place=2, score=1),
    ]
    data = report_csv(report, standings, separator)
    assert data.startswith(b"\xef\xbb\xbf")
    assert list(csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=separator)) == [
        ["Player", "Place", "Result", "Right", "Wrong", "Unanswered", "Q1: =1+1?", 'Q2: Één, "twee"'],
        ["'=1+1", "1", "1 wrong", "1", "1", "0", "right", "wrong"],
        ["Zoë", "2", "", "1", "0", "1", "right", "unanswered"],
        ["Total right", "", "", "", "", "", "2", "0"],
        ["Total wrong", "", "", "", "", "", "0", "1"],
        ["Total unanswered", "", "", "", "", "", "0", "1"],
    ]
