"""A random pack, in each format and layout, reads back the same or is refused, and never with another right answer."""

import json
from random import Random

import pytest

from kermis_content.pack import BrokenPack
from kermis_content.readers import read_pack
from kermis_content.writer import write_native
from tests.support.banks import TABLES, TEXTS, TYPED, gist, padded, plain_json, read, split, wanted
from tests.support.documents import as_csv, as_docx, as_ods, as_xls, as_xlsx

WORDS = ["tide", "Dune", "café", "the sea", "Zoë’s boat", "north, then east", "x;y", "50%", "a<b", "R&D", "Москва"]
TRAPS = [
    ["1", "2", "3", "4"],
    ["0", "1", "2", "3", "4", "7", "12", "2.5"],
    ["A", "B", "C", "D"],
    ["a", "an", "the", "b"],
    ["Vitamin A", "Vitamin B", "Vitamin C", "Two", "Three"],
    ["John F. Kennedy", "Franklin D. Roosevelt", "Susan B. Anthony", "E. coli"],
]
"""Options that look like keys, marks and labels."""
POINTERS = ["int*", "int", "2*3", "char"]
STEMS = [
    "Which is it, of {}?",
    "What is 9 - {}?",
    "E. coli has {} of what?",
    "A. Lincoln said {} times:",
    "Pick {} ___",
]
OWN_TABLES = {
    "only wrong options": (
        "Question|Correct answer|Option 1|Option 2|Option 3",
        lambda stem, options, right: [stem, options[right], *padded(split(options, right)[1], 3)],
    ),
    "position first": (
        "Question|Correct answer|Option 1|Option 2|Option 3|Option 4",
        lambda stem, options, right: [stem, right + 1, *padded(options)],
    ),
    "position last": ("Question|A|B|C|D|Answer", lambda stem, options, right: [stem, *padded(options), right + 1]),
    "lettered options": (
        "Nr|Question|Option A|Option B|Option C|Option D|Answer",
        lambda stem, options, right: [
            7,
            stem,
            *padded([f"{letter}) {option}" for letter, option in zip("ABCD", options, strict=False)]),
            "ABCD"[right],
        ],
    ),
    "wrong answers in one cell": (
        "Question|Right answer|Wrong answers",
        lambda stem, options, right: [stem, options[right], " | ".join(split(options, right)[1])],
    ),
}
SAVERS = {"csv": as_csv, "semicolons": lambda rows: as_csv(rows, ";"), "xlsx": as_xlsx, "xls": as_xls, "ods": as_ods}


def table(headings, layout, save):
    return lambda bank: save([headings.split("|"), *(layout(*entry) for entry in bank)])


def flagged_json(bank):
    def answers(options, right):
        return [{"text": option, "correct": at == right} for at, option in enumerate(options)]

    return json.dumps({"quiz": {"questions": [{"question": q, "answers": answers(*rest)} for q, *rest in bank]}})


WRITERS = {
    **TEXTS,
    **{f"{name}, as text": lambda b, w=w: "\n".join(w(b)) for name, w in TYPED.items() if "by Word" not in name},
    **{f"{name}, as docx": lambda b, w=w: as_docx(w(b)) for name, w in TYPED.items()},
    **{
        f"{name}, as {kind}": table(*t, save)
        for name, t in (TABLES | OWN_TABLES).items()
        for kind, save in SAVERS.items()
    },
    "json by text": plain_json(lambda options, right: options[right]),
    "json by letter": plain_json(lambda _, right: "ABCD"[right]),
    "json from 0": plain_json(lambda _, right: right),
    "json from 1": plain_json(lambda _, right: right + 1),
    "json with flags": flagged_json,
}


def random_bank(random, pools, stems):
    sizes = (random.randint(2, 4) for _ in range(random.randint(2, 9)))
    return [
        (random.choice(stems).format(n), random.sample(random.choice(pools), size), random.randrange(size))
        for n, size in enumerate(sizes)
    ]


def pools(kind):
    """Where a star after an option is the mark, nobody can tell it from a star that ends one."""
    return [WORDS, *TRAPS] + [POINTERS] * (not kind.startswith(("starred after", "pasted from Word", "no labels")))


def rounds(kind):
    return range(4 if kind.endswith(("docx", "xlsx", "xls", "ods")) else 40)


@pytest.mark.parametrize("kind", WRITERS)
def test_a_plain_bank_reads_back_whole(tmp_path, kind):
    for seed in rounds(kind):
        bank = random_bank(Random(f"{kind} {seed}"), [WORDS], STEMS[:2])
        bank += [("First?", WORDS[:4], 0), ("Last?", WORDS[:4], 3)]  # which tell how positions are counted
        pack = read(tmp_path, WRITERS[kind](bank))
        assert (gist(pack), pack.skipped) == (wanted(bank), []), seed


@pytest.mark.parametrize("kind", WRITERS)
def test_a_bank_full_of_traps_never_gets_another_right_answer(tmp_path, kind):
    for seed in rounds(kind):
        random = Random(f"{kind} {seed}")
        bank = random_bank(random, random.sample(pools(kind), random.randint(1, 3)), STEMS)
        try:
            pack = read(tmp_path, WRITERS[kind](bank))
        except BrokenPack:
            continue
        assert [question for question in gist(pack) if question not in wanted(bank)] == [], (seed, bank)
        assert len(pack.questions) + len(pack.skipped) >= len(bank), (seed, bank)


def test_any_pack_is_the_same_in_kermiss_own_format(tmp_path):
    for seed in range(40):
        pack = read(tmp_path, TEXTS["moodle"](random_bank(Random(seed), [WORDS, *TRAPS], STEMS)))
        write_native(pack, tmp_path / "own.xml")
        assert read_pack(tmp_path / "own.xml").questions == pack.questions
