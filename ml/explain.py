"""Each signal as one plain sentence. What is said about people is said as a count."""

from collections.abc import Iterator

from ml.evidence import Evidence
from ml.records import FactCheck, Signal, Source
from ml.terms import record_size, sharer_records, site_record
from ml.verdicts import Thresholds, Weights

TEXT_ALONE_HEADLINE = "Written like false news; not fact-checked"
NOTICEABLE = 0.25

_LABEL_WORDS = {"fake": "false", "real": "real news", "satire": "satire"}


def _count(number: int, one: str, many: str) -> str:
    return f"{number:,} {one if number == 1 else many}"


def _content(weight: float, evidence: Evidence, satire: bool, limits: Thresholds) -> str:
    if evidence.unreadable:
        return f"The text was left out. {evidence.unreadable}"
    if satire:
        return "The text reads like satire."
    if weight > limits.flag:
        return "The text is written like false news."
    if weight < limits.clear:
        return "The text is written like ordinary news reporting."
    return "The text has some of the habits of false news, too few to judge by."


def _local_content(weight: float) -> str:
    direction = "more" if weight > 0 else "less"
    return f"Next to similar stories labelled here, the wording makes it {direction} likely to be false."


def _social(weight: float, evidence: Evidence) -> str:
    read = ["timing"]
    if any(e.text for e in evidence.window):
        read.append("wording")
    if any(e.profile for e in evidence.window):
        read.append("profiles")
    aspects = ", ".join(["order", *read[:-1]]) + f" and {read[-1]}"
    direction = "more" if weight > 0 else "less"
    return f"The {aspects} of the first posts make it {direction} likely to be false."


def _sharers(evidence: Evidence) -> str:
    records = sharer_records(evidence)
    known = [record for record in records if record_size(record)]
    if len(records) == 1:
        subject = f"The one account that shared it has {'a' if known else 'no'} record here"
    else:
        verb = "have" if len(known) > 1 else "has"
        subject = (
            f"{len(known) or 'None'} of the first {len(records)} accounts to share it {verb} a record here"
        )
    counts = []
    if stories := sum(r.fake_stories + r.real_stories for r in known):
        fake = sum(r.fake_stories for r in known)
        counts.append(
            f"{fake:,} of {_count(stories, 'checked share', 'checked shares')} went to false stories"
        )
    if links := sum(r.rated_links for r in known):
        low = sum(r.low_rated_links for r in known)
        counts.append(f"{low:,} of {_count(links, 'rated link', 'rated links')} went to low-rated sites")
    return f"{subject}: {', and '.join(counts)}." if counts else f"{subject}."


def _source(source: Source, rating: str) -> str:
    stories = sum(site_record(source))
    if not stories:
        return rating
    verb = "was" if source.fake_stories == 1 else "were"
    checked = _count(stories, "other story", "other stories")
    record = f"Of {checked} from {source.site} checked here, {source.fake_stories:,} {verb} false."
    return f"{rating} {record}".strip()


def weighed_signals(
    weights: Weights, evidence: Evidence, rating: str, satire: bool, limits: Thresholds
) -> Iterator[Signal]:
    """A signal for each kind of evidence that is present; `rating` is the site's rating in words."""
    content = _content(weights.content, evidence, satire, limits)
    yield Signal(name="content", contribution=weights.content, sentence=content)
    if weights.local_content:
        sentence = _local_content(weights.local_content)
        yield Signal(name="local_content", contribution=weights.local_content, sentence=sentence)
    if evidence.source and (sentence := _source(evidence.source, rating)):
        yield Signal(name="source", contribution=weights.source, sentence=sentence)
    if sharer_records(evidence):
        yield Signal(name="sharers", contribution=weights.sharers, sentence=_sharers(evidence))
    if weights.social:
        yield Signal(name="social", contribution=weights.social, sentence=_social(weights.social, evidence))


def label_signal(label: str, weight: float) -> Signal:
    sentence = f"An analyst here labelled this page as {_LABEL_WORDS[label]}."
    return Signal(name="label", contribution=weight, sentence=sentence)


def fact_check_signal(check: FactCheck, weight: float) -> Signal:
    publisher = check.publisher or "A fact-checker"
    rating = check.rating or check.ruling
    if check.match == "decides":
        sentence = f"{publisher} rated a claim made on this page “{rating}”."
    else:
        ruled = f": {publisher} rated it “{rating}”" if rating else ""
        sentence = f"A claim on this page was checked{ruled}. The page may only be quoting it."
    return Signal(name="fact_check", contribution=weight, sentence=sentence)


def rests_on_text_alone(weights: Weights) -> bool:
    return max(weights.source, weights.sharers + weights.social) < NOTICEABLE
