"""The pages that people open: one blueprint each."""
