"""What Factlight learns from the operator's own labels. Start reading at `model`, then `fitting`."""

FORMAT = (
    2  # raise it whenever the files, the features or the learned rows change; stored models are then refitted
)
