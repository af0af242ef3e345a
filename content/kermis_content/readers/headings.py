"""What a column's heading means, in the main European languages."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

_WORDS = {
    "question": r"""
        questions? q mcq vraag vragen fragen? fragetext vraagtekst preguntas? perguntas? questao questoes domand[ae]
        quesito enunciado enonce pytanie fraga sporsmal sporgsmal kysymys otazka intrebarea? kerdes soru вопрос
        питання ερωτηση prompt stem statement stelling aussage opgave aufgabe 问题 問題 题目 문제 질문 שאלה السوال
    """,
    "answer": r"""
        answers? ans antwoord(?:en)? antwort(?:en)? reponses? respuestas? respostas? rispost[ae] odpowiedz svar
        vastaus odpoved raspuns(?:ul)? valasz cevap ответ відповідь απαντηση response 答案 答え 정답 תשובה
    """,
    "option": r"""
        options? opt choices? alternati\w+ opties? keuze optionen auswahl antwortmoglichkeit antwortoption choix
        proposition opcion(?:es)? opcao opzione scelta opcja vaihtoehto moznost optiune varianta? вариант варіант
        επιλογη
    """,
    "right": r"""
        correct[aeo]? right juiste? goede? richtige?s? korrekte?t? bonne certa corret[ao] corrett[ao] esatta giusta
        poprawna prawidlowa ratt riktig rigtigt? oikea spravna corect helyes dogru правильн\w+ верныи σωστη
    """,
    "key": r"""
        key solution oplossing losung solucion solucao gabarito soluzione clave sleutel facit fasit klucz corrige
    """,
    "wrong": r"""
        incorrect[aeo]?s? incorret[ao] wrong distractors? foute? onjuiste? verkeerde? afleider falsche?s? mauvaise
        fausse distracteur errad[ao] erronea errat[ao] sbagliata distrattore distrator falsa bledna niepoprawna zla
        fel feil forkert vaara spatna gresit rossz yanlis неправильн\w+ неверныи λαθος
    """,
    "sound": r"""
        sounds? audio mp3 geluid ton son sonido som suono dzwiek ljud lyd
    """,
    "picture": r"""
        images? pictures? img pic photos? foto media afbeelding plaatje bild imagen imagem immagine illustration
    """,
    "say": r"""
        say speak spoken tts zeg uitspreken sprich sprechen dire decir
    """,
    "explanation": r"""
        explanations? feedback rationale reason why uitleg toelichting erklarung erlauterung begrundung explication
        explicacion explicacao justificativa spiegazione wyjasnienie forklaring объяснение
    """,
    "class": r"""
        class pos speech group woordsoort wortart klasse classe clase groep gruppe groupe grupo gruppo
    """,
    "topic": r"""
        tags? category categorie kategorie categoria topic subject theme thema tema deck unit
    """,
    "type": r"""
        type typ tipo soort fragetyp vraagtype
    """,
    "front": r"""
        front term word voorkant woord begrip vorderseite begriff wort recto terme mot termino palabra termo palavra
        termine parola 単語 单词 단어
    """,
    "back": r"""
        back definition translation meaning achterkant vertaling betekenis definitie ruckseite ubersetzung bedeutung
        verso traduction definicion traduccion definicao traducao definizione traduzione 意味 意思 뜻
    """,
    "language": r"""
        english dutch german french spanish italian portuguese latin engels nederlands duits frans spaans englisch
        deutsch franzosisch spanisch anglais francais allemand espagnol ingles espanol italiano portugues swedish
        danish norwegian polish russian greek turkish latijn latein italiaans italienisch italien frances aleman
        inglese francese tedesco spagnolo svenska polski chinese japanese korean arabic hebrew hungarian czech finnish
        welsh irish hindi ukrainian vietnamese
    """,
    "context": r"""
        sentence passage context code snippet zin satz frase
    """,
    "studied": r"""
        nouns? verbs? adjectives? articles? gender singular plural infinitive past present tense participle simple
        synonyms? antonyms? opposites? vocab(?:ulary)? words phrases? country countries state capitals? city
        element symbol formula date year event abbreviation concept description nomen substantiv artikel lidwoord
        werkwoord meervoud land hoofdstad hauptstadt pays capitale pais vokabeln? woorden(?:lijst)? vocabulaire
        vocabulario
    """,
    "aside": r"""
        id n no nr num number nummer numero comment notes? hint time points? punten punkte score difficulty level title
        name count order weight
    """,
}
RIGHT = "|".join(_WORDS["right"].split())
"""A pattern."""
_PATTERNS = {
    meaning: re.compile(unicodedata.normalize("NFKD", "|".join(words.split()))) for meaning, words in _WORDS.items()
}
_FILLER = re.compile(
    r"text[eo]?|testo|tekst|the|of|for|de|la|da|della|der|du|van|s|url|link|file|bestand|datei|optional|required|part|to"
    r"|letter|index|multiple|quiz|possibles?|attendue|tresc|is|true|false"
)
_VERDICT = f"{_PATTERNS['right'].pattern}|{_PATTERNS['wrong'].pattern}"
_AFTERTHOUGHT = re.compile(rf"\((?!(?:{_VERDICT})\))[^)]{{2,}}\)|\s[-–—]\s(?!\w$).*", re.DOTALL | re.IGNORECASE)
_GLUED = re.compile(
    r"\b(?:(option|opt|answer|choice)(?=[a-h]\b)|(correct|right|wrong|incorrect)(?=ans|opt|choice)|(question)(?=text))"
)
_TRUE = re.compile("true|t|v|waar|juist|wahr|richtig|vrai|verdadero|verdadeiro|vero|prawda|sant")
_FALSE = re.compile("false|f|onwaar|niet waar|onjuist|falsch|faux|falso|falsz|falskt")


class Heading(NamedTuple):
    meanings: frozenset[str]
    label: str = ""
    """The 2 of "Answer 2", or the b of "Option B"."""


def fold(text: str) -> str:
    """Without case and accents."""
    if text.isascii():
        return text.lower()
    bare = (c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
    return "".join(bare).translate(str.maketrans("łøı", "loi"))


def truth(cell: str) -> bool | None:
    word = fold(cell[:20]).strip(" .")
    return True if _TRUE.fullmatch(word) else False if _FALSE.fullmatch(word) else None


def understand(cell: str) -> Heading | None:
    """None unless every word is one that headings use, so that a question about answers is no heading."""
    return _understand(cell[:300])


@lru_cache(maxsize=4096)  # the top rows are tried with each separator
def _understand(cell: str) -> Heading | None:
    if [truth(side) for side in re.split(r"/| (?:or|of|oder|ou|o) ", cell[:40].lower())] == [True, False]:
        return Heading(frozenset(["key"]))
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", _AFTERTHOUGHT.sub(" ", cell)).replace("#", " nr ").replace("%", " nr ")
    unglued = re.sub(r"^a(?=\d$)", "answer ", _GLUED.sub(r"\g<0> ", fold(spaced)))
    words = re.findall(r"mp3|\d+|[^\W\d_]+", unglued)
    meanings, label = set[str](), ""
    for word in words:
        if found := _meanings(word) or _meanings(re.sub("(?<=[aou])e", "", word)):  # as in Loesung
            meanings |= found
        elif re.fullmatch(r"\d\d?|[a-h]", word) and not label:
            label = word
        elif not _FILLER.fullmatch(word):
            return None
    if not meanings and {"true", "false"} <= set(words):
        meanings.add("key")
    return Heading(frozenset(meanings), label) if meanings or label else None


@lru_cache(maxsize=4096)
def _meanings(word: str) -> frozenset[str]:
    return frozenset(meaning for meaning, pattern in _PATTERNS.items() if pattern.fullmatch(word))
