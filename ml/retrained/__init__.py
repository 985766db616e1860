"""What Factlight learns from the operator's own labels."""
