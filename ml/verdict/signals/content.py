"""How the article is written, by the shipped text model."""

from collections import Counter
from collections.abc import Mapping

from ml.claims.debunks import is_debunk
from ml.schema.display import TECHNIQUE_NAMES, counted
from ml.verdict.signals.base import Finding, ScoredArticle, SignalDefinition

_MOST_TECHNIQUES = 3
# Sound writing often has one or two named sentences, so fewer than this are not why a text is flagged.
_NAMES_THAT_EXPLAIN = 3
_LIKE_FALSE_NEWS = "Its words and sentence patterns are common in false news, and rare in sound writing."


def _summed_up(techniques: Mapping[str, int]) -> str:
    """As in "Loaded language in 7 sentences; casts doubt in 3."."""
    (first, sentences), *others = Counter(techniques).most_common(_MOST_TECHNIQUES)
    parts = [f"{TECHNIQUE_NAMES[first]} in {counted(sentences, 'sentence')}"]
    parts += [f"{TECHNIQUE_NAMES[technique].lower()} in {number}" for technique, number in others]
    return "; ".join(parts) + "."


def weigh(article: ScoredArticle) -> Finding | None:
    score, source = article.score, article.evidence.source
    if score is None:
        reason = article.evidence.unreadable
        return Finding(0, f"The wording was not judged. {reason.sentence}") if reason else None
    suspect = score.log_odds > article.limits.flag and not (source and source.grade == "low")
    if suspect and is_debunk(article.evidence.title, article.evidence.text):
        sentence = "It reads as a fact-check, which quotes false claims, so its wording says little."
        return Finding((article.limits.clear + article.limits.flag) / 2, sentence)
    if score.satire and not (source and source.grade in ("low", "high")):
        sentence = "The text reads like satire."
    elif score.log_odds < article.limits.clear:
        sentence = "The text is written like ordinary, sound writing."
    elif score.techniques:
        sentence = _summed_up(score.techniques)
        if score.log_odds > article.limits.flag and sum(score.techniques.values()) < _NAMES_THAT_EXPLAIN:
            sentence += f" {_LIKE_FALSE_NEWS}"
    elif score.log_odds > article.limits.flag:
        sentence = _LIKE_FALSE_NEWS
    else:
        sentence = "The text has some of the habits of false news, too few to judge by."
    return Finding(score.log_odds, sentence)


SIGNAL = SignalDefinition("content", "Wording", "wording", None, weigh)
