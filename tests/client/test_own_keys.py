"""Whatever names a key names the player's own."""

import pytest

from kermis_client.profile import Profile
from kermis_client.widgets.keys import name_keys
from tests.support.pilot import client, joining


@pytest.mark.parametrize(
    ("keys", "named"),
    [
        ({}, "R or Space, H, T"),
        ({"pig": {"r": "h", "h": "r"}, "room": {"t": "f2"}}, "H or Space, R, F2"),
        ({"pig": {"h": "space"}}, "R, Space, T"),
        ({"lobby": {"r": "z"}}, "R or Space, H, T"),
    ],
)
async def test_a_text_names_the_keys_that_work(keys, named):
    Profile().change(keys=keys)
    async with client():
        assert name_keys("<r,space>, <h>, <room:t>", "pig") == named


async def test_buttons_hints_and_instructions_follow_a_remap(fair):
    Profile().change(keys={"lobby": {"r": "z"}, "room": {"t": "f2"}})
    async with client(joining(fair.port, await fair.host())) as me:
        await me.shows("Z  Ready", "Press F2 to chat")
    async with client() as me:
        await me.click("Instructions")
        await me.shows("Z marks you", "F2 opens")
