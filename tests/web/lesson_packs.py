"""Packs with four answers, explanations and pictures. A right answer begins with Good, and a wrong one with Bad."""

from PIL import Image, ImageDraw

from tests.support.packs import write_pack

WORDY_QUESTION = "Which of these statements about the government of the Dutch Republic in its golden age is true?"
WORDY_ANSWERS = (
    "Good: each of the seven provinces sent its delegates to the States General, which met in The Hague",
    "Bad: an internationally acknowledged hereditary king in Amsterdam appointed all the representatives",
    "Bad: the East India Company's directors made the laws, and the provinces merely collected the taxes",
    "Bad: every grown man and woman voted once in four years for a parliament that assembled in Utrecht",
)
WORDY_EXPLANATION = (
    "The provinces were sovereign, and so each had to agree before anything was decided. " * 23 + "Done."
)
_WRONG = ("Bad cat", "Bad dog", "Bad owl")
_PICTURED = """<question><text picture="navy.png">Which has this shape?</text>
<answer right="yes" picture="red.png">Good disc</answer><answer picture="green.png"/>
<answer picture="teal.png">Bad teal</answer><answer picture="purple.png">Bad purple</answer>
<explanation picture="red.png" sound="good.mp3">Both are round.</explanation></question>"""


def _question(text, right, wrong, explanation):
    answers = f'<answer right="yes">{right}</answer>' + "".join(f"<answer>{each}</answer>" for each in wrong)
    return f"<question><text>{text}</text>{answers}<explanation>{explanation}</explanation></question>"


def write_lesson_packs(folder):
    four = (_question(f"Ask {n}?", f"Good {n}", _WRONG, "Because it is <b>so</b>.") for n in range(5))
    write_pack(folder, "four", body="".join(four))
    write_pack(folder, "wordy", body=_question(WORDY_QUESTION, WORDY_ANSWERS[0], WORDY_ANSWERS[1:], WORDY_EXPLANATION))
    write_pack(folder, "pictured", body=_PICTURED)
    (folder / "pictures").mkdir()
    for colour in ("navy", "red", "green", "teal", "purple"):
        picture = Image.new("RGB", (800, 600), "lightblue")
        draw = ImageDraw.Draw(picture)
        (draw.ellipse if colour in ("navy", "red") else draw.rectangle)((200, 100, 600, 500), colour)
        picture.save(folder / "pictures" / f"{colour}.png")
