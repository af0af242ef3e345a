from tests.support.fair import begin
from tests.support.pilot import client, joining


async def test_a_player_cheers_with_a_digit_and_the_games_keys_stay_first(fair):
    ann = await fair.host(game="lights")
    async with client(joining(fair.port, ann)) as me:
        await me.shows("Waiting for Ann")
        await begin(ann)
        await me.shows("Round 1", "Space Press", "1 Bravo!")
        assert me.text.split("\n")[-1].startswith(" Space Press")
        await me.press("2")
        await me.shows("WOW!")


async def test_a_game_with_digits_keeps_them_until_after_its_end_and_cheers_have_a_menu(fair, monkeypatch):
    monkeypatch.setattr("kermis_client.screens.room.cheers._STRAY_DIGITS_MS", 60_000)
    ann = await fair.host(game="bridges")
    async with client(joining(fair.port, ann)) as me:
        await me.shows("Waiting for Ann")
        await begin(ann)
        await me.shows("Enter Go")
        await ann.do("stop")
        await me.shows("The host stopped the match")
        await me.press("1")
        await me.app.screen.run_action("choose_cheer")
        await me.click("Ouch!")
        await me.shows("OUCH!")
        assert [list(batch.cheers) for _, batch in me.state.cheers] == [["ouch"]]
