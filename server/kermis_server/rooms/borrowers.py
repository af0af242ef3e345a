"""Which lent seat each borrower holds, on the whole server."""

from kermis_server.store.open_rooms import MemberRecord


class Borrowers:
    def __init__(self) -> None:
        self._seats: dict[str, str] = {}
        self._borrowers: dict[str, str] = {}

    def seat_of(self, identity: str) -> str | None:
        return self._seats.get(identity)

    def note(self, member: MemberRecord) -> None:
        self.forget(member.player)
        if member.loan:
            self._seats[member.loan.player], self._borrowers[member.player] = member.player, member.loan.player

    def forget(self, seat: str) -> None:
        if borrower := self._borrowers.pop(seat, None):
            del self._seats[borrower]
