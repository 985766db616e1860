"""One encoder for each fold of publishers, and their average, which ships."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from functools import cached_property, partial
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer

from ml.text.encoder import Encoder
from ml.text.ngrams import Floats
from ml.text.passages import passage_from
from ml.text.training.examples import Example, Rows, publisher_folds
from ml.text.training.finetuning import Batches, fine_tune, standardise
from ml.text.training.fitting import ENCODER_STEPS
from ml.text.training.network import BASE_MODEL, Network, pruned_tokenizer, word_vectors
from ml.text.training.workshop import remembered, whole_file

FOLDS = 3
_SCORES_A_CHECKPOINT = 200


class FoldEncoders:
    def __init__(
        self,
        examples: Sequence[Example],
        work: Path,
        progress: Callable[[str], None],
        base: str = BASE_MODEL,
        steps: int = ENCODER_STEPS,
    ) -> None:
        self.folds = publisher_folds(examples, FOLDS, seed=0)
        self.tokenizer_file = work / "tokenizer.json"
        self.word_vectors = partial(word_vectors, base)
        self._examples, self._work, self._progress = examples, work, progress
        self._base, self._steps = base, steps
        self._token_ids = remembered(work / "token-ids.json", list[int], self._prune_vocabulary)
        self._tokenizer = Tokenizer.from_file(str(self.tokenizer_file))

    def _prune_vocabulary(self) -> list[int]:
        texts = [" " + " ".join(e.lines)[:1000] for e in self._examples[::2] if e.teaches_falsehood]
        tokenizer, token_ids = pruned_tokenizer(self._base, texts)
        tokenizer.save(str(self.tokenizer_file), pretty=False)
        return token_ids

    @cached_property
    def _start(self) -> Network:
        network = Network(self._base, self._token_ids)
        standardise(network, Batches(self._examples, self._tokenizer, seed=FOLDS))
        return network

    def _checkpoint(self, fold: int) -> Path:
        return self._work / f"encoder-{fold}.safetensors"

    def without(self, fold: int) -> Encoder:
        """The served form of the encoder that never read this fold's publishers."""
        path = self._work / f"encoder-{fold}.onnx"
        if not path.exists():
            network = deepcopy(self._start)
            seen = [example for example, own in zip(self._examples, self.folds, strict=True) if own != fold]
            batches = Batches(seen, self._tokenizer, seed=fold)
            for done in fine_tune(network, batches, self._checkpoint(fold), self._steps):
                self._progress(f"Encoder {fold + 1} of {FOLDS}: step {done} of {self._steps}")
            with whole_file(path) as unfinished:
                network.export(unfinished)
        return Encoder(path, self.tokenizer_file)

    def unseen_scores(self, wanted: Rows) -> Floats:
        """Each wanted example's two scores from the encoder that never read its publisher; else NaN."""
        scores = np.full((len(wanted), 2), np.nan)
        for fold in np.unique(self.folds[wanted]):
            encoder, path = self.without(fold), self._work / f"scores-{fold}.npy"
            known = np.load(path) if path.exists() else np.full_like(scores, np.nan)
            missing = np.flatnonzero(wanted & (self.folds == fold) & np.isnan(known[:, 0]))
            for start in range(0, len(missing), _SCORES_A_CHECKPOINT):
                for at in missing[start : start + _SCORES_A_CHECKPOINT]:
                    known[at] = encoder.read(self._examples[at].lines)[:2]
                with whole_file(path) as unfinished, unfinished.open("wb") as file:
                    np.save(file, known)
                self._progress(f"Encoder {fold + 1} of {FOLDS}: article {start + 1} of {len(missing)}")
            scores = np.where((wanted & (self.folds == fold))[:, None], known, scores)
        return scores

    def read_satire_of(self, corpus: str) -> bool:
        """Whether an encoder that scores some of this corpus's satire has learned from the rest of it."""
        taught = [e.corpus == corpus and e.teaches_encoder_satire for e in self._examples]
        return len(np.unique(self.folds[taught])) > 1

    @cached_property
    def averaged(self) -> Network:
        """They share a start, so their mean weights score like their mean, at a third of the cost."""
        for fold in range(FOLDS):
            self.without(fold)
        network = deepcopy(self._start)
        saved = [load_file(self._checkpoint(fold)) for fold in range(FOLDS)]
        means = {name: torch.stack([one[name] for one in saved]).mean(0) for name in network.learned()}
        network.load_state_dict(means, strict=False)
        return network

    @torch.no_grad()
    def exact_score(self, lines: Sequence[str]) -> float:
        """The averaged encoder's score for false news, before quantising."""
        return float(self.averaged(torch.tensor([passage_from(self._tokenizer, lines).ids]))[..., 0].mean())
