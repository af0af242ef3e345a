from hypothesis import given
from hypothesis import strategies as st

from kermis_server.delivery.spectator_feed import SpectatorFeed
from kermis_server.delivery.traffic import Traffic
from tests.support.clocks import ManualClock


class Watcher:
    def __init__(self):
        self.got = []

    def send(self, frames):
        self.got += frames.split()

    send_at_once = send


def crowd(feed, size):
    watchers = [Watcher() for _ in range(size)]
    for watcher in watchers:
        feed.add(watcher)
    return watchers


def test_a_burst_of_views_reaches_spectators_as_the_newest_one():
    feed = SpectatorFeed(clock := ManualClock(), Traffic())
    [watcher] = crowd(feed, 1)
    for step in range(50):
        feed.post_view(b"view%d " % step)
    feed.post(b"result ")
    assert watcher.got == []
    clock.skip(0.1)
    assert watcher.got == [b"view49", b"result"]


def test_twenty_views_a_second_all_arrive():
    feed = SpectatorFeed(clock := ManualClock(), Traffic())
    watchers = crowd(feed, 200)
    for step in range(40):
        feed.post_view(b"%d " % step)
        clock.skip(0.05)
    assert all(len(watcher.got) == 40 for watcher in watchers)


def test_a_crowd_is_served_in_slices_with_turns_of_the_loop_between():
    feed = SpectatorFeed(clock := ManualClock(), Traffic())
    watchers = crowd(feed, 1000)
    feed.post_view(b"view ")
    [first_slice] = clock.alarms
    first_slice.callback()
    assert 0 < sum(bool(watcher.got) for watcher in watchers) <= 100


@given(st.lists(st.sampled_from(["view", "other", "join", "leave", "wait", "slice"]), max_size=60))
def test_each_spectator_gets_everything_of_their_stay_in_order_but_superseded_views(steps):
    feed = SpectatorFeed(clock := ManualClock(), Traffic())
    owed = {watcher: [] for watcher in crowd(feed, 70)}
    present = list(owed)
    for number, step in enumerate(steps):
        if step in ("view", "other"):
            frame = f"{step}{number}".encode()
            (feed.post_view if step == "view" else feed.post)(frame + b" ")
            for watcher in present:
                owed[watcher].append(frame)
        elif step == "join":
            present += crowd(feed, 1)
            owed[present[-1]] = []
        elif step == "leave":
            feed.discard(present.pop(0))
        elif step == "wait":
            clock.skip(0.02)
        elif alarm := next(iter(clock.alarms), None):
            alarm.cancel()
            alarm.callback()
    clock.skip(1)
    for watcher, frames in owed.items():
        newest = [frame for frame in frames if frame.startswith(b"view")][-1:]
        assert watcher.got == [f for f in frames if f.startswith(b"other") or f in newest or f in watcher.got]
