"""The pictures and words of the other ways to play, without a server."""

import asyncio
import hashlib
import io
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from kermis_client.art.photo import Album, Photo
from kermis_client.art.sign_type import largest_scale, set_in_type
from kermis_client.art.sprites import glyphs_of, sheet
from kermis_client.games.bridges.cards import hold_card, layout_for, write_answers
from kermis_client.games.bridges.crossing import crossing_picture
from kermis_client.games.bridges.dashboard import poll_gauges
from kermis_client.games.bridges.emphasis import Phrase
from kermis_client.games.bridges.face import Face, Faces, Reading
from kermis_client.games.bridges.lesson import enlarged_picture, hold_mistake
from kermis_client.games.bridges.poll import Votes, poll_picture
from kermis_client.games.bridges.poll_layout import poll_layout
from kermis_client.games.bridges.timeline import pose_at
from kermis_client.screens.room.how_to import how_to
from kermis_protocol.games.bridges import OUTCOME_MS, BridgesSettings, BridgesView, Poll
from tests.client.test_bridges_drawing import SETTINGS, WAITING, faces_of
from tests.support.waiting import until

LONG = [" ".join(f"{letter}word{n}" for n in range(12)) for letter in "abcd"]
PHOTOS = [None, None, Photo(), *(Photo(Image.new("RGB", size)) for size in ((400, 300), (1, 400), (400, 1)))]
FACES = st.builds(Face, st.sampled_from(["", "Één", "猫" * 40, "word " * 400]).map(Phrase), st.sampled_from(PHOTOS))


def words_in(picture):
    return {word for caption in picture.captions for word in caption.text.split()}


def test_four_long_answers_fit_the_smallest_screen_without_turning_a_page():
    faces, every_word = faces_of("Which?", *LONG), set(" ".join(LONG).split())
    layout, pose = layout_for(80, 38, faces), pose_at(WAITING, SETTINGS, 10_000)
    scene = crossing_picture(layout, pose, 0, 2, 0)
    write_answers(scene, layout, pose, faces, 2, Reading())
    hold_card(scene, layout, pose, faces.question, Reading())
    assert words_in(scene) >= every_word
    assert (
        words_in(poll_picture(poll_layout(80, 38, faces, has_notices=True), faces, Votes(), Reading(), 0)) >= every_word
    )


def test_every_word_of_the_longest_explanation_is_shown_in_turn():
    explanation = " ".join(f"w{n}" for n in range(420))
    faces, held, revealed = faces_of("Which?", *LONG)._replace(explanation=Face(Phrase(explanation))), set(), set()
    for page in range(20):
        picture = crossing_picture(layout_for(80, 38, faces), pose_at(WAITING, SETTINGS, 0), 0, None, 0)
        hold_mistake(picture, faces, 0, 1, Reading(turned=page), is_mine=True)
        held |= words_in(picture)
        layout = poll_layout(80, 38, faces, has_notices=False)
        revealed |= words_in(poll_picture(layout, faces, Votes(0, 1, [1, 2, 3, 4]), Reading(turned=page), 0))
    assert held & revealed >= set(explanation.split())


def test_a_large_screen_sets_a_question_for_all_in_large_type():
    faces = faces_of("Where is Liège?", "België", "France")
    assert poll_picture(poll_layout(160, 80, faces, has_notices=True), faces, Votes(), Reading(), 0).captions == []


def test_large_type_keeps_case_and_accents_and_gives_up_on_what_it_cannot_spell():
    words = ["ecole", "école", "ècole", "Ecole", "eçole"]
    assert len({set_in_type(word, (), "black", 40, 1).tobytes() for word in words}) == len(words)
    assert [largest_scale(text, 40, 8) for text in ("école", "猫", "antidisestablishment")] == [1, 0, 0]
    assert all(
        len(rows) == 6 and len(set(map(len, rows))) == 1 for rows in glyphs_of(sheet("sign_type")["letters"]).values()
    )


@given(
    st.integers(4, 260),
    st.integers(4, 70),
    st.builds(Faces, FACES, st.lists(FACES, min_size=2, max_size=4).map(tuple), st.none() | FACES),
    st.integers(0, 7000),
    st.lists(st.integers(0, 64), max_size=4),
)
def test_any_signs_can_be_drawn_at_any_size(width, rows, faces, now, spread):
    size, pose, reading = (width, 2 * rows), pose_at(WAITING, SETTINGS, now), Reading(now)
    layout = layout_for(*size, faces)
    scene = crossing_picture(layout, pose, 0, 1, now)
    write_answers(scene, layout, pose, faces, 1, reading)
    hold_card(scene, layout, pose, faces.question, reading)
    hold_mistake(scene, faces, 0, 1, reading, is_mine=True)
    votes = Votes(0, now % 4 if spread else None, spread, notices=["1/2"])
    poll = poll_picture(poll_layout(*size, faces, has_notices=not spread), faces, votes, reading, now)
    enlarged = enlarged_picture(*size, faces.question, "Question", reading)
    assert scene.image.size == poll.image.size == enlarged.image.size == size


def test_in_a_test_a_wrong_answer_crosses_its_own_bridge_without_a_flare():
    car = WAITING._replace(rivers=1, wrong=1, was_right=False, side="third")
    pose = pose_at(car, BridgesSettings(mode="test"), 2000, right=0)
    assert (pose.opened, pose.drive > 1, pose.flare, pose.wrong) == (2, True, 0, 1)


@pytest.mark.parametrize(("mode", "was_right"), [("race", False), ("test", False), ("test", None)])
def test_a_car_whose_mistake_may_be_held_rests_in_sight(mode, was_right):
    car, settings = WAITING._replace(was_right=was_right, side="left"), BridgesSettings(mode=mode, hold_mistakes=True)
    pose = pose_at(car, settings, 10 * OUTCOME_MS)
    assert (1 <= pose.drive < 2.5, pose.fade, pose.is_reversing) == (True, 0, False)


def test_a_question_that_is_open_past_its_time_is_said_to_be_waiting():
    view, poll = BridgesView(step=0, road=[], opens_at=1000), Poll(answered=1, expected=2, closes_at=9000)
    said = [poll_gauges(view, poll, SETTINGS, now).plain for now in (0, 5000, 9500)]
    assert [word in line for word, line in zip(("opens in 1", "0:04", "Waiting"), said, strict=True)] == [True] * 3


@pytest.mark.parametrize("mode", ["race", "test", "together"])
@pytest.mark.parametrize("more", [{}, {"verdicts": False}, {"hold_mistakes": True, "ask_again": True}])
def test_each_way_to_play_has_a_how_to_that_fits(mode, more):
    text = how_to(SimpleNamespace(game="bridges", settings={"mode": mode} | more)).plain
    assert len(text.split("\n")) <= 6
    assert max(map(len, text.split("\n"))) <= 76
    assert ("wins" in text) == (mode == "race")


@pytest.mark.parametrize(("kind", "side", "is_shown"), [("JPEG", 1024, True), ("PNG", 8, False), ("JPEG", 3000, False)])
async def test_only_a_jpeg_of_a_sensible_size_is_shown(kind, side, is_shown):
    Image.new("RGB", (side, 8)).save(file := io.BytesIO(), kind)
    album = Album(lambda picture: asyncio.sleep(0, file.getvalue()))
    photo = album.photo(hashlib.sha256(file.getvalue()).hexdigest())
    await until(lambda: photo.image or photo.is_missing)
    assert (photo.image is not None) == is_shown
