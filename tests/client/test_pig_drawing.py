import pytest
from PIL import Image, ImageColor, ImageDraw
from textual.content import Content

from kermis_client.art.dice import resting_die, tumbling_die
from kermis_client.art.palette import NIGHT
from kermis_client.art.picture import Caption
from kermis_client.games.pig.log import log_lines, merged
from kermis_client.games.pig.race import Lane, bar, race
from kermis_client.games.pig.timeline import TUMBLE_MS, shown_at
from kermis_client.widgets.scene import draw_row
from kermis_protocol.games.pig import PigView
from tests.server.games.test_pig import play, table


def count_pips(die):
    image = Image.new("RGB", (die.width + 2, die.height + 2), "green")
    image.paste(die, (1, 1), die)
    pips = 0
    for spot in ((x, y) for x in range(image.width) for y in range(image.height)):
        if image.getpixel(spot) == ImageColor.getrgb(NIGHT):
            ImageDraw.floodfill(image, spot, (255, 0, 0))
            pips += 1
    return pips


@pytest.mark.parametrize("face", range(1, 7))
def test_a_die_shows_separate_pips_at_every_size_and_lands_on_its_face(face):
    assert {count_pips(resting_die(face, size, 0)) for size in range(10, 40)} == {face}
    assert count_pips(tumbling_die(face, 40, 0, (0, 0, 0))) == face


def test_the_outcome_is_held_back_until_the_dice_land():
    view = PigView(**play(table([5, 6, 2, 3, 1, 1], dice=2), "rhhrr", now=1000).view(None))
    in_the_air, landed = (shown_at(view, 1000 + age, animated=True) for age in (TUMBLE_MS - 1, TUMBLE_MS))
    assert (in_the_air.turn, in_the_air.scores["A"], in_the_air.turn_total) == ("A", 11, 5)
    assert (landed.turn, landed.scores["A"], landed.reaction.kind) == ("B", 0, "wipeout")
    assert shown_at(view, 1000, animated=False).tumble is None


@pytest.mark.parametrize(
    ("banked", "at_risk", "drawn"),
    [
        (0, 0, "··········"),
        (45, 0, "████▌·····"),
        (40, 30, "████▒▒▒···"),
        (40, 2, "████▒·····"),
        (90, 50, "█████████▒"),
    ],
)
def test_a_race_bar_shows_banked_solid_and_at_risk_hatched(banked, at_risk, drawn):
    assert bar(banked, at_risk, 100, 10, "red").plain == drawn


def test_sixteen_players_with_wide_names_fit_in_eight_rows():
    lanes = [Lane("李小龍" * 8, "red", 99, 20, False, i == 3, "away") for i in range(16)]
    assert [line.cell_length for line in race(lanes, 100, 80, spaced=False).split("\n")] == [80] * 8


def test_the_log_has_a_line_for_each_turn_and_keeps_what_has_left_the_view():
    game, events = table([4, 5, 3, 5, 5, 5, 2, 1], content={"pig": ["Bad luck, {player}: {points}."]}), []
    for move in "rrrrrhrrr":
        events = merged(events, PigView(**play(game, move).view(None)).events)
    names = {"A": Content("Ann"), "B": Content("[b]{points}")}
    assert [line.plain.strip() for line in log_lines(events, names, 80, 5)] == [
        "Ann 4 5 3 5 5 → banks 22",
        "[b]{points} 5 2 1 → pig, loses 7  Bad luck, [b]{points}: 7.",
    ]
    assert merged(events, events[:2]) == events[:2]


def test_a_row_of_pixels_becomes_half_blocks_with_its_caption_on_top():
    red, blue = b"\xff\0\0\xff", b"\0\0\xff\xff"
    strip = draw_row(red * 8 + red * 2 + blue * 6, (Caption(5, 0, "猫x"),))
    assert (strip.text, strip.cell_length) == ("  ▀▀猫x▀", 8)
