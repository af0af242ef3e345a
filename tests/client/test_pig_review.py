import re

import pytest

from kermis_client.games.pig.graph import Rival, chance_at, graph
from kermis_client.games.pig.meter import meter
from kermis_client.games.pig.race import Lane
from kermis_client.games.pig.review import account_text, lettered, summed_up
from kermis_protocol.games.pig import PigAccount, PigChances, PigDetails, PigSlip
from tests.server.games.test_perfect_pig import bot_match, details_of, solved  # noqa: F401
from tests.support.fair import play_out
from tests.support.pilot import client, joining
from tests.support.waiting import until

pytestmark = pytest.mark.usefixtures("solved")
RIVALS = (Rival("Ann", "#5fc8ff"), Rival("Bob", "#ff8fb3"))


def story(curve, moves=None, stride=1, slips=()):
    accounts = [
        PigAccount(player="A", luck=0.25, cost=0.03, slips=len(slips), costliest=list(slips)),
        PigAccount(player="B", luck=-0.1, cost=0, slips=0, costliest=[]),
    ]
    return PigDetails(moves=moves or len(curve) - 1, stride=stride, curve=curve, accounts=accounts)


def test_the_graph_shows_who_leads_by_the_side_of_the_line_and_marks_a_slip_with_its_letter():
    drawn = graph(story([0.5, 0, 0.5, 1]), RIVALS, {"A": 2}, 28, 5)
    assert drawn.plain.split("\n") == [
        " 100% ┤ ▲ Ann         ┊▃▅█",
        " even ┤▁▁▁▁▁▁▁▁▁▁▁▁▁▃▅████",
        "      │ ▅▃███████▃▅   ┊   ",
        " 100% ┤ ▼ …▅▃█▃▅      ┊   ",
        "      ╰───────────────A───",
    ]


def test_a_thinned_curve_keeps_its_shorter_last_stretch():
    details = story([0.5, 0.7, 0.9, 1.0], moves=9, stride=4)
    assert [chance_at(details, move) for move in (0, 2, 8, 8.5, 9)] == pytest.approx([0.5, 0.6, 0.9, 0.95, 1])


@pytest.mark.parametrize("size", [(0, 0), (11, 4), (80, 13), (144, 33)])
@pytest.mark.parametrize(("moves", "stride"), [(1, 1), (1, 2**31), (2**31, 1)])
def test_the_graph_stays_in_its_box_whatever_a_server_claims(size, moves, stride):
    details = story([0.5, 1.0, 0.0, 1.0], moves, stride)
    lines = graph(
        details, (Rival("李小龍" * 2, "#ffffff"), Rival("[b]", "#ffffff")), {"A": 2**31, "B": 0, "C": 0}, *size
    ).split("\n")
    assert len(lines) <= max(1, size[1])
    assert all(line.cell_length <= size[0] for line in lines)


@pytest.mark.parametrize("seed", range(8))
def test_the_sum_is_right_as_it_is_shown(seed):
    text = summed_up(details_of(bot_match(("easy", "normal"), seed)), RIVALS).plain.replace("−", "-")
    start, luck, decisions, end = map(float, re.findall(r"-?[\d.]+", text))
    assert start + luck + decisions == pytest.approx(end) == 100


def test_an_account_names_each_costly_decision_or_says_that_there_was_none():
    details = story([0.5, 1.0], slips=[PigSlip(move=0, kind="hold", banked=41, rival=49, turn_total=7, cost=0.03)])
    ann, bob = (account_text(a, side, RIVALS[side], lettered(details)) for side, a in enumerate(details.accounts))
    assert " ".join(ann.plain.split()) == "▲ Ann's luck +25.0 1 slip −3.0 A held 7 at 41–49 −3.0"
    assert " ".join(bob.plain.split()) == "▼ Bob's luck −10.0 ★ Every decision was perfect"


def test_the_meter_gives_both_chances_and_points_at_the_better_choice():
    lanes = [Lane(name, "red", 0, 0, name == "Bob", False, "") for name in ("Ann", "Bob")]
    drawn = meter(PigChances(step=0, roll=0.7, hold=0.75), lanes, 60)
    assert drawn.plain == "   Ann  25% ━━◆──────── 75%  Bob   roll 70.0%  ▸hold 75.0%  "
    assert drawn.cell_length == 60


async def test_a_spectator_sees_the_chances_and_afterwards_the_review(fair):
    ann, bob = await fair.match(goal=20)
    async with client(joining(fair.port, ann, "spectator")) as me:
        await me.shows("◆", "▸roll")
        await play_out(ann, bob)
        await me.shows("I  Review")
        await me.press("i")
        await me.shows("Luck or skill?", "Ann's luck", "Guest 1's luck", "= 100%")
        await until(lambda: len(re.findall(r"\d slip|was perfect", me.text)) == 2, lambda: me.text)
