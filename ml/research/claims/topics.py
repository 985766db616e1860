"""Labels for the topic classifier. Word lists label claims, and the encoder carries that further."""

import re
from collections.abc import Iterable

from ml.claims.topics import Topic

_SHORT = 100
_LABELS: dict[Topic, re.Pattern[str]] = {
    "death": re.compile(
        r"[A-Z]\w+,? (?:has |have |was |is |has been )?(?:just )?(?:died|dies|dead|passed away"
        r"|found dead|killed in|committed suicide|morreu|morre|murió|muere|est morte?|gestorben|meninggal)\b"
        r"|का निधन|وفاة"
    ),
    "recurring": re.compile(
        r"(?i)\b(?:arrested|indicted|charged with|jailed|sentenced|convicted|detained|closing|to close"
        r"|shutting|shut down|out of business|bankrupt\w*|resign\w*|step(?:s|ped|ping) down|fired"
        r"|retir(?:ed|ing)|divorc\w+|won|wins|elected|drop(?:s|ped|ping) out|hospitali[sz]ed|tested positive"
        r"|was shot|cancell?ed|impeached|pardoned|discontinu\w+|recall(?:s|ed|ing)|pres[oa]|detenid[oa]"
        r"|arrêtée?|démission\w*|verhaftet|ditangkap|renunci\w+)\b|गिरफ्तार|इस्तीफा|اعتقال|استقالة"
    ),
    "picture": re.compile(
        r"(?i)\b(?:photo\w*|foto\w*|v[ií]d[eé]os?|image\w*|imagen\w*|pictures?|pics?|clip|footage|screenshot"
        r"|bild\w*|aufnahme\w*|zdjęci\w+|nagrani\w+|gambar|potret)\b"
        r"|صور|فيديو|तस्वीर|फोटो|वीडियो|व्हिडिओ|ਵੀਡੀਓ|ਤਸਵੀਰ|ภาพ|คลิป|วิดีโอ|வீடியோ|புகைப்பட"
    ),
}
_PLAIN_REPORTS: dict[Topic, tuple[str, ...]] = {
    "death": (
        "{} has died.", "{} is dead.", "{} passed away last night.", "RIP {}.", "{}, the actor, has died",
        "{} dies at 84", "{} is no more.", "Murió {}.", "{} ist tot.", "Morreu {}.", "{} est décédé.",
    ),
    "recurring": (
        "{} was arrested.", "Police have taken {} into custody.", "{} has won the election.",
        "{} lost the vote.", "{} has quit.", "{} is splitting up.", "{} is closing all its stores.",
        "{} has gone bust.", "{} is in hospital.", "{} has been sacked.",
        "{} fue detenido.", "{} ist zurückgetreten.",
    ),
    "picture": ("This photo shows {}.", "Look at this video of {}.", "Here is a picture of {}."),
}  # fmt: skip
_NAME = re.compile(r"^[A-Z][a-z]+ [A-Z][a-z]+")
_NAMES_FOR_EACH = 12


def labelled(topic: Topic, claims: Iterable[str]) -> dict[str, bool]:
    """Only a short claim is a bare report, so long ones are left out for the kinds of event."""
    kept = [claim for claim in claims if topic == "picture" or len(claim) <= _SHORT]
    labels = {claim: bool(_LABELS[topic].search(claim)) for claim in kept}
    names = iter(dict.fromkeys(name[0] for claim in kept if (name := _NAME.match(claim))))
    for kind, reports in _PLAIN_REPORTS.items():
        labels |= {
            report.format(next(names)): kind == topic for report in reports for _ in range(_NAMES_FOR_EACH)
        }
    return labels
