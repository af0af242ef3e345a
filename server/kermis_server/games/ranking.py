"""From how each seat did to its place."""

from collections.abc import Callable, Mapping

from kermis_server.games.contract import Placing


def placed(
    ranks: Mapping[str, tuple[int, ...]], score: Callable[[str], int], note: Callable[[str], str] = lambda seat: ""
) -> list[Placing]:
    """A lower rank is better. Equal ones share a place, and stay in the order given."""
    order = sorted(ranks.values())
    return [
        Placing(seat, 1 + order.index(ranks[seat]), score(seat), note(seat))
        for seat in sorted(ranks, key=ranks.__getitem__)
    ]
