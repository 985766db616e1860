def write_tiny_bert(folder, words, width, layers):
    """An untrained BERT that knows these words. Returns the name to load it by."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    vocabulary = {word: n for n, word in enumerate(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words])}
    sizes = {"hidden_size": width, "intermediate_size": width, "num_hidden_layers": layers}
    torch.set_num_threads(1)
    torch.manual_seed(0)
    BertModel(BertConfig(vocab_size=len(vocabulary), num_attention_heads=1, **sizes)).save_pretrained(folder)
    BertTokenizer(vocab=vocabulary).save_pretrained(folder)
    return str(folder)
