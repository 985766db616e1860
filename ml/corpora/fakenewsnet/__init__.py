"""FakeNewsNet (Shu et al. 2020) as its official repository and crawler give it."""
