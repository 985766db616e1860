import numpy as np
import pytest
import torch

from ml.research.text_model.descent import padded
from ml.research.text_model.student import Student
from ml.text.ngrams import Lexicon


def test_the_served_network_gives_each_sentence_the_chances_that_torch_gives_it():
    chance = np.random.default_rng(0)
    lexicon = Lexicon([f"word{n}" for n in range(50)], chance.integers(5, size=51).astype(np.int16))
    student = Student(lexicon, chance.normal(size=(50, 8)).astype(np.float32)).eval()
    torch.nn.init.constant_(student.usual.bias, -2)  # so that the chances are not all near zero
    lengths = np.array([1, 7, 30, 1, 2])
    sentences = [chance.integers(51, size=length) for length in lengths]
    trained = student(padded(sentences, -1)).sigmoid().detach().numpy()
    assert student.served().chances(np.concatenate(sentences), lengths) == pytest.approx(trained, abs=1e-3)
