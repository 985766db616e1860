import pytest

from tests.ml.evaluation.made_up import PLAIN, TELLING

WORDS = [*PLAIN, *TELLING["fake"], *TELLING["real"], "."]


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """A folder with an untrained one-layer BERT that knows the made-up corpus's words."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    folder = tmp_path_factory.mktemp("encoder")
    vocabulary = {word: n for n, word in enumerate(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *WORDS])}
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1, "num_attention_heads": 1}
    torch.set_num_threads(1)
    torch.manual_seed(0)
    BertModel(BertConfig(vocab_size=len(vocabulary), **sizes)).save_pretrained(folder)
    BertTokenizer(vocab=vocabulary).save_pretrained(folder)
    return str(folder)
