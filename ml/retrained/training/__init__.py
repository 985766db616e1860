"""Fitting a local model. Only this package needs scikit-learn, and only its `network` module torch."""
