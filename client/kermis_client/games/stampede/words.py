"""What is said under the paddock: the headline, the clock and the scores."""

import math
from collections.abc import Mapping, Sequence

from textual.content import Content

from kermis_client.art.palette import CREAM, HAZE, MINT, NIGHT, colour_of
from kermis_client.games.stampede.paddock import Figure
from kermis_client.games.stampede.timeline import Runner, Shown
from kermis_client.widgets.line import fit
from kermis_protocol.games.stampede import LANDING_MS, MoveKind, StampedeView
from kermis_protocol.text import counted

ENTRY_WIDTH = 20
_CLOCK_CELLS = 8


def headline(shown: Shown, herd: Sequence[Figure]) -> str:
    """What is happening, as the whole room would say it."""
    standing = [figure.runner for figure in herd if figure.runner.is_standing]
    bankers = [figure.name for figure in herd if figure.runner.has_just_banked]
    if shown.stage == "reveal":
        return f"{len(bankers)} bank!" if len(bankers) > 1 else f"{bankers[0] if bankers else 'Nobody'} banks!"
    return {
        "rolling": "Rolling...",
        "choosing": "Bank or stay?",
        "pig": f"The pig! {counted(len(standing), 'pancake')}",
        "safe": "All safe!",
        "next": "All stand!",
    }[shown.stage]


def headcount(shown: Shown, herd: Sequence[Figure]) -> str:
    """To follow the headline, where there is room."""
    chosen = [figure.runner.has_chosen for figure in herd if figure.runner.is_standing]
    return f" {sum(chosen)} of {len(chosen)} chosen" if shown.stage == "choosing" else ""


def own_headline(shown: Shown, own: Runner, made: MoveKind | None, *, is_made: bool) -> str:
    """Empty if there is nothing to say that the room is not told too."""
    if own.is_trampled:
        return f"Flattened! You lose {shown.pot}."
    if own.has_just_banked:
        return f"You bank {own.takings}!"
    if own.verdict == "right":
        return "You called the pig!" if own.call == "pig" else "Right! And the next?"
    if own.is_standing and shown.stage == "choosing":
        chosen = "Banking" if made == "bank" else "Staying" if made else "Chosen"
        return f"{chosen}. Shh!" if is_made else f"▶ Bank {shown.pot} or stay?"
    if not own.is_standing and shown.stage in ("choosing", "reveal"):
        return f"You say: {'the pig' if made == 'call_pig' else 'safe'}" if is_made else "Call the next roll!"
    return ""


def time_left(view: StampedeView, now: int) -> tuple[float, int]:
    """As a share of the time to choose, and in whole seconds."""
    whole_ms = max(1, view.until - view.since - LANDING_MS)
    left_ms = max(0, min(whole_ms, view.until - now))
    return left_ms / whole_ms, min(999, math.ceil(left_ms / 1000))


def clock(view: StampedeView, now: int) -> str:
    share, seconds = time_left(view, now)
    full = math.ceil(_CLOCK_CELLS * share)
    return f"{'●' * full}{'○' * (_CLOCK_CELLS - full)} {seconds:>2} s"


def ranked(herd: Sequence[Figure], scores: Mapping[str, int]) -> list[tuple[int, Figure, int]]:
    """Place, figure and score, the best first."""
    scored = sorted(((figure, scores.get(figure.runner.player, 0)) for figure in herd), key=lambda pair: -pair[1])
    order = [score for _, score in scored]
    return [(1 + order.index(score), figure, score) for figure, score in scored]


def score_table(herd: Sequence[Figure], scores: Mapping[str, int], width: int, rows: int) -> Content:
    """The best that fit, down each column in turn. One's own is always among them."""
    entries, columns = ranked(herd, scores), max(1, width // ENTRY_WIDTH)
    shown = entries[: rows * columns]
    if own := [entry for entry in entries[rows * columns :] if entry[1].is_me]:
        shown[-1:] = own
    cell_width = min(2 * ENTRY_WIDTH, width // max(1, math.ceil(len(shown) / rows)))
    cells = [_entry(*entry, cell_width) for entry in shown]
    return Content("\n").join(Content().join(cells[row::rows]) for row in range(rows))


def _entry(place: int, figure: Figure, score: int, width: int) -> Content:
    colour = colour_of(figure.look)
    name = fit(figure.name, min(width - 9, 16)).stylize(
        f"bold {NIGHT} on {colour}" if figure.is_me else f"bold {colour}"
    )
    points = (f"{score:>4} ", f"bold {MINT if figure.runner.has_just_banked else CREAM}")
    return fit(Content.assemble((f"{place:>3} ", HAZE), name, points), width)
