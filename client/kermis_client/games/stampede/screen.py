"""Stampede's screen, put together."""

import math
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from kermis_client.art.bulletin import Bulletin, BulletinScore, bulletin_picture, bulletin_rows
from kermis_client.art.palette import GOLD, HAZE, PINK, colour_of
from kermis_client.art.picture import Picture
from kermis_client.connection.state import read_game_data
from kermis_client.games.game_screen import GameScreen, Moment
from kermis_client.games.stampede import words
from kermis_client.games.stampede.paddock import Figure, Paddock, paddock_picture
from kermis_client.games.stampede.timeline import Runner, Shown, herd_of, shown_at
from kermis_client.sound.speaker import Speaker
from kermis_client.widgets.button import ActionButton
from kermis_client.widgets.keys import key
from kermis_client.widgets.line import Line, fit
from kermis_client.widgets.scene import Scene
from kermis_protocol.games.stampede import MoveKind, StampedeMove, StampedeSettings, StampedeView
from kermis_protocol.updates import Match

UNCONFIRMED_MS = 1500
"""After so long, a move that no view has confirmed is taken to be lost, and can be made again."""
_HURRY_MS = 1500
_CHOICES = ("bank", "stay")
_LEAST_SCENE_ROWS = 15


class _Sent(NamedTuple):
    step: int
    kind: MoveKind
    at: int


class StampedeScreen(GameScreen):
    INSTRUCTIONS = (
        "Each round everyone stands, and one die is rolled for all. Its face adds to the pot. Then you choose in "
        "secret: bank (<b>) takes the pot and sits you down, and stay (<s>) waits for the next roll. Everyone who "
        "banks gets the whole pot. If the clock runs out, you bank.\n\n"
        "The pig number (the pink face) leaves those who still stand with nothing, and ends the round. A round never "
        "opens with it. In the last round each face adds double. Most points wins.\n\n"
        "While you sit, call the next roll: the pig (<d>) or safe (<f>). That earns no points, but the best caller "
        "gets an award, and one pig is worth five safe rolls. You can also cheer, with <room:1> to <room:4>."
    )
    CONTROLS = {"bank": "<b,enter>", "stay": "<s,space>", "call": "<d> or <f>"}
    KEY_SCOPE = "stampede"
    BINDINGS = [
        key("b,enter", "bank", "Bank"),
        key("s,space", "stay", "Stay"),
        key("d", "call_pig", "Call pig"),
        key("f", "call_safe", "Call safe"),
    ]
    DEFAULT_CSS = """
    StampedeScreen {
        Scene { height: 1fr; }
        .banner { height: 1; background: $panel; }
        .call { width: 1fr; padding: 0 1; text-style: bold; }
        .clock { width: 15; padding-right: 1; text-align: right; }
        .clock.hurry { background: $secondary; color: white; text-style: bold; }
        .banner ActionButton { display: none; }
        .banner.choosing { background: $primary; color: $background; }
        .banner.choosing .choice, .banner.calling .guess { display: block; }
        .joke { height: 1; }
        Scene.bulletin { display: none; }
        &.large-type Scene.bulletin { display: block; }
        &.large-type .banner, &.large-type .joke, &.large-type .scores { display: none; }
    }
    """

    def __init__(self, match: Match, speaker: Speaker | None) -> None:
        super().__init__(match, speaker)
        self._rounds = read_game_data(StampedeSettings, match.settings).rounds
        self._call, self._clock = Line(classes="call"), Line(classes="clock")
        self._banner = Horizontal(
            self._call,
            ActionButton("<b> Bank", "bank", classes="choice quiet"),
            ActionButton("<s> Stay", "stay", classes="choice quiet"),
            ActionButton("<d> Pig!", "call_pig", classes="guess"),
            ActionButton("<f> Safe", "call_safe", classes="guess"),
            self._clock,
            classes="banner",
        )
        self._joke, self._scores = Line(classes="joke"), Line(classes="scores")
        self._large_type = Scene(self._paint_bulletin, classes="bulletin")
        self._paddock: Paddock | None = None
        self._bulletin: Bulletin | None = None
        self._own: Runner | None = None
        self._sent: _Sent | None = None
        self._remark = ""
        self._herd: tuple[Figure, ...] = ()
        self._herd_from: object = None

    def compose(self) -> ComposeResult:
        yield from (self.scene, self._banner, self._joke, self._scores, self._large_type)

    def draw(self, moment: Moment, before: Moment | None) -> None:
        view: StampedeView = moment.view
        shown = shown_at(view, self._rounds, moment.now, animated=moment.animated)
        herd_from = (view, shown._replace(progress=1), moment.members, moment.me, self.match, self.size)
        if herd_from != self._herd_from:
            self._herd_from = herd_from
            self._gather(moment, shown)
        paddock = Paddock(shown, self._herd, view.dice[0], view.pig_number, view.draw, shown.round == self._rounds)
        if paddock != self._paddock:
            if before and self._paddock and shown.stage != self._paddock.shown.stage:
                self._sound(moment, shown)
            self._paddock = paddock
            self.scene.repaint()
        if moment.now >= view.remark_at:
            seats = self.match.seats[view.remark_about : view.remark_about + 1]
            name = next(((moment.members.get(seat.player) or seat).name for seat in seats), "?")
            self._remark = view.remark.replace("{player}", name)
        self._show_words(moment, shown)

    def paint(self, moment: Moment, width: int, height: int) -> Picture | None:
        return paddock_picture(width, height, self._paddock) if self._paddock else None

    def offers(self, moment: Moment) -> dict[str, bool]:
        """They go by what is shown, or they would give a roll away while its die is in the air."""
        may_choose = may_call = False
        if self._own and self._paddock and moment.can_move and not self._own_move(moment)[1]:
            stage = self._paddock.shown.stage
            may_choose = self._own.is_standing and stage in ("rolling", "choosing")
            may_call = not self._own.is_standing and stage in ("choosing", "reveal")
        return dict.fromkeys(_CHOICES, may_choose) | dict.fromkeys(("call_pig", "call_safe"), may_call)

    def action_bank(self) -> None:
        self._move("bank")

    def action_stay(self) -> None:
        self._move("stay")

    def action_call_pig(self) -> None:
        self._move("call_pig")

    def action_call_safe(self) -> None:
        self._move("call_safe")

    def _move(self, kind: MoveKind) -> None:
        if moment := self.moment:
            self._sent = _Sent(moment.view.step, kind, moment.now)
            self.post_message(self.Moved(StampedeMove(kind=kind, step=moment.view.step)))
            self.show(moment)

    def _own_move(self, moment: Moment) -> tuple[MoveKind | None, bool]:
        """Ours in this step, and whether there is one. The view never says what we chose, so only that may be known."""
        view: StampedeView = moment.view
        seat = next((number for number, each in enumerate(self.match.seats) if each.player == moment.me), None)
        if seat in view.pig_calls or seat in view.safe_calls:
            return "call_pig" if seat in view.pig_calls else "call_safe", True
        is_standing = bool(self._own and self._own.is_standing)
        is_confirmed, sent = is_standing and seat in view.chosen, self._sent
        if not sent or sent.step != view.step or (sent.kind in _CHOICES) != is_standing:
            return None, is_confirmed
        return (sent.kind, True) if is_confirmed or moment.now < sent.at + UNCONFIRMED_MS else (None, False)

    def _gather(self, moment: Moment, shown: Shown) -> None:
        names, looks = self.names(moment), self.looks
        herd = herd_of(moment.view, list(names), shown)
        self._herd = tuple(
            Figure(each, names[each.player], looks[each.player], each.player == moment.me) for each in herd
        )
        self._own = next((runner for runner in herd if runner.player == moment.me), None)
        width, height = self.size
        large_rows = bulletin_rows(width, height) if moment.is_projected else 0
        self.set_class(large_rows > 0, "large-type")
        self._large_type.styles.height = large_rows
        needed = math.ceil(len(herd) / max(1, width // words.ENTRY_WIDTH))
        rows = max(1, min(needed, height // 7, height - 2 - _LEAST_SCENE_ROWS))
        self._scores.styles.height = rows
        self._scores.set(words.score_table(self._herd, moment.view.scores, width, rows))

    def _show_words(self, moment: Moment, shown: Shown) -> None:
        view: StampedeView = moment.view
        heading = f"Round {shown.round}/{self._rounds}"
        news = words.headline(shown, self._herd)
        if self.has_class("large-type"):
            self._show_bulletin(moment, shown, f"{heading}: {news}")
            return
        made, is_made = self._own_move(moment)
        own_news = self._own and words.own_headline(shown, self._own, made, is_made=is_made)
        self._call.set(f"{heading} · {own_news or news + words.headcount(shown, self._herd)}")
        offered = self.offers(moment)
        if offered["bank"] and not self._banner.has_class("choosing") and not view.pot_before:
            self.post_message(self.YourTurn())
        self._banner.set_class(offered["bank"], "choosing")
        self._banner.set_class(offered["call_pig"], "calling")
        self._clock.set(words.clock(view, moment.now) if shown.stage == "choosing" else "")
        self._clock.set_class(shown.stage == "choosing" and view.until - moment.now < _HURRY_MS, "hurry")
        is_sitting = moment.can_move and self._own and not self._own.is_standing
        hint = self.name_keys(" <room:1> to <room:4> cheer ") if is_sitting else ""
        joke = Content.styled(f" {self._remark}", f"italic {HAZE}")
        room = self.size.width - len(hint)
        self._joke.set(fit(joke, room) + Content.styled(hint, GOLD) if joke.cell_length <= room else joke)

    def _show_bulletin(self, moment: Moment, shown: Shown, news: str) -> None:
        scores = words.ranked(self._herd, moment.view.scores)
        bulletin = Bulletin(
            headline=news,
            ink=PINK if shown.stage == "pig" else GOLD,
            seconds=words.time_left(moment.view, moment.now)[1] if shown.stage == "choosing" else None,
            joke=self._remark,
            scores=tuple(BulletinScore(figure.name, colour_of(figure.look), score) for _, figure, score in scores),
        )
        if bulletin != self._bulletin:
            self._bulletin = bulletin
            self._large_type.repaint()

    def _paint_bulletin(self, width: int, height: int) -> Picture | None:
        return bulletin_picture(width, height, self._bulletin) if self._bulletin else None

    def _sound(self, moment: Moment, shown: Shown) -> None:
        """A projector sounds for the room, and a player's terminal only for what happens to them."""
        heard = [figure.runner for figure in self._herd if moment.is_projected or figure.is_me]
        if self.speaker and any(runner.is_trampled for runner in heard):
            self.speaker.effect("boom")
        elif self.speaker and any(runner.has_just_banked for runner in heard):
            self.speaker.effect("coin")
        elif self.speaker and moment.is_projected and shown.stage == "choosing":
            self.speaker.effect("bounce")
