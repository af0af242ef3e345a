"""A bank of (question, options, position of the right one) in each format and layout, and what is read of it."""

import base64
import html
import json
import re
from urllib.parse import quote, quote_plus

from kermis_content.pack import Hints
from kermis_content.readers import read_pack


def read(tmp_path, data, **hints):
    (path := tmp_path / "questions").unlink(missing_ok=True)  # ext4 flushes a file that is overwritten
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return read_pack(path, Hints(**hints))


def gist(pack):
    return [(q.sign.text, q.right.text, [sign.text for sign in q.wrong]) for q in pack.questions]


def wanted(bank):
    return [(" ".join(stem.split()), *split(options, right)) for stem, options, right in bank]


def split(options, right):
    return options[right], options[:right] + options[right + 1 :]


def padded(options, size=4):
    return [*options, *[""] * (size - len(options))]


def moodle(bank):
    def text(words):
        return f"<text><![CDATA[<p>{html.escape(words)}</p>]]></text>"

    questions = (
        f'<question type="multichoice"><questiontext format="html">{text(stem)}</questiontext>\n'
        + "".join(f'<answer fraction="{100 if i == right else -25}">{text(o)}</answer>' for i, o in enumerate(options))
        + "</question>\n"
        for stem, options, right in bank
    )
    return f'<quiz><question type="category"/>{"".join(questions)}</quiz>'


def gift(bank, between=" "):
    def escaped(words):
        return re.sub(r"([:#={}~])", r"\\\1", html.escape(words))

    return "// a bank\n$CATEGORY: sea\n" + "\n\n".join(
        f"::{n}::{escaped(stem)} {{{between}"
        + between.join(f"{'=' if i == right else '~'}{escaped(o)}#why" for i, o in enumerate(options))
        + f"{between}}}"
        for n, (stem, options, right) in enumerate(bank)
    )


def aiken(bank):
    return "\n".join(
        "\n".join([stem, *(f"{'ABCD'[i]}) {o}" for i, o in enumerate(options)), f"ANSWER: {'ABCD'[right]}"])
        for stem, options, right in bank
    )


def trivia(encode):
    def write(bank):
        results = [
            {"question": encode(stem), "correct_answer": encode(right), "incorrect_answers": list(map(encode, wrong))}
            for stem, right, wrong in wanted(bank)
        ]
        return json.dumps({"response_code": 0, "results": results}, ensure_ascii=False, indent=1)

    return write


TEXTS = {
    "moodle": moodle,
    "gift": gift,
    "gift on lines": lambda bank: gift(bank, "\n  "),
    "aiken": aiken,
    "opentdb entities": trivia(html.escape),
    "opentdb rfc3986": trivia(quote),
    "opentdb legacy": trivia(quote_plus),
    "opentdb base64": trivia(lambda text: base64.b64encode(text.encode()).decode()),
}
TABLES = {
    "kahoot": (
        "|Question - max 120 characters|Answer 1 - max 75 characters|Answer 2|Answer 3|Answer 4|Time limit (sec)"
        "|Correct answer(s) - choose at least one",
        lambda stem, options, right: [1, stem, *padded(options), 20, right + 1],
    ),
    "quizizz": (
        "Question Text|Question Type|Option 1|Option 2|Option 3|Option 4|Correct Answer|Time in seconds",
        lambda stem, options, right: [stem, "Multiple Choice", *padded(options), right + 1.0, 30],
    ),
    "blooket": (
        "Question #|Question Text|Answer 1|Answer 2|Answer 3\n(Optional)|Answer 4\n(Optional)"
        "|Correct Answer(s)\n(Only include Answer #)|Time Limit (sec)",
        lambda stem, options, right: [7, stem, *padded(options), right + 1, 20],
    ),
    "gimkit": (
        "Question|Correct Answer|Incorrect Answer 1|Incorrect Answer 2 (Optional)|Incorrect Answer 3 (Optional)",
        lambda stem, options, right: [stem, options[right], *padded(split(options, right)[1], 3)],
    ),
    "dutch": ("Vraag|A|B|C|D|Juiste antwoord", lambda stem, options, right: [stem, *padded(options), "abcd"[right]]),
    "german": (
        "Lösung|Frage|Antwort 1|Antwort 2|Antwort 3|Antwort 4",
        lambda stem, options, right: [options[right], stem, *padded(options)],
    ),
    "french": (
        "Question|Bonne réponse|Mauvaise réponse|Mauvaise réponse|Mauvaise réponse|Explication",
        lambda stem, options, right: [stem, options[right], *padded(split(options, right)[1], 3), "voilà"],
    ),
    "spanish": (
        "Pregunta|Opción A|Opción B|Opción C|Opción D|Respuesta correcta",
        lambda stem, options, right: [stem, *padded(options), f"Opción {'ABCD'[right]}"],
    ),
}


def typed(question, option, right_option=None, below="", key="", between="\n"):
    """Each is a format, of {n}, {text}, {a} or {A} for a letter, and {i} for a position."""

    def write(bank):
        def filled(form, n, text, at):
            return form.format(n=n, text=text, a="abcd"[at], A="ABCD"[at], i=at + 1)

        lines = ["Unit 4 test", ""]
        for n, (stem, options, right) in enumerate(bank, 1):
            forms = [right_option if right_option and at == right else option for at in range(len(options))]
            listed = between.join(filled(form, n, options[at], at) for at, form in enumerate(forms))
            lines += [filled(question, n, stem, 0), *listed.split("\n")]
            lines += [filled(below, n, options[right], right), ""] if below else [""]
        keys = [filled(key, n, options[right], right) for n, (_, options, right) in enumerate(bank, 1)]
        return [*lines, "Answer key", *keys] if key else lines

    return write


def plain_json(key):
    return lambda bank: json.dumps([{"question": q, "options": o, "answer": key(o, right)} for q, o, right in bank])


TYPED = {
    "starred after": typed("{n}. {text}", "{a}. {text}", "{a}. {text} *"),
    "starred before": typed("{n}) {text}", "{A}) {text}", "*{A}) {text}"),
    "pasted from Word": typed("{n}.\t{text}", "{a}.\t{text}", "{a}.\t{text}*"),
    "pasted from a chat": typed("**Question {n}:** {text}", "{A}) {text}", below="**Answer:** {A}) {text}"),
    "colons": typed("QUESTION: {text}", "{A}: {text}", below="CORRECT: {A}"),
    "on one line": typed("{n}. {text}", "({a}) {text}", below="Ans: {a}", between="   "),
    "named by its words": typed("{n}. {text}", "{a}) {text}", below="Answer: {a}) {text}"),
    "key at the end": typed("{n}. {text}", "{A}. {text}", key="{n}. {A}"),
    "key with words": typed("{n}. {text}", "{A}. {text}", key="{n}) {A}. {text}"),
    "bullets": typed("{text}", "• {text}", "• {text} ✓"),
    "numbered options": typed("{text}", "{i}) {text}", below="Answer: {i}"),
    "no labels": typed("{text}", "{text}", "{text}*"),
    "in bold": typed("{n}. {text}", "{a}) {text}", "{a}) **{text}**"),
    "numbered by Word, in bold": typed("# {text}", "## {text}", "## **{text}**"),
    "numbered by Word, with a key": typed("# {text}", "## {text}", key="{n}-{A}"),
}


def stressed(sign):
    """Each stretch of emphasis, as its style and its words."""
    return [(each.style, sign.text[each.start : each.end]) for each in sign.emphasis]


def warned(pack):
    return " ".join(reason for _, reason in pack.warnings)
