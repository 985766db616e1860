"""The models of the two papers that Factlight builds on, for `factlight evaluate`. None is served."""
