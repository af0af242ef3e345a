from kermis_protocol import updates
from kermis_server.delivery.frames import frame


async def test_what_waits_is_stored_and_sent_to_the_players_before_a_crowd_is_served(fair):
    ann, fan = await fair.host("Ann"), await fair.guest("Fan")
    sessions, store = fair.server.connections.sessions, fair.server.registry.services.store
    store.journals.begin(ann.room["code"], b"header")
    sessions[ann.player].send(news := frame(updates.Synced(sent=1, now=2)))
    sessions[fan.player].send_at_once(news)
    assert store.journals.journal(ann.room["code"]).header == b"header"
    assert [sessions[wire.player].link.unsent_bytes for wire in (ann, fan)] == [0, 0]
    for wire in (ann, fan):
        await wire.until(lambda wire=wire: {"type": "sync", "sent": 1, "now": 2} in wire.heard)
