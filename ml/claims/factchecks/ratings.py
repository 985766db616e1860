"""Fact-checkers' many rating words as a few classes. A word that is not here stays unmapped."""

import re
import unicodedata

from ml.schema.values import Ruling

# Numeric ratings are never used: publishers run their scales in both directions.
_PHRASES: dict[Ruling, str] = {
    "false": """
        false, mostly false, totally false, completely false, really false, barely true,
        pants on fire, pants fire, fake, fake news, hoax, scam, fabricated, fabricated content,
        incorrect, inaccurate, wrong, untrue, not true, refuted, debunked, fiction, four pinocchios,
        three pinocchios, bottomless pinocchio, misattributed, incorrect attribution, miscaptioned,
        altered, altered image, altered photo, altered video, doctored, manipulated,
        manipulated media, false context, not credible, this is false, falso, falsa, es falso,
        é falso, bulo, errado, mentira, montagem, notizia falsa, bufala, faux, c'est faux, infox,
        intox, falsch, frei erfunden, größtenteils falsch, fälschung, manipuliert, onwaar, nep,
        falskt, feil, helt feil, fałsz, nepravda, netočno, neistina, lažna vijest, rrenë, yanlış,
        hoaks, salah, keliru, неправда, ложь, фейк, ψευδές, خطأ, زائف, مزيف, نادرست, غلط, झूठ, गलत,
        फर्जी, মিথ্যা, ভুয়া, 錯誤, 错误, 誤り, 거짓
    """,
    "mixed": """
        mixed, mixture, half true, half false, half truth, partly false, partially false,
        partly true, partially true, misleading, missing context, needs context, lacks context,
        out of context, exaggerated, exaggeration, exaggerates, distorts the facts, cherry picks,
        spins the facts, not the whole story, outdated, two pinocchios, engañoso, enganoso,
        sin contexto, falta contexto, fora de contexto, sem contexto, distorcido, exagerado,
        impreciso, não é bem assim, parcialmente falso, verdad a medias, trompeur,
        contexte manquant, partiellement faux, irreführend, fehlender kontext, teilweise falsch,
        fuorviante, misleidend, manipulacja, yanıltıcı, sesat, مضلل, भ्रामक, 部分錯誤
    """,
    "true": """
        true, mostly true, correct, mostly correct, accurate, mostly accurate, supported,
        correct attribution, geppetto checkmark, this is true, verdadero, verdadeiro, cierto, vrai,
        vero, wahr, richtig, waar, prawda, pravda, doğru, benar, правда, صحيح, درست, सच, 正確
    """,
    "satire": """
        satire, labeled satire, labelled satire, originated as satire, parody, sátira, satira,
        satyra, parodie, ساخر
    """,
}


def _plain(text: str) -> str:
    return " ".join(re.sub(r"[-_!.\"“”]", " ", unicodedata.normalize("NFKC", text).casefold()).split())


_RULINGS = {_plain(phrase): ruling for ruling, text in _PHRASES.items() for phrase in text.split(",")}


def ruling_of(rating: str | None) -> Ruling | None:
    """The whole rating must be a known phrase, or open with one as in "False: the photo is from 2019"."""
    if not rating:
        return None
    opening, *reason = re.split(r"[:.]\s", rating[:500], maxsplit=1)
    if reason and re.match(r"\s*(?:but|however|although)\b", reason[0], re.IGNORECASE):
        return None
    return _RULINGS.get(_plain(opening))


def is_about_a_picture(rating: str | None) -> bool:
    """The picture was wrong, while the event that it was said to show may well have happened."""
    return bool(re.match(r"miscaptioned|altered|doctored|manipulated|false context", _plain(rating or "")))


def in_a_word(rating: str | None) -> str | None:
    """A known rating as a headline gives it. It must not make "mostly false" sound like "false"."""
    ruling, words = ruling_of(rating), _plain(rating or "")
    if ruling in ("false", "true") and words.startswith(("mostly", "barely", "three", "größtenteils")):
        return f"mostly {ruling}"
    return ruling
