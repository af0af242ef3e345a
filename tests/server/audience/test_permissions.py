"""For each role, game and phase: a request is refused exactly when the room does not list it."""

from typing import get_args

import pytest

from kermis_protocol.desk_requests import DeskRequest
from kermis_protocol.requests import Request
from tests.server.audience.lesson import SETTINGS, Lesson

TYPES = [request.type_name() for request in get_args(get_args(Request)[0]) if not issubclass(request, DeskRequest)]
"""Those of the desk have nothing to do with a room."""
PHASES = ["lobby", "full lobby", "countdown", "playing", "paused", "finished", "scored"]
HOSTS = ["owner", "heir", "stand-in", "stand-in for a teacher"]
ROLES = ["host", "pupil", "spectator", "projector"]
THE_GAMES_OWN_REFUSALS = ("not_your_turn", "stale_step", "too_early")
MOVES = {
    "pig": {"kind": "roll"},
    "bridges": {"kind": "answer", "side": "left"},
    "lights": {"kind": "press", "at": 0},
    "cubes": {"kind": "click", "at": 0, "x": 0, "y": 0},
    "cemetery": {"kind": "nudge"},
}


def lesson_in(folder, game, phase, host):
    lesson = Lesson(folder, game)
    teacher, act = lesson.teacher, {"game": game, "settings": SETTINGS[game]}
    lesson.let_the_class_in()
    if phase == "full lobby":
        teacher.do("configure", settings=SETTINGS[game] | {"seats": 3})
    if phase == "scored":
        teacher.do("set_playlist", acts=[act, act], teams=2)
    if host != "stand-in":
        teacher.do("edit_room", chat_off=True, locked=True)
    if game == "pig" and phase == "lobby" and host == "stand-in":
        lesson.pupil.do("add_guest", name="Guest")
    if host == "heir":
        teacher.do("leave")
    elif host != "owner":
        lesson.lose_the_teachers_link()
    if "lobby" not in phase:
        lesson.host.do("start")
    if phase in PHASES[3:]:
        lesson.wait(3)
    if phase == "paused":
        lesson.host.do("pause")
    if phase in ("finished", "scored"):
        end_the_match(lesson)
    return lesson


def end_the_match(lesson):
    """Dark Cemetery's minute is not waited for, since it would be needed hundreds of times."""
    if lesson.game == "cemetery":
        lesson.room.phases.command({"kind": "finish"})
    lesson.play_to_the_end()


def sound_fields(kind, lesson, person):
    """What a request needs, so that only the sender's role or the room's state can be a reason to refuse it."""
    room, game, other = person.latest["room"], lesson.game, lesson.rival.player
    guests = [member["player"] for member in room["members"] if member["keyboard"] == person.player]
    wants_to_play = person.player in room["waiting"] + [m["player"] for m in room["members"] if m["role"] == "player"]
    return {
        "hello": {"protocol": 1, "name": "Again"},
        "sync": {"sent": 0},
        "create_room": {"game": game},
        "join_room": {"code": "OTHER"},
        "set_role": {"role": "spectator" if wants_to_play else "player"},
        "set_look": {"character": "crab", "colour": "rose" if person is lesson.host else "steel"},
        "chat": {"text": "Hello"},
        "add_guest": {"name": f"With {person.name}"},
        "remove_guest": {"player": guests[0] if guests else other},
        "move": {"move": MOVES[game] | {"step": 1}},
        "list_scores": {"game": game},
        "list_choices": {"game": "pig"},
        "audio": {"audible": True},
        "cursor": {"x": 1, "y": 1},
        "command": {"command": {"kind": "finish"}},
        "set_team": {"player": other, "team": 0},
        "configure": {"settings": room["settings"]},
        "upload": {"name": "a.csv", "size": 9, "offset": 0, "data": b"abc"},
        "seat_board": {"board": 1, "name": "Board"},
        "kick": {"player": other},
        "rename": {"player": other, "name": "Renamed"},
        "hand_over": {"player": other},
        "pick_name": {"pupil": "nobody"},
        "set_pupil": {"player": other},
        "give_seat": {"seat": other, "player": lesson.spectator.player},
    }.get(kind, {})


def situation(lesson):
    """A request that changes this has spoilt the lesson for the next."""
    state = lesson.room.state
    people = [(member.player, member.role, member.waiting) for member in state.roster if member.is_person]
    return state.record.phase, state.record.host, state.record.playlist is None, state.record.voting, people


@pytest.mark.parametrize("host", HOSTS)
@pytest.mark.parametrize("phase", PHASES)
@pytest.mark.parametrize("game", SETTINGS)
def test_a_request_is_refused_exactly_when_it_is_not_listed(tmp_path, game, phase, host):
    lesson, wrong = lesson_in(tmp_path, game, phase, host), []
    at_first = situation(lesson)
    for role in ROLES:
        for kind in TYPES:
            lesson.wait(0.15)  # for the updates that are held back
            if situation(lesson) != at_first:
                lesson = lesson_in(tmp_path, game, phase, host)
                at_first = situation(lesson)
                lesson.wait(0.15)
            person = getattr(lesson, role)
            is_listed = kind in person.latest["room"]["allowed"]
            refusal = person.refusal(kind, **sound_fields(kind, lesson, person))
            is_refused = refusal is not None and not (kind == "move" and refusal in THE_GAMES_OWN_REFUSALS)
            if is_listed == is_refused:
                wrong.append((role, kind, refusal))
    assert wrong == []


@pytest.mark.parametrize("host", HOSTS)
@pytest.mark.parametrize("phase", PHASES)
def test_a_field_of_edit_room_is_refused_exactly_when_it_is_not_editable(tmp_path, phase, host):
    changes = {"title": "New", "password": "new", "locked": True, "unlisted": True}
    changes |= {"standings_hidden": True, "generated_names": True, "chat_off": host == "stand-in"}
    lesson = lesson_in(tmp_path, "lights", phase, host)
    lesson.wait(0.15)
    for person in (lesson.pupil, lesson.host):
        editable = person.latest["room"]["editable"]
        accepted = [field for field, value in changes.items() if not person.refusal("edit_room", **{field: value})]
        assert sorted(accepted) == sorted(editable)


@pytest.mark.parametrize(
    ("phase", "powers"),
    [("lobby", {"start"}), ("playing", {"pause"}), ("paused", {"resume"}), ("scored", {"next_game"})],
)
def test_a_teachers_stand_in_may_do_what_a_pupil_may_and_keep_the_matches_going(tmp_path, phase, powers):
    lesson = lesson_in(tmp_path, "bridges", phase, "stand-in for a teacher")
    lesson.wait(0.15)
    assert set(lesson.deputy.latest["room"]["allowed"]) ^ set(lesson.pupil.latest["room"]["allowed"]) == powers
