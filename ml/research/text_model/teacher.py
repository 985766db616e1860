"""A fine-tuned encoder that labels sentences for the shipped network. It is too large and slow to ship."""

from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits
from transformers import AutoModel, AutoTokenizer

from ml.research.text_model.descent import by_length, descend, padded
from ml.research.text_model.sentences import LabelledSentence
from ml.text.ngrams import Floats, Places
from ml.text.rhetoric import LABELS, TECHNIQUES

_MOST_TOKENS, _BATCH, _PASSES = 80, 32, 2
_ENCODER_RATE, _HEAD_RATE = 6e-5, 1e-3
_SPAN_WEIGHT = 2
_REPORTS = 10


class Teacher(nn.Module):
    """Each token scores twice: for its sentence's labels, and for lying in a labelled span."""

    def __init__(self, base: str) -> None:
        super().__init__()
        torch.manual_seed(0)
        self._tokenizer = AutoTokenizer.from_pretrained(base)
        self.encoder = AutoModel.from_pretrained(base, attn_implementation="eager", add_pooling_layer=False)
        self.encoder.embeddings.requires_grad_(False)
        self.encoder.encoder.layer[0].requires_grad_(False)
        self.head = nn.Linear(self.encoder.config.hidden_size, 2 * len(LABELS))
        nn.init.normal_(self.head.weight, std=0.002)
        nn.init.constant_(self.head.bias, -5)
        self._device = "cuda" if torch.cuda.is_available() else "cpu"
        # Three times as fast where the processor has it, and many times slower where it has not.
        self._in_bfloat16 = self._device == "cuda" or bool(torch.cpu.get_capabilities().get("avx512_bf16"))
        self.to(self._device).eval()  # dropout is slow, and no sentence is read often

    def forward(self, ids: Sequence[list[int]]) -> tuple[Tensor, Tensor, Tensor]:
        """Log-odds for each sentence and for each token, and which tokens are not padding."""
        tokens = padded(ids, self._tokenizer.pad_token_id).to(self._device)
        present = tokens != self._tokenizer.pad_token_id
        with torch.autocast(self._device, torch.bfloat16, enabled=self._in_bfloat16):
            states = self.encoder(tokens, attention_mask=present.long()).last_hidden_state
        for_sentence, in_span = self.head(states.float()).cpu().chunk(2, -1)
        present = present.cpu()
        return for_sentence.masked_fill(~present[..., None], -torch.inf).logsumexp(1), in_span, present

    def learn(self, rows: Sequence[LabelledSentence], known: Floats, progress: Callable[[str], None]) -> None:
        """`known` has each row's labels as 1 and 0, and NaN for those that its corpus did not look for."""
        ids, offsets = self._encode([row.text for row in rows])

        def loss_of(batch: Places) -> Tensor:
            for_sentence, in_span, present = self([ids[at] for at in batch])
            labels = torch.tensor(known[batch], dtype=torch.float32)
            spans = padded([_in_spans(rows[at], offsets[at]) for at in batch], 0)
            asked = ~labels.isnan()
            marked = present[..., None] & asked[:, None] & (torch.arange(len(LABELS)) < len(TECHNIQUES))
            by_token = binary_cross_entropy_with_logits(in_span[marked], spans[marked], reduction="sum")
            by_sentence = binary_cross_entropy_with_logits(for_sentence[asked], labels[asked])
            return by_sentence + _SPAN_WEIGHT * by_token / max(int(marked.sum()), 1)

        # Claims are learned in one pass.
        again = np.flatnonzero(~np.isnan(known[:, 0]))
        batches = by_length([len(own) for own in ids], _BATCH)
        for seed in range(1, _PASSES):
            batches += [again[batch] for batch in by_length([len(ids[at]) for at in again], _BATCH, seed)]
        learning = [weight for weight in self.encoder.parameters() if weight.requires_grad]
        optimiser = torch.optim.AdamW(learning, _ENCODER_RATE, fused=True)
        optimiser.add_param_group({"params": list(self.head.parameters()), "lr": _HEAD_RATE})
        reported = 0
        for done in descend(optimiser, batches, loss_of):
            if int(done * _REPORTS) > reported:
                reported += 1
                progress(f"Training the teacher: {done:.0%}")

    def chances(self, texts: Sequence[str]) -> Floats:
        ids, chances = self._encode(texts)[0], np.zeros((len(texts), len(LABELS)))
        with torch.no_grad():
            for batch in by_length([len(own) for own in ids], 2 * _BATCH):
                chances[batch] = self([ids[at] for at in batch])[0].sigmoid().numpy()
        return chances

    def _encode(self, texts: Sequence[str]) -> tuple[list[list[int]], list[list[tuple[int, int]]]]:
        encoded = self._tokenizer(
            texts, truncation=True, max_length=_MOST_TOKENS, return_offsets_mapping=True
        )
        return encoded["input_ids"], encoded["offset_mapping"]


def _in_spans(row: LabelledSentence, offsets: list[tuple[int, int]]) -> Tensor:
    inside, (starts, ends) = torch.zeros(len(offsets), len(LABELS)), torch.tensor(offsets).T
    for start, end, label in row.spans:
        if label in LABELS:
            inside[(starts < end) & (ends > start), LABELS.index(label)] = 1
    return inside
