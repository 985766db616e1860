"""A model trained on the operator's labels. Serving it takes numpy alone.

It scores an article in stages, each reading one more kind of evidence. A term is the step from one stage
to the next, and it fades out for articles unlike those that were labelled.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, NamedTuple, get_args

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load, save

from ml.errors import InputError
from ml.evidence import Evidence, first_posts
from ml.readable import BOT_WALL, CONSENT, ERROR_PAGE, NEEDS_BROWSER, NOT_ENGLISH
from ml.retrained.arrays import Floats, log_ratio
from ml.retrained.grams import Grams, article_grams
from ml.retrained.learners import Linear, Network, PostReader, Scale, Trees
from ml.retrained.window import Windows, read_windows
from ml.retrained.wording import Headlines, Wording, after_wording, familiarity, within_doubt
from ml.signals.sharers import records_term, sharer_records
from ml.signals.source import record_term, site_record

FILE = "local.safetensors"
FORMAT = 1  # raise it whenever the columns or the learned rows change
_JUNK_TITLE = {BOT_WALL, CONSENT, ERROR_PAGE, NEEDS_BROWSER, NOT_ENGLISH}


class Blend(NamedTuple):
    caution: Floats  # one number; see after_wording
    well_known: Floats  # one number: the acquaintance at which its sharers alone make a story familiar
    shares: Floats  # of the trees in the stack, and of the network in the last stage
    post_leaning: Floats


class _Totals(NamedTuple):
    """The log-odds after a stage: as fitted, then faded, then kept within doubt."""

    fitted: Floats
    faded: Floats
    held: Floats


def site_columns(batch: Sequence[Evidence]) -> Floats:
    fake, real = np.array([site_record(e.source) for e in batch], dtype=float).T
    return np.column_stack([log_ratio(fake, real, 1), np.log1p(fake + real)])


@dataclass(frozen=True)
class LocalModel:
    wording: Wording
    headlines: Headlines
    blend: Blend
    text_stage: Linear
    site_stage: Linear
    sharer_stage: Linear | None = None
    trees: Trees | None = None
    stranger_trees: Trees | None = None  # for a story none of whose sharers is known
    post_reader: PostReader | None = None
    network: Network | None = None

    def read_text(self, articles: Sequence[Grams], content: Floats) -> tuple[Floats, Floats, Floats]:
        """The text's columns, its log-odds as the operator's labels correct them, and its likeness."""
        words, likeness = self.wording.read(articles, self.headlines)
        columns = np.column_stack([content, words])
        return columns, self.text_stage(columns, content), likeness

    def after_site(self, story: Floats, after_text: Floats) -> Floats:
        has_record = story[:, -1] > 0
        return np.where(has_record, self.site_stage(story, after_text), after_text)

    def terms(self, batch: Sequence[Evidence], contents: Sequence[float]) -> list[dict[str, float]]:
        """What to add to each article's `content` log-odds."""
        if not batch:
            return []
        content = np.array(contents)
        counted_site, sharers, social = np.array(
            [(record_term(e.source), records_term(sharer_records(e)), 0) for e in batch]
        ).T
        text, after_text, likeness = self.read_text([article_grams(e) for e in batch], content)
        story = np.hstack([text, site_columns(batch)])
        after_site = self.after_site(story, after_text)
        familiar, readable = familiarity(likeness), np.array([e.unreadable not in _JUNK_TITLE for e in batch])

        # A step down comes first out of what was held back, or it would count against the article twice.
        faded = content + readable * familiar * (after_text - content)
        held_text = after_wording(content, after_text, likeness, self.blend.caution.item())
        held_text = np.where(readable, held_text, content)
        site = familiar * (after_site - after_text) + (1 - familiar) * counted_site
        # The site's step also weighs the words again, so past doubt it adds no more than its plain count.
        held_site = within_doubt(faded + site, held_text + np.minimum(site, counted_site))

        shared = [at for at, evidence in enumerate(batch) if first_posts(evidence.window, 1)]
        if self.sharer_stage and shared:
            some = [batch[at] for at in shared]
            before = _Totals(after_site[shared], (faded + site)[shared], held_site[shared])
            sharers[shared], social[shared] = self._sharing_terms(
                some, story[shared], before, familiar[shared], sharers[shared]
            )
        terms = held_text - content, held_site - held_text, sharers, social
        return [
            dict(zip(("local_content", "source", "sharers", "social"), row, strict=True))
            for row in np.column_stack(terms).tolist()
        ]

    def _sharing_terms(
        self, batch: Sequence[Evidence], story: Floats, before: _Totals, familiar: Floats, counted: Floats
    ) -> tuple[Floats, Floats]:
        """The `sharers` and `social` terms."""
        windows = read_windows(batch, self.blend.post_leaning)
        after_sharers, after_social = self._read_sharing(story, before.fitted, windows)
        known = windows.acquaintance > 0
        trust = 1 - (1 - familiar) * (1 - np.minimum(windows.acquaintance / self.blend.well_known, 1))
        # Past mere doubt, sharers add only their own step to an unfamiliar article, not the faded ones.
        cautious = after_sharers - (1 - familiar) * (before.fitted - before.held)
        links = np.array(
            [
                records_term([r._replace(real_stories=0, fake_stories=0) for r in sharer_records(e)])
                for e in batch
            ]
        )
        faded, held = (
            start + counted + known * trust * (end + links - start - counted)
            for start, end in (
                (before.faded, after_sharers),
                (before.held, within_doubt(after_sharers, cautious)),
            )
        )
        if after_social is None:
            return held - before.held, np.zeros(len(batch))
        social = trust * (after_social - np.where(known, after_sharers, before.fitted))
        return held - before.held, within_doubt(faded + social, held + social) - held

    def _read_sharing(self, story: Floats, earlier: Floats, windows: Windows) -> tuple[Floats, Floats | None]:
        assert self.sharer_stage
        tree_share, network_share = self.blend.shares
        columns = np.hstack([story, windows.summary])
        linear = self.sharer_stage(columns, earlier)
        stack, known = linear.copy(), windows.acquaintance > 0
        inputs = np.column_stack([columns, earlier])
        for trees, rows in (self.trees, known), (self.stranger_trees, ~known):
            if trees and rows.any():
                stack[rows] += tree_share * (trees(inputs[rows]) - linear[rows])
        if not (self.network and self.post_reader):
            return stack, None
        scaled = Scale(self.sharer_stage.mean, self.sharer_stage.factor)(columns)
        network = linear + self.network(self.post_reader(windows.posts), windows.present, scaled)
        return stack, stack + network_share * (network - stack)

    def save(self, folder: Path) -> None:
        arrays = {"format": np.array([FORMAT])}
        for field in fields(self):
            if part := getattr(self, field.name):
                arrays |= {f"{field.name}.{k}": np.ascontiguousarray(v) for k, v in part._asdict().items()}
        folder.mkdir(parents=True, exist_ok=True)
        (folder / FILE).write_bytes(save(arrays))

    @classmethod
    def load(cls, folder: Path) -> "LocalModel":
        try:
            arrays = load((folder / FILE).read_bytes())
        except (OSError, SafetensorError) as error:
            raise InputError(f"The model in {folder} cannot be read: {error}") from error
        if not np.array_equal(arrays.get("format", []), [FORMAT]):
            raise InputError(f"The model in {folder} is from another version of Factlight. Retrain it.")
        parts: dict[str, Any] = {}
        for field in fields(cls):
            kind: Any = (get_args(field.type) or [field.type])[0]
            if f"{field.name}.{kind._fields[0]}" in arrays:
                parts[field.name] = kind(*(arrays[f"{field.name}.{name}"] for name in kind._fields))
        return cls(**parts)
