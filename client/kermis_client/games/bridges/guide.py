"""What is said about each way to play."""

from kermis_client.games.game_screen import Guide, HostCommand
from kermis_protocol.games.bridges import BRIDGES, BridgesSettings
from kermis_protocol.games.spec import HowTo

_ANSWERING = (
    "point at a bridge with <left> <right> or the mouse, and take it with <enter> or a click, or by its number. "
    "A ♪ is a sound: pointing at a bridge plays it, and <space> plays the question again. "
    "<z> or a right click enlarges a picture or a long text."
)
_FOLLOWING = "If you are watching or have finished, <left> <right> follow one car, and <f> shows the whole field."
RACE_INSTRUCTIONS = (
    "Drive to the beach at Scheveningen. Each river has two to four bridges, each with an answer. When the card "
    f"has been put down, {_ANSWERING}\n\n"
    "A right answer gets you across. A wrong one brings clouds, and another question at the same river. "
    "Your clock runs only while you can answer; the sun and the fuel go down with it. Fewest wrong answers "
    f"wins, and then the quickest, so guessing does not pay.\n\n{_FOLLOWING}"
)
_TEST_INSTRUCTIONS = (
    f"A test: each river has a question, and each bridge an answer. When the card has been put down, {_ANSWERING}\n\n"
    "Your mark is the share of the questions that you get right at the first try. Speed does not count, but if "
    f"there is a fuel gauge, it is your time for the whole test. It runs only while you can answer.\n\n{_FOLLOWING}"
)
_TOGETHER_INSTRUCTIONS = (
    f"Everybody gets the same question at once. When answering opens, {_ANSWERING}\n\n"
    "When all have answered or time is up, you see what was chosen, and which answer is right. Your mark is the "
    "share that you get right; speed does not count.\n\n"
    "The host sets the pace with <g,pagedown>: it shows the answer, and then the next question."
)
_MORE_TIME = (
    HostCommand("Give everyone a minute more", {"kind": "add_time", "seconds": 60}),
    HostCommand("Give one player a minute more…", {"kind": "add_time", "seconds": 60}, needs_player=True),
)
_END_RACE = HostCommand("End the race now, with its results", {"kind": "finish"}, is_final=True)
_HELD = "After a mistake, read the right answer, and then go on."
_AGAIN = "A question that you miss comes back until you get it right."


def guide_for(settings: BridgesSettings) -> Guide:
    if settings.mode == "together":
        return _together(settings)
    extras = [_HELD] * settings.holds_mistakes + [_AGAIN] * settings.asks_again
    if settings.has_last_call:
        extras.append(f"Once somebody is at the beach, the rest have {settings.last_call_seconds} seconds.")
    lines = [HowTo(text=text) for text in extras[-1:]]
    more = "\n\n" + " ".join(extras) if extras else ""
    if settings.mode == "race":
        return Guide(
            BRIDGES.summary,
            (*BRIDGES.how_to_play, *lines),
            RACE_INSTRUCTIONS + more,
            (*_MORE_TIME, _END_RACE),
        )
    if not settings.tells_verdicts:
        lines = [HowTo(text="You see what was right when the test is over.")]
    how_to_play = (
        *BRIDGES.how_to_play[:-1],
        HowTo(text="Your mark is the share you get right. Speed does not count."),
        *lines,
    )
    commands = (*(_MORE_TIME if settings.seconds_per_question else ()), _finish("End the test now, and mark it"))
    return Guide("A test: a question at every river.", how_to_play, _TEST_INSTRUCTIONS + more, commands, is_marked=True)


def _together(settings: BridgesSettings) -> Guide:
    how_to_play = (
        HowTo(text="Everybody gets the same question, and answers in secret."),
        HowTo(text="Point at an answer.", control="point"),
        HowTo(text="Take it, or press its number.", control="answer"),
        HowTo(text="Then all see what was chosen, and what is right."),
        HowTo(text="The host shows the answer, and goes on.", control="pace"),
    )
    time = HostCommand("Give everyone half a minute more", {"kind": "add_time", "seconds": 30})
    commands = (*[time] * bool(settings.seconds_per_question), _finish("End it now, and mark what was asked"))
    summary = "One question for all, at the host's pace."
    return Guide(summary, how_to_play, _TOGETHER_INSTRUCTIONS, commands, is_marked=True)


def _finish(wording: str) -> HostCommand:
    return HostCommand(wording, {"kind": "finish"}, is_final=True)
