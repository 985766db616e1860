"""The network of Kalra et al. (2023), for early detection from content and the first ten posts."""
