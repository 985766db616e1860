"""Finding and recognising the lines of text in an image, with the models in RapidOCR's wheel."""

from functools import cache
from math import sqrt
from pathlib import Path

import numpy as np
import rapidocr
from numpy.typing import NDArray
from PIL import Image

from ml.inputs.decoding.gutters import Boxes, split_at_gutters
from ml.inputs.decoding.layout import Line

# Finding lines costs by the pixel, so it is tried small first. They are then read at full size.
_COARSE_PIXELS, _FINE_PIXELS = 500_000, 2_500_000
_SMALLEST_LINE = 13  # pixels; at less, neighbouring lines run together or are missed
_MOST_ENLARGED = 2.0
_SIDE_STEP = 32  # the detector takes sides that are multiples of this
_VOTING_LINES = 5


@cache
def _engine() -> rapidocr.RapidOCR:
    models = Path(rapidocr.__file__).with_name("models")
    # RapidOCR downloads a model only when it is given no path.
    paths = {f"{n}.model_path": str(max(models.glob(f"*_{n.lower()}*.onnx"))) for n in ("Det", "Cls", "Rec")}
    return rapidocr.RapidOCR(
        params={
            **paths,
            "Global.use_preprocess_img": False,
            "Global.use_vertical_padding": False,
            "Det.limit_type": "min",
            "Det.limit_side_len": _SIDE_STEP,
            "Rec.rec_batch_num": 1,  # a batch is padded to its widest line, which costs more than it saves
        }
    )


def read_lines(image: Image.Image) -> list[Line]:
    """Every line that was found, even those that could not be read. A turned image is set upright."""
    if min(image.size) < _SMALLEST_LINE or not len(boxes := _find(image)):
        return []
    widths, heights = _sizes(boxes)
    if heights[heights > 2 * widths].sum() > widths[widths > 2 * heights].sum():
        image = image.transpose(Image.Transpose.ROTATE_90)
        boxes = _find(image)
        if not len(boxes):
            return []
    pixels = _bgr(image)
    crops = _engine().crop_text_regions(pixels, boxes)
    if len(split := split_at_gutters(boxes, crops)) > len(boxes):
        boxes, crops = split, _engine().crop_text_regions(pixels, split)
    if _upside_down(crops):
        crops = [np.rot90(crop, 2) for crop in crops]
        boxes = np.roll(np.array(image.size, dtype=np.float32) - boxes, 2, axis=1)
    read = _engine().recognize_txt(crops)
    assert read.txts is not None
    return [
        Line(
            text.strip(), float(score), float(x - w / 2), float(y - h / 2), float(x + w / 2), float(y + h / 2)
        )
        for text, score, (x, y), w, h in zip(
            read.txts, read.scores, _level(boxes), *_sizes(boxes), strict=True
        )
    ]


def _find(image: Image.Image, pixels: int = _COARSE_PIXELS) -> Boxes:
    scale = min(sqrt(pixels / (image.width * image.height)), _MOST_ENLARGED)
    size = [max(1, round(side * scale / _SIDE_STEP)) * _SIDE_STEP for side in image.size]
    small = image.resize((size[0], size[1]), Image.Resampling.BILINEAR, reducing_gap=2)
    found = _engine()(_bgr(small), use_det=True, use_cls=False, use_rec=False)
    corners = getattr(found, "boxes", None)
    boxes: Boxes = np.empty((0, 4, 2), np.float32) if corners is None else corners
    if pixels == _COARSE_PIXELS and scale < _MOST_ENLARGED:
        is_scrolled = max(size) > 4 * min(size)
        if is_scrolled or (len(boxes) and np.median(np.minimum(*_sizes(boxes))) < _SMALLEST_LINE):
            return _find(image, _FINE_PIXELS)
    return np.asarray(boxes * np.divide(image.size, size), dtype=np.float32)


def _bgr(image: Image.Image) -> NDArray[np.uint8]:
    return np.frombuffer(image.tobytes("raw", "BGR"), np.uint8).reshape(image.height, image.width, 3)


def _sizes(boxes: Boxes) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    return np.linalg.norm(boxes[:, 1] - boxes[:, 0], axis=1), np.linalg.norm(
        boxes[:, 3] - boxes[:, 0], axis=1
    )


def _upside_down(crops: list[NDArray[np.uint8]]) -> bool:
    """Judged for the whole image, since the classifier often errs on a single line of capitals."""
    longest = sorted(crops, key=lambda crop: crop.shape[0] / crop.shape[1])[:_VOTING_LINES]
    votes = _engine().cls_and_rotate(longest)[1].cls_res or []
    if 2 * sum(label == "180" for label, _ in votes) < len(votes):
        return False
    upright, turned = (_engine().recognize_txt([np.rot90(c, k) for c in longest[:2]]).scores for k in (0, 2))
    return bool(sum(turned) > sum(upright))


def _level(boxes: Boxes) -> NDArray[np.float32]:
    """The lines' centres, as if the camera had been held straight."""
    along = boxes[:, 1] - boxes[:, 0]
    angle = np.median(np.arctan2(along[:, 1], along[:, 0]))
    turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    return np.asarray(boxes.mean(axis=1) @ turn, dtype=np.float32)
