"""The log: one line for each turn, with what the commentator made of it."""

from collections.abc import Mapping, Sequence

from textual.content import Content

from kermis_client.art.palette import CREAM, GOLD, HAZE, MINT, PINK
from kermis_client.games.pig.timeline import LOSSES, ROLLS, Shown
from kermis_protocol.games.pig import PigEvent

_EVENTS_KEPT = 200
_ROLLS_SHOWN = 7


def merged(known: Sequence[PigEvent], recent: Sequence[PigEvent]) -> list[PigEvent]:
    """A view has only the last few events. After a gap, or a seek in a replay, the log starts afresh."""
    if not recent:
        return []
    earlier = [event for event in known if event.number < recent[0].number]
    if earlier and earlier[-1].number + 1 != recent[0].number:
        earlier = []
    return [*earlier, *recent][-_EVENTS_KEPT:]


def log_lines(events: Sequence[PigEvent], names: Mapping[str, Content], width: int, height: int) -> list[Content]:
    """The newest `height` lines. `names` has each player's name in their colour."""
    turns: list[list[PigEvent]] = []
    for event in events:
        if turns and turns[-1][-1].kind in ROLLS and turns[-1][-1].player == event.player:
            turns[-1].append(event)
        else:
            turns.append([event])
    lines = []
    for turn in turns[-height:]:
        name = names.get(turn[0].player, Content("?"))
        facts = Content.assemble(" ", name, " ", _facts(turn))
        remark = turn[-1].remark or next((event.remark for event in reversed(turn) if event.remark), "")
        said = Content.styled(remark.replace("{player}", name.plain), f"italic {HAZE}")
        if remark and facts.cell_length + 2 + said.cell_length > width:
            lines += [facts, Content("   ") + said]
        else:
            lines.append(Content.assemble(facts, "  ", said))
    return [line.truncate(max(1, width), ellipsis=True) for line in lines[-height:]]


def deed(shown: Shown, goal: int) -> str:
    """What follows the mover's name in a headline."""
    if (event := shown.reaction) is None:
        return "can hold to win!" if shown.scores.get(shown.turn, 0) + shown.turn_total >= goal else "has the dice"
    if event.kind in LOSSES:
        return "meets the pig!" if event.kind == "pig" else "is wiped out!"
    return "wins!" if event.kind == "win" else f"banks {event.points}" if event.points else "passes"


def _facts(turn: Sequence[PigEvent]) -> Content:
    throws = ["+".join(map(str, event.dice)) for event in turn if event.dice]
    is_partial = len(throws) > _ROLLS_SHOWN or turn[0].stake > 0
    rolls = Content.styled(" ".join(["…"] * is_partial + throws[-_ROLLS_SHOWN:]), CREAM)
    last = turn[-1]
    if last.kind in ROLLS:
        return rolls
    if last.kind in LOSSES:
        word = "wiped out" if last.kind == "wipeout" else "pig"
        ending = Content.styled(f"{word}, loses {-last.points}" if last.points else word, PINK)
    elif last.kind == "win":
        ending = Content.styled(f"banks {last.points} and wins", f"bold {GOLD}")
    elif last.kind == "left":
        ending = Content.styled("leaves", HAZE)
    else:
        why = {"timeout": "out of time, ", "away": "away, "}.get(last.kind, "")
        ending = Content.styled(f"{why}banks {last.points}" if last.points else f"{why}passes", MINT)
    return Content.assemble(rolls, (" → ", HAZE), ending) if throws else ending
