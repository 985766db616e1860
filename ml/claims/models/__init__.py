"""The two pretrained models that read claims: a sentence encoder and an entailment model."""
