"""What the first accounts to share the story had shared before. It is always said as a count."""

from ml.accounts.credibility import Tally
from ml.accounts.first_sharers import MIN_VOICES, Records, by_links, by_stories, voices_of
from ml.accounts.link_records import LinkRecord
from ml.schema.display import counted
from ml.verdict.evidence import Evidence
from ml.verdict.signals.base import Finding, ScoredArticle, SignalDefinition, clamp

MAX_STORIES_TERM = 4.0
# In spans, the distance between the text model's two thresholds.
POOR_LINKS_WEIGHT = 8.0  # fitted by ml.research.streams.weights
GOOD_LINKS_WEIGHT = 1.0  # more ranks stories little better, and clears more false gossip


def sharers(evidence: Evidence) -> list[str]:
    """A reply may be a correction, so it is no share."""
    return list(dict.fromkeys(e.account for e in evidence.window if e.kind != "reply"))


def sharer_records(evidence: Evidence) -> list[Tally]:
    """One record for each account that shared the story."""
    return [evidence.tallies.get(account, Tally()) for account in sharers(evidence)]


def story_records(evidence: Evidence) -> Records:
    if not evidence.tallies:
        return Records()
    return by_stories(voices_of(sharers(evidence), evidence.together), evidence.tallies)


def link_records(evidence: Evidence) -> Records:
    """Good links take nothing off a story on a low-rated site, since people also share those to mock them."""
    if not evidence.links:
        return Records()
    records = by_links(voices_of(sharers(evidence), evidence.together), evidence.links)
    # Nor do ratings make up for stories that people have ruled false.
    if records.good and (evidence.is_low_rated or story_records(evidence).poor_voices >= MIN_VOICES):
        return records._replace(good=0, good_voices=0)
    return records


def stories_term(evidence: Evidence) -> float:
    """From the checked stories that they shared."""
    records = story_records(evidence)
    return clamp(MIN_VOICES * records.poor - records.good, MAX_STORIES_TERM)


def links_term(article: ScoredArticle) -> float:
    """From the rated sites that they linked to."""
    records = link_records(article.evidence)
    return article.limits.span * (POOR_LINKS_WEIGHT * records.poor - GOOD_LINKS_WEIGHT * records.good)


def _sentence(evidence: Evidence) -> str:
    accounts, records = sharers(evidence), sharer_records(evidence)
    links = [evidence.links.get(account, LinkRecord()) for account in accounts]
    known = sum(
        bool(record.fake_stories or record.real_stories or linked.rated_links)
        for record, linked in zip(records, links, strict=True)
    )
    if len(accounts) == 1:
        subject = f"The one account that shared it has {'a' if known else 'no'} record here"
    else:
        verb = "have" if known > 1 else "has"
        among = (
            "the first {} accounts to share it"
            if evidence.first_posts_known
            else "the {} accounts seen sharing it"
        )
        subject = f"{known or 'None'} of {among.format(len(accounts))} {verb} a record here"
    counts = []
    if stories := sum(r.fake_stories + r.real_stories for r in records):
        fake = sum(r.fake_stories for r in records)
        counts.append(f"{fake:,} of {counted(stories, 'checked share')} went to false stories")
    if rated := sum(r.rated_links for r in links):
        low, poor = sum(r.low_rated_links for r in links), sum(r.poor_links for r in links)
        count = f"{low:,} of {counted(rated, 'link')} to other rated sites went to low-rated ones"
        counts.append(count + (f", and {poor - low:,} to ones with mixed ratings" if poor > low else ""))
    sentence = f"{subject}: {'; '.join(counts)}." if counts else f"{subject}."
    if together := sum(map(len, evidence.together)):
        voices = "one voice" if len(evidence.together) == 1 else f"{len(evidence.together)} voices"
        sentence += (
            f" {together} of them keep posting the same links within seconds, so they count as {voices}."
        )
    return sentence


def weigh(article: ScoredArticle) -> Finding | None:
    evidence = article.evidence
    if not sharers(evidence):
        return None
    return Finding(
        article.fitted.get("sharers", stories_term(evidence)) + links_term(article), _sentence(evidence)
    )


SIGNAL = SignalDefinition("sharers", "Sharers", "sharers", "window", weigh)
