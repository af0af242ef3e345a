"""Sends each person in a room what they may see of its match."""

from kermis_protocol import updates
from kermis_server.audience.roles import RoomFacts
from kermis_server.audience.visibility import sees_standings
from kermis_server.delivery.frames import Framed, frame, frame_view
from kermis_server.delivery.peer import Peer
from kermis_server.delivery.presence import Presence
from kermis_server.matches import messages
from kermis_server.matches.abridger import Abridger
from kermis_server.matches.ending import Ending
from kermis_server.matches.runner import Runner, encoded


class Publisher:
    """It remembers the view that each was sent, so a move and a change in who may see what are the same to it."""

    def __init__(self, runner: Runner, room: RoomFacts, presence: Presence) -> None:
        self._runner = runner
        self._room = room
        self._presence = presence
        self._seats_told = 0
        self._sent: dict[str | None, bytes] = {}
        """By player, and under None what the feeds have."""
        self._without_standings: dict[str | None, bytes] = {}
        self._abridger = Abridger(runner.kind.abridge) if runner.kind.abridge else None

    def publish(self, now: int) -> None:
        """A view is encoded and framed once, however many get it, unless its game abridges it for each."""
        runner, presence = self._runner, self._presence
        if runner.take_changed():
            self._without_standings.clear()
        if len(runner.seats) != self._seats_told:
            self._seats_told = len(runner.seats)
            presence.broadcast(frame(self._opening()))
        public = self._view_for(None)
        is_one_for_all = public is runner.views[None] and not runner.kind.private_views
        before, self._sent = self._sent, {None: public}
        frames: dict[bytes, Framed] = {}
        public_before = before.get(None)
        abridger = self._abridger
        if abridger:  # the last view is whole, and whoever has moved to a feed gets that one's
            abridger.forget(before.keys() if runner.is_over else before.keys() - presence.direct.keys())
        for player, peer in presence.direct.items():
            view = self._sent[player] = public if is_one_for_all else self._view_for(player)
            if abridger and peer.revision > 1:
                framed = abridger.frame(player, player if player in runner.seats else None, view, now)
            elif view == before.get(player, public_before):
                continue
            elif (framed := frames.get(view)) is None:
                framed = frames[view] = frame_view(now, view)
            if framed:
                peer.send(framed if player in runner.seats else self._with_aside(framed, player))
        if presence.crowd_size and self._is_news_to_the_feeds(before):
            for_the_crowd = self._with_aside(frames.get(public) or frame_view(now, public), None)
            for feed in presence.feeds:
                feed.post_view(for_the_crowd)

    def catch_up(self, peer: Peer, now: int) -> None:
        """For someone who has just arrived."""
        player = peer.player
        view = self._sent[player] = self._view_for(player)
        frames = frame_view(now, view)
        if self._abridger:
            self._abridger.forget([player])
        peer.send(frame(self._opening()))
        peer.send(frames if player in self._runner.seats else self._with_aside(frames, player))

    def send_results(self, ending: Ending) -> None:
        for player, peer in self._presence.direct.items():
            peer.send(frame(ending.result_for(self._room, player)))
        for feed in self._presence.feeds:
            feed.post(frame(ending.result_for(self._room, None)))

    def _is_news_to_the_feeds(self, before: dict[str | None, bytes]) -> bool:
        """Also for one who has just moved into a feed with a view that is no longer theirs, as a former owner does."""
        public = self._sent[None]
        return public != before.get(None) or any(
            before[player] != public for player in before.keys() - self._sent.keys()
        )

    def _view_for(self, player: str | None) -> bytes:
        runner = self._runner
        seat = player if player in runner.seats and player not in runner.gone else None
        if sees_standings(self._room, player) or runner.is_over:
            return runner.views.get(seat) or runner.views[None]
        if seat not in self._without_standings:
            assert runner.kind.view_without_standings
            self._without_standings[seat] = encoded(runner.kind.view_without_standings(runner.game, seat))
        return self._without_standings[seat]

    def _with_aside(self, view: Framed, player: str | None) -> Framed:
        aside = self._runner.kind.aside(self._runner.game) if sees_standings(self._room, player) else None
        return Framed(view + frame(updates.Aside(aside=aside))) if aside else view

    def _opening(self) -> updates.Match:
        return messages.with_names(messages.opening(self._runner), self._room.record.renamed)
