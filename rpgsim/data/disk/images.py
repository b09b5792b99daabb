"""Decoding an image file into RGBA pixels."""

import io

import numpy as np
from PIL import Image, UnidentifiedImageError

from rpgsim.errors import DataError

MAX_SIDE = 16_384
TOO_LARGE = "there is not enough memory for an image so large"

# Pillow's own limit would refuse, or warn on standard error about, images that are within ours.
Image.MAX_IMAGE_PIXELS = None


def decode_image(data: bytes, max_pixels: int = MAX_SIDE**2) -> Image.Image:
    """The type is told from the content, since makers rename files freely."""
    if not data:
        raise DataError("the file is empty")
    if data.startswith(b"version https://git-lfs"):
        raise DataError("it is a Git LFS pointer, not the image; run `git lfs pull` in the project")
    try:
        image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "BMP"))
        if max(image.size) > MAX_SIDE:
            raise DataError(f"it is {image.width:,}x{image.height:,} px, over the limit of {MAX_SIDE:,} px a side")
        if image.width * image.height > max_pixels:
            raise DataError(f"it has over {max_pixels:,} pixels")
        image.load()
        return _to_rgba(image)
    except UnidentifiedImageError as error:
        raise DataError("it is not a PNG, JPEG or BMP image, or its header is damaged") from error
    except (OSError, SyntaxError, ValueError) as error:
        raise DataError("the image is cut short or damaged") from error
    except MemoryError as error:
        raise DataError(TOO_LARGE) from error


def _to_rgba(image: Image.Image) -> Image.Image:
    """Pillow clips 16-bit grey instead of scaling it, and holds a 16-bit colour key against 8-bit pixels."""
    key = image.info.get("transparency")
    if image.mode == "I;16":
        grey = np.asarray(image)
        image = Image.fromarray(np.dstack([grey >> 8, (grey != key) * 255]).astype(np.uint8))
    elif isinstance(key, tuple) and max(key) > 255:
        image.info["transparency"] = tuple(channel >> 8 for channel in key)
    return image if image.mode == "RGBA" else image.convert("RGBA")
