import pytest

from tests.ml.research.evaluation.made_up import PLAIN, TELLING
from tests.ml.tiny_bert import write_tiny_bert

WORDS = [*PLAIN, *TELLING["fake"], *TELLING["real"], "."]


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """A folder with an untrained one-layer BERT that knows the made-up corpus's words."""
    return write_tiny_bert(tmp_path_factory.mktemp("encoder"), WORDS, width=16, layers=1)
