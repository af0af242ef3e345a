"""After a match of two: the graph of the winning chances, each player's costliest decisions, and the luck."""

from string import ascii_uppercase

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widget import Widget

from kermis_client.art.palette import CREAM, GOLD, HAZE, MINT, NIGHT, PINK, colour_of
from kermis_client.connection.state import read_game_data
from kermis_client.games.pig.graph import Rival, graph
from kermis_client.page import Page
from kermis_client.widgets.line import Line, fit
from kermis_client.widgets.title_bar import TitleBar
from kermis_protocol.games.pig import SLIPS_KEPT, PigAccount, PigDetails, PigSlip
from kermis_protocol.looks import look_of_seat
from kermis_protocol.text import counted
from kermis_protocol.updates import Result

_ACCOUNT_WIDTH = 36
_LONGEST_NAME = 16
_VERBS = {"roll": "rolled on", "hold": "held", "timeout": "timed out on", "away": "was away on"}


class PigReview(Page):
    HELP = (
        "The graph shows who was more likely to win at each move, if both had played perfectly from there on. "
        "Above the middle the first player is ahead, and below it the second.\n\n"
        "All figures are percentage points of the chance to win. A player's luck is what their own rolls gave or "
        "took, compared with an average roll. A slip is a choice that was worse than the other one, and the "
        "letters mark the costliest, with the scores at the time.\n\n"
        "In the sum at the top, luck is the one player's less the other's, and so are decisions."
    )
    DEFAULT_CSS = """
    PigReview {
        .story { height: 1fr; }
        .sum { text-align: center; margin-bottom: 1; }
        Graph { height: 1fr; text-wrap: nowrap; }
        .accounts { height: 5; margin-top: 1; align-horizontal: center; }
        .accounts Line { width: 36; margin: 0 4 0 0; }
        .accounts Line:last-child { margin: 0; }
        &.-tall .story { padding: 2 0; }
        &.-tall .accounts { margin-top: 2; }
        &.-wide .story { margin: 0 8; }
        &.-wide .accounts Line:first-child { margin-right: 20; }
    }
    """

    def __init__(self, result: Result) -> None:
        """Raises `Unreadable`."""
        super().__init__()
        self._details = read_game_data(PigDetails, result.details)
        first, second = (_rival(result, account, side) for side, account in enumerate(self._details.accounts))
        self._rivals = first, second

    def body(self) -> ComposeResult:
        details, letters = self._details, lettered(self._details)
        marks = {letter: slip.move for slip, letter in letters.items()}
        accounts = (
            Line(account_text(account, side, self._rivals[side], letters), classes="prose")
            for side, account in enumerate(details.accounts)
        )
        yield TitleBar("Luck or skill?", f"the chance to win, over {counted(details.moves, 'move')}")
        yield Vertical(
            Line(summed_up(details, self._rivals), classes="sum"),
            Graph(details, self._rivals, marks),
            Horizontal(*accounts, classes="accounts"),
            classes="story",
        )


class Graph(Widget):
    def __init__(self, details: PigDetails, rivals: tuple[Rival, Rival], marks: dict[str, int]) -> None:
        super().__init__()
        self._subject = details, rivals, marks

    def render(self) -> Content:
        return graph(*self._subject, *self.size)


def lettered(details: PigDetails) -> dict[PigSlip, str]:
    """In the order in which they happened."""
    slips = (slip for account in details.accounts for slip in account.costliest[:SLIPS_KEPT])
    return dict(zip(sorted(slips, key=lambda slip: slip.move), ascii_uppercase, strict=False))


def summed_up(details: PigDetails, rivals: tuple[Rival, Rival]) -> Content:
    """For whoever ended ahead. Luck takes the rounding, so that the sum is right as it is shown."""
    side = int(details.curve[-1] < 0.5)
    start, end = (round(abs(side - chance), 3) for chance in (details.curve[0], details.curve[-1]))
    decisions = round(details.accounts[1 - side].cost - details.accounts[side].cost, 3)
    return Content.assemble(
        (rivals[side].name, f"bold {rivals[side].colour}"),
        (f" began at {start:.1%}   ", CREAM),
        _points(end - start - decisions),
        " luck   ",
        _points(decisions),
        " decisions   ",
        (f"= {end:.1%}".replace("100.0%", "100%"), f"bold {GOLD}"),
    )


def account_text(account: PigAccount, side: int, rival: Rival, letters: dict[PigSlip, str]) -> Content:
    heading = Content.assemble((f"{'▲▼'[side]} {rival.name}", f"bold {rival.colour}"), ("'s luck", CREAM))
    slips = f"  {counted(account.slips, 'slip')}"
    lines = [_entry(heading, account.luck)]
    if not account.slips:
        return Content("\n").join([*lines, Content.styled("  ★ Every decision was perfect", f"bold {GOLD}")])
    lines.append(_entry(Content.styled(slips + " in all" * (account.slips > SLIPS_KEPT), CREAM), -account.cost))
    for slip in account.costliest[:SLIPS_KEPT]:
        deed = f" {_deed(slip)} at {slip.banked}–{slip.rival}"
        told = Content.assemble("  ", (letters[slip], f"bold {NIGHT} on {GOLD}"), (deed, HAZE))
        lines.append(_entry(told, -slip.cost).stylize("not bold", told.cell_length))
    return Content("\n").join(lines)


def _deed(slip: PigSlip) -> str:
    if slip.kind == "hold" and slip.turn_total == 0:
        return "passed"
    return f"{_VERBS.get(slip.kind, 'held')} {slip.turn_total}"


def _entry(words: Content, chance: float) -> Content:
    figure = _points(chance)
    return fit(words, _ACCOUNT_WIDTH - figure.cell_length) + figure


def _points(chance: float) -> Content:
    points = round(100 * chance, 1)
    if points == 0:
        return Content.styled("±0.0", HAZE)
    return Content.styled(f"{points:+.1f}".replace("-", "−"), f"bold {MINT if points > 0 else PINK}")


def _rival(result: Result, account: PigAccount, side: int) -> Rival:
    standing = next((each for each in result.standings if each.player == account.player), None)
    name = Content(standing.name if standing else "?").truncate(_LONGEST_NAME, ellipsis=True).plain
    return Rival(name, colour_of((standing and standing.look) or look_of_seat(side)))
