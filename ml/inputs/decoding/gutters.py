"""Splitting lines that the detector ran across a narrow gutter between two columns."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

# Distances are in heights of a line.
_NARROWEST_GUTTER = 0.4  # about two spaces
_NARROWEST_COLUMN = 5
_ALIGNED, _NEARBY = 0.4, 4
_LINES_AT_A_GUTTER = 3  # justified text has wide spaces too, but not one below the other

Boxes = NDArray[np.float32]  # for each line, four corners clockwise from its top left


def split_at_gutters(boxes: Boxes, crops: Sequence[NDArray[np.uint8]]) -> Boxes:
    gaps = [_wide_gaps(crop) for crop in crops]
    # Where each run of words starts, along the top of its line.
    starts = np.array(
        [_at(box, share)[0] for box, shares in zip(boxes, gaps, strict=True) for share in (0, *shares)]
    )
    pieces = []
    for box, shares in zip(boxes, gaps, strict=True):
        reach = np.linalg.norm(box[3] - box[0]) * np.array([_ALIGNED, _NEARBY])
        cuts = [
            s
            for s in shares
            if (abs(starts - _at(box, s)[0]) < reach).all(axis=1).sum() >= _LINES_AT_A_GUTTER
        ]
        for left, right in pairwise(_at(box, share) for share in (0, *cuts, 1)):
            pieces.append([left[0], right[0], right[1], left[1]])
    return np.array(pieces, dtype=np.float32)


def _at(box: Boxes, share: float) -> Boxes:
    """The points on its top and bottom edges, that far along it."""
    return np.asarray(box[[0, 3]] + share * (box[[1, 2]] - box[[0, 3]]))


def _wide_gaps(crop: NDArray[np.uint8]) -> list[float]:
    """Where each one ends, less a margin, as a share of the line's width."""
    height, width, _ = crop.shape
    middle = crop[height // 4 : height - height // 4].mean(axis=2)
    contrast = abs(middle - np.median(middle)).max(axis=0)
    inked = np.flatnonzero(contrast > contrast.max() / 3)
    ends = inked[1:][np.diff(inked) > _NARROWEST_GUTTER * height] - _NARROWEST_GUTTER / 2 * height
    return [end / width for end in ends.tolist() if min(end, width - end) > _NARROWEST_COLUMN * height]
