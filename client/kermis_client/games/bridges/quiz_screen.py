"""What every way to play has in common: pointing at an answer, taking it, and reading what is long or small."""

from typing import cast

from textual import events

from kermis_client.art.picture import Picture
from kermis_client.base_app import BaseApp
from kermis_client.connection.state import read_game_data
from kermis_client.games.bridges.cues import Cues
from kermis_client.games.bridges.face import Face, Faces, Reading
from kermis_client.games.bridges.lesson import enlarged_picture
from kermis_client.games.game_screen import GameScreen, Moment
from kermis_client.sound.speaker import Speaker
from kermis_client.widgets.keys import key
from kermis_client.widgets.line import Line
from kermis_protocol.games.bridges import MOST_ANSWERS, BridgesSettings, BridgesSetup, BridgesView, Sign
from kermis_protocol.updates import Match

_RIGHT_BUTTON = 3


class QuizScreen(GameScreen):
    HIDDEN_IN_PAUSE = True
    KEY_SCOPE = "bridges"
    BINDINGS = [
        key("g,pagedown", "pace", "Host, together: show the answer, or go on", show=False),
        key("left,a", "point(-1)", "Left"),
        key("right,d", "point(1)", "Right"),
        key("enter", "choose", "Go"),
        key("enter", "go_on", "Go on"),
        key("space", "repeat", "♪ Again"),
        key("z", "enlarge", "Enlarge"),
        key("z", "enlarge_text", "Enlarge a text", show=False),
        key("down", "turn_page", "Next page of a long text", show=False),
        *(key(str(n + 1), f"take({n})", f"Answer {n + 1}", show=False) for n in range(MOST_ANSWERS)),
        key("left,a", "follow(-1)", "Previous"),
        key("right,d", "follow(1)", "Follow a car"),
        key("f", "field", "Field"),
        key("left,a", "leaf(-1)", "Previous"),
        key("right,d", "leaf(1)", "Next"),
        key("escape,z,enter", "shrink", "Close"),
    ]

    def __init__(self, match: Match, speaker: Speaker | None) -> None:
        super().__init__(match, speaker)
        self._settings = read_game_data(BridgesSettings, match.settings)
        self._setup = read_game_data(BridgesSetup, match.setup)
        self._dashboard = Line(classes="dashboard")
        self._cues = Cues(speaker, self._settings, lambda picture: cast(BaseApp, self.app).album.photo(picture))
        self._faces = Faces()
        self._selected: int | None = None
        self._hovered: int | None = None
        self._enlarged: str | None = None
        """The heading of the sign that fills the scene."""
        self._stage: object = None
        self._pages_turned = self._turned_at = 0

    def is_answering(self, moment: Moment) -> bool:
        """Whether the keys for an answer are on offer, which may be before they count."""
        raise NotImplementedError

    def is_open(self, moment: Moment) -> bool:
        raise NotImplementedError

    def is_readable(self, moment: Moment) -> bool:
        """Whether the question has been shown, and is still."""
        raise NotImplementedError

    def option_at(self, column: int, row: int) -> int | None:
        raise NotImplementedError

    def click_elsewhere(self, column: int, row: int) -> None:
        raise NotImplementedError

    def on_mount(self) -> None:
        if self.speaker:
            self.speaker.fetch_ahead("pack", self._setup.sounds)

    def on_unmount(self) -> None:
        if self.speaker:
            self.speaker.hush()

    def enter(self, stage: object, moment: Moment) -> bool:
        """Puts away what belonged to the stage before, such as the last question. Says whether this one is new."""
        self._faces = self._cues.faces(moment.view)
        if stage == self._stage:
            return False
        self._stage, self._selected, self._hovered, self._enlarged = stage, None, None, None
        self._pages_turned, self._turned_at = 0, moment.now
        return True

    def reading(self, moment: Moment, since: int = 0) -> Reading:
        return Reading(moment.now - max(since, self._turned_at), self._pages_turned)

    def paint_enlarged(self, moment: Moment, width: int, height: int) -> Picture | None:
        if face := self._by_heading().get(self._enlarged or ""):
            return enlarged_picture(width, height, face, f"{self._enlarged} · ← → others", self.reading(moment))
        return None

    def offers(self, moment: Moment) -> dict[str, bool]:
        is_enlarged = self._enlarged is not None
        is_answering = self.is_answering(moment) and not is_enlarged
        may_enlarge = self.is_readable(moment) and not is_enlarged
        has_photo = any(face.photo for face in self._by_heading().values())
        return dict.fromkeys(("pace", "go_on", "follow", "field"), False) | {
            "point": is_answering,
            "choose": is_answering,
            "take": is_answering,
            "enlarge": may_enlarge and has_photo,
            "enlarge_text": may_enlarge and not has_photo,
            "leaf": is_enlarged,
            "shrink": is_enlarged,
        }

    def action_point(self, step: int) -> None:
        last = len(self._faces.options) - 1
        self.point_at(max(0, min(last, step * last if self._selected is None else self._selected + step)))

    def action_choose(self) -> None:
        self._choose(self.last_key.time)

    def action_take(self, option: int) -> None:
        """An answer that is a sound is heard first."""
        if self.moment and option < len(signs := self.moment.view.signs):
            if signs[option].sound and option != self._selected:
                self.point_at(option)
            elif self.is_open(self.moment):
                self._selected = option
                self._choose(self.last_key.time)

    def action_repeat(self) -> None:
        if self.moment and self.is_readable(self.moment):
            self._cues.say(self.spoken(self.moment.view))

    def action_turn_page(self) -> None:
        self._pages_turned, self._turned_at = self._pages_turned + 1, self.moment.now if self.moment else 0

    def action_enlarge(self) -> None:
        """The answer that is pointed at, or else the first picture, unless only another has a picture."""
        faces = self._by_heading()
        pointed = [] if self._selected is None else [_heading(self._selected)]
        headings = [heading for heading in (*pointed, "Explanation", *faces) if heading in faces]
        self._enlarge(next((heading for heading in headings if faces[heading].photo), headings[0]))

    action_enlarge_text = action_enlarge

    def action_leaf(self, step: int) -> None:
        if self._enlarged in (headings := list(self._by_heading())):
            self._enlarge(headings[(headings.index(self._enlarged) + step) % len(headings)])

    def action_shrink(self) -> None:
        self._enlarge(None)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        is_open = self.moment and self.is_open(self.moment) and not self._enlarged
        option = self.option_at(*self.cell_at(event)) if is_open else None
        if option != self._hovered:
            self._hovered, self._selected = option, None
            if option is not None:
                self.point_at(option)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if self.moment is None:
            return
        option = self.option_at(*self.cell_at(event))
        if self._enlarged:
            if event.screen_y == self.scene.region.bottom - 1:
                self.action_leaf(1)
            else:
                self.action_shrink()
        elif event.button == _RIGHT_BUTTON and self.is_readable(self.moment):
            self._enlarge("Question" if option is None else _heading(option))
        elif event.button == 1 and option is not None and self.is_open(self.moment):
            self._selected = option
            self._choose(event.time)
        elif event.button == 1:
            self.click_elsewhere(*self.cell_at(event))

    def point_at(self, option: int) -> None:
        if self.moment and self.is_open(self.moment):
            self._selected = option
            self._cues.say(self.moment.view.signs[option])
            self.scene.repaint()

    def spoken(self, view: BridgesView) -> Sign:
        """What Space plays."""
        explanation = view.solution and view.solution.explanation
        return explanation if explanation and explanation.sound else view.question

    def _by_heading(self) -> dict[str, Face]:
        question, options, explanation = self._faces
        answers = {_heading(option): face for option, face in enumerate(options)}
        return {"Question": question, **answers, **({"Explanation": explanation} if explanation else {})}

    def _enlarge(self, heading: str | None) -> None:
        """Keys come faster than frames, so the offers change at once."""
        if self.moment:
            self._enlarged, self._pages_turned, self._turned_at = heading, 0, self.moment.now
            self.show(self.moment)

    def _choose(self, event_seconds: float) -> None:
        if (moment := self.moment) and self.is_open(moment) and self._selected is not None:
            at = max(moment.view.opens_at, moment.time_of(event_seconds))
            self.post_message(self.Moved(moment.view.answer(self._selected, at)))


def _heading(option: int) -> str:
    return f"Answer {option + 1}"
