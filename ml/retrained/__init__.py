"""What Factlight learns from the operator's own labels. Start reading at `model`, then `fitting`."""

# Raise it whenever the files, the features or the learned rows change. Stored models are then refitted.
FORMAT = 3
