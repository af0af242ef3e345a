"""The packs that the desk keeps."""

from tests.support.school import open_lesson, send_to_desk, teacher_of

QUESTIONS = b"Question,Right,Wrong\n" + b"".join(b"Ask %d?,Good,Bad\n" % n for n in range(400)) + b"Alone?,Good,\n"
UNCLEAR = b"Who | what?,Good,Bad\nWhere?,Good too,Bad too\n"


async def test_a_dropped_file_shows_what_was_read_and_is_there_next_time(fair, teacher):
    kept = await send_to_desk(teacher, "pack", "C:\\tests\\Week 3.csv", QUESTIONS)
    assert (kept["pack"], kept["question_count"], len(kept["questions"])) == ("Week-3", 400, 50)
    assert [remark["where"] for remark in kept["skipped"]] == ["line 402"]
    await fair.restart()
    teacher = await teacher_of(fair)
    assert [pack["pack"] for pack in (await teacher.fetch("list_kept_packs", "kept_packs"))["packs"]] == ["Week-3"]
    last = await teacher.fetch("kept_pack", "kept_pack", pack="Week-3", start=399)
    assert [question["sign"]["text"] for question in last["questions"]] == ["Ask 399?"]
    await open_lesson(teacher, pack="Week-3")
    await teacher.do("add_bot")
    await teacher.do("delete_kept_pack", pack="Week-3")
    assert (await teacher.refusal("start"), list((fair.data / "kept-packs").iterdir())) == ("bad_settings", [])


async def test_an_ambiguous_file_is_settled_by_labelling_its_columns(fair, teacher):
    kept = await send_to_desk(teacher, "pack", "mixed.csv", UNCLEAR)
    assert (kept["asks_for"], kept["rows"][0]) == ("columns", ["Who | what?", "Good", "Bad"])
    await teacher.do("settle_kept_pack", pack="mixed", columns="question,wrong,right")
    await fair.restart()
    kept = await (await teacher_of(fair)).fetch("kept_pack", "kept_pack", pack="mixed")
    assert (kept["problem"], kept["questions"][0]["answers"][0]["text"]) == (None, "Bad")


async def test_a_pack_is_replaced_only_when_that_is_asked_for(teacher):
    await send_to_desk(teacher, "pack", "week.csv", QUESTIONS)
    for name in ("WEEK.txt", "general.csv"):
        assert (await send_to_desk(teacher, "pack", name, UNCLEAR))["code"] == "name_taken"
    assert (await teacher.fetch("kept_pack", "kept_pack", pack="week"))["question_count"] == 400
    assert (await send_to_desk(teacher, "pack", "WEEK.txt", UNCLEAR, replace=True))["problem"]
    assert len((await teacher.fetch("list_kept_packs", "kept_packs"))["packs"]) == 1


async def test_a_name_is_never_a_path_and_a_file_past_the_limit_is_refused_at_once(fair, teacher):
    names = [(await send_to_desk(teacher, "pack", name, UNCLEAR))["pack"] for name in ("../../up.csv", "CON.csv", "?")]
    assert names == ["up", "pack-CON", "pack"]
    assert await teacher.refusal("delete_kept_pack", pack="../kermis") == "not_found"
    assert await teacher.refusal("desk_upload", kind="pack", name="a", size=2**30, offset=0, data=b"a") == "bad_upload"
    assert await teacher.refusal("desk_upload", kind="pack", name="a", size=9, offset=5, data=b"a") == "bad_upload"
