"""Views that leave out what a client has already, or does not show. Only revision 2 gets them."""

from kermis_protocol.model import GameData

PARTIAL = "partial"
"""The key that is true in such a view."""


def completed(before: GameData, view: GameData) -> GameData:
    """In a partial view each map of maps is laid over the one `before`, entry by entry and field by field.

    So `{"racers": {"ann": {"level": 2}}}` keeps the other racers, and Ann's other fields. All else is as it stands.
    """
    if not view.get(PARTIAL):
        return view
    return {key: _laid_over(before.get(key), value, 2) for key, value in view.items() if key != PARTIAL}


def _laid_over(old: object, new: object, depth: int) -> object:
    if depth and isinstance(old, dict) and isinstance(new, dict):
        return old | {key: _laid_over(old.get(key), value, depth - 1) for key, value in new.items()}
    return new
