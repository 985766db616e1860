"""Fact-checkers' many rating words as a few classes. A word that is not here is left for an admin to map."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal

from ml.schema.values import Ruling

Meaning = Literal["false", "mixed", "true", "satire", "none"]  # "none" is understood, and decides nothing

MAX_RATING_CHARS = 300

# No number is here: publishers run their scales in both directions.
_PHRASES: dict[Meaning, str] = {
    "false": """
        this is not true, this isn't true, that's not true, this is incorrect, this is not correct,
        klopt niet, to nieprawda, não procede, ce n'est pas vrai, das ist falsch, nicht wahr,
        false, mostly false, totally false, completely false, really false, barely true, pants on fire,
        pants fire, fake, fake news, hoax, scam, fabricated, fabricated content, incorrect, inaccurate,
        wrong, untrue, not true, refuted, debunked, fiction, four pinocchios, three pinocchios,
        bottomless pinocchio, misattributed, incorrect attribution, miscaptioned, altered, altered image,
        altered photo, altered video, doctored, manipulated, manipulated media, false context, not credible,
        this is false, false claim, false information, fake quote, fake video, fake photo, fake image,
        ai generated, deepfake, made up, disinformation, misinformation, not correct, no es cierto,
        no es verdad, falso, falsa, es falso, bulo, es un bulo, incorrecto, montaje, noticia falsa, é falso,
        é fake, errado, mentira, montagem, boato, não é verdade, golpe, pimenta na língua, notizia falsa,
        bufala, panzana pazzesca, pinocchio andante, non è vero, fals, faux, c'est faux, plutôt faux,
        fausse, infox, intox, canular, falsch, frei erfunden, größtenteils falsch, fälschung, falschmeldung,
        stimmt nicht, manipuliert, onwaar, niet waar, onjuist, nep, vals, falskt, falsk, feil, helt feil,
        faktisk helt feil, forkert, väärin, epätosi, fałsz, fałszywe, nieprawda, nepravda, lež, hamis,
        nem igaz, netočno, netačno, neistina, lažna vijest, lažna vest, laž, lažno, невярно, невистина,
        melas, netiesa, nepatiesi, rrenë, e pavërtetë, yanlış, yalan, hoaks, salah, keliru, palsu,
        tidak benar, hindi totoo, peke, неправда, ложь, фейк, брехня, ψευδές, ψευδής, ψευδής είδηση,
        ψευδής ισχυρισμός, παραπληροφόρηση, მცდარი, ტყუილი, ყალბი, שקר, לא נכון, خطأ, خاطئ, زائف, مزيف,
        كاذب, مفبرك, غير صحيح, نادرست, شاخ\u200cدار, غلط, جھوٹ, झूठ, गलत, ग़लत, फर्जी, फ़र्ज़ी, असत्य, फेक, खोटे,
        चूक, ખોટું, ਫਰਜ਼ੀ, ਗਲਤ, মিথ্যা, ভুয়া, ভুল, தவறு, பொய், తప్పు, അസത്യം, തെറ്റ്, വ്യാജം, ಸುಳ್ಳು,
        අසත්\u200dය, เท็จ, ปลอม, ข่าวปลอม, 錯誤, 错误, 假, 虛假, 虚假, 不實, 誤り, 虚偽, 거짓, 사실 아님,
        전혀 사실 아님, uongo, si kweli
    """,
    "mixed": """
        this is misleading, this is missing context,
        mixed, mixture, half true, half false, half truth, partly false, partially false, partly true,
        partially true, misleading, missing context, needs context, lacks context, out of context,
        exaggerated, exaggeration, exaggerates, understated, distorts the facts, cherry picks,
        spins the facts, not the whole story, outdated, two pinocchios, false headline, engañoso, engañosa,
        sin contexto, falta contexto, fuera de contexto, parcialmente falso, verdad a medias,
        verdadero pero, cuestionable, enganoso, enganador, fora de contexto, sem contexto,
        descontextualizado, distorcido, exagerado, subestimado, impreciso, não é bem assim, verdadeiro mas,
        trompeur, contexte manquant, hors contexte, partiellement faux, irreführend, fehlender kontext,
        teilweise falsch, fuorviante, fuori contesto, contesto mancante, misleidend, deels onwaar,
        half waar, vilseledande, misvisende, delvis feil, harhaanjohtava, manipulacja, częściowy fałsz,
        brak kontekstu, zavádějící, zavádzajúce, félrevezető, parțial fals, parțial adevărat, trunchiat,
        înșelător, context lipsă, enganyós, poluistina, manipulacija činjenicama, подвеждащо, yanıltıcı,
        kısmen yanlış, karma, sesat, menyesatkan, sebagian benar, манипуляция, маніпуляція, полуправда,
        παραπλανητικό, λείπει θεματικό περιεχόμενο, מטעה, مضلل, زائف جزئيا, گمراه\u200cکننده, نیمه\u200cدرست,
        گمراہ کن, भ्रामक, आधा सच, दिशाभूल करणारे, বিভ্রান্তিকর, 部分錯誤, 部分错误, 誤導, 误导, 不正確,
        ミスリード, 절반의 사실
    """,
    "true": """
        this is correct,
        true, mostly true, correct, mostly correct, accurate, mostly accurate, supported,
        correct attribution, geppetto checkmark, this is true, verdadero, verdadeiro, cierto, es cierto,
        é verdade, vrai, c'est vrai, plutôt vrai, vero, wahr, richtig, größtenteils richtig, waar, sant,
        sandt, totta, prawda, pravda, igaz, adevărat, istina, točno, tačno, вярно, doğru, benar, totoo,
        правда, αληθές, נכון, صحيح, درست, سچ, सच, सही, सत्य, সত্য, உண்மை, నిజం, จริง, ข่าวจริง, 正確, 正确,
        사실
    """,
    "satire": """
        satire, labeled satire, labelled satire, originated as satire, parody, sátira, satyra, parodie,
        parodi, szatíra, сатира, σάτιρα, ساخر, व्यंग्य
    """,
    "none": """
        unproven, unverified, unverifiable, unsupported, unfounded, no evidence, not enough evidence,
        research in progress, legend, lost legend, explainer, other, sin pruebas, sin evidencia,
        insostenible, impossível provar, insustentável, discutível, ainda é cedo para dizer, de olho,
        outros, sans preuve, invérifiable, unbelegt, senza prove, nieweryfikowalne, 證據不足, 根拠不明
    """,
}
_PARTLY = ("mostly", "barely", "three", "größtenteils", "plutôt")
_NUMBER = re.compile(r"-?\d+(?:[.,]\d+)?(?: ?/ ?\d+(?:[.,]\d+)?)?")
_ACCENTS = re.compile("[\u0300-\u036f\u064b-\u0652\u200c\u200d\ufe0f]")


def is_number(rating: str) -> bool:
    return _NUMBER.fullmatch(rating.strip()) is not None


def rating_key(rating: str) -> str:
    """The same whatever the case, accents and punctuation. Turkish capitals lose the dotless i."""
    if is_number(rating):
        return re.sub(r"[.,]0+\b| ", "", rating)
    text = _ACCENTS.sub("", unicodedata.normalize("NFKD", rating[:MAX_RATING_CHARS]).casefold())
    kept = (c if c == "?" or unicodedata.category(c)[0] in "LMN" else " " for c in text.replace("ı", "i"))
    return " ".join("".join(kept).split()) or rating.strip()[:MAX_RATING_CHARS]


_MEANINGS = {rating_key(phrase): meaning for meaning, text in _PHRASES.items() for phrase in text.split(",")}


@lru_cache(10_000)
def meaning_of(rating: str | None) -> Meaning | None:
    """The whole rating must be a known phrase, or open with one as in "False: the photo is from 2019"."""
    if not rating:
        return None
    opening, *reason = re.split(r"[:.]\s|\s[-–—]\s", rating[:500], maxsplit=1)
    if reason and re.match(r"\s*(?:but|however|although)\b", reason[0], re.IGNORECASE):
        return None
    return _MEANINGS.get(rating_key(opening))


def ruling_of(rating: str | None) -> Ruling | None:
    """By the built-in words alone. A stored check's `ruling` also follows what an admin has mapped."""
    meaning = meaning_of(rating)
    return None if meaning == "none" else meaning


def in_a_word(rating: str | None, ruling: Ruling | None = None) -> str | None:
    """A ruling as a headline gives it. It must not make "mostly false" sound like "false"."""
    ruling = ruling or ruling_of(rating)
    if ruling in ("false", "true") and rating_key(rating or "").startswith(tuple(map(rating_key, _PARTLY))):
        return f"mostly {ruling}"
    return ruling
