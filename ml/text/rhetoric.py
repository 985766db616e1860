"""What each sentence does: which technique of persuasion it uses, and whether it states a checkable fact."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ml.text.ngrams import Floats, Places

# The techniques that have enough labelled sentences to learn from.
TECHNIQUES = (
    "loaded_language",
    "name_calling_labeling",
    "doubt",
    "exaggeration_minimisation",
    "appeal_to_fear_prejudice",
    "flag_waving",
)
CLAIM = "check_worthy"
LABELS = (*TECHNIQUES, CLAIM)

Table = NDArray[np.floating]


class Rhetoric(NamedTuple):
    """A small network that reads each word beside its two neighbours and its sentence's gist."""

    words: Table  # [lexicon, width]
    of_phrase: Table  # [3 * width, cues], for the word before, the word and the word after
    of_gist: Table  # [width, cues]
    cue_biases: Table  # [cues]
    strongest: Table  # [cues, LABELS]: one loaded phrase is enough
    usual: Table  # [cues, LABELS]: a tone runs through the sentence
    label_biases: Table  # [LABELS]

    @classmethod
    def silent(cls, words: int) -> "Rhetoric":
        """Names no technique and finds no claim."""
        shapes = (words, 1), (3, 1), (1, 1), (1,), (1, len(LABELS)), (1, len(LABELS))
        return cls._make([*(np.zeros(shape, np.float32) for shape in shapes), np.full(len(LABELS), -20.0)])

    def chances(self, numbers: Places, lengths: Places) -> Floats:
        """[sentences, LABELS]. `numbers` holds the words of all the sentences, and `lengths` their counts."""
        starts, counts = np.cumsum(lengths) - lengths, lengths[:, None].astype(np.float32)
        words = self.words.take(numbers, axis=0)
        width = words.shape[1]
        phrases = np.empty((len(words), 3 * width), np.float32)  # the word before, the word, the word after
        phrases[1:, :width], phrases[:, width:-width], phrases[:-1, -width:] = words[:-1], words, words[1:]
        phrases[starts, :width] = phrases[starts - 1, -width:] = 0
        gists = np.add.reduceat(words, starts) / np.sqrt(counts) @ self.of_gist + self.cue_biases
        cues = phrases @ self.of_phrase
        cues += gists.repeat(lengths, 0)
        np.maximum(cues, 0, out=cues)
        odds = np.add.reduceat(np.exp(cues @ self.strongest, dtype=float), starts)
        tones = np.add.reduceat(cues @ self.usual, starts) / counts + self.label_biases
        odds *= np.exp(tones, dtype=float)
        return np.asarray(odds / (1 + odds))
