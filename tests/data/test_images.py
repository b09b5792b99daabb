"""A PNG opens as libpng, which the engine uses, would open it."""

import struct
import subprocess
import sys
import zlib

import pytest
from PIL import Image

from rpgsim.data.disk.images import decode_image
from rpgsim.errors import DataError

RED, CLEAR_RED, BLUE = (255, 0, 0, 255), (255, 0, 0, 0), (0, 0, 255, 255)


def chunk(kind, body, flip=0):
    return struct.pack(">I4s", len(body), kind) + body + struct.pack(">I", zlib.crc32(kind + body) ^ flip)


def png(before=b"", after=b"", end=None, palette_flip=0):
    """A red pixel and a blue one, from a palette."""
    header = chunk(b"IHDR", struct.pack(">2I5B", 2, 1, 8, 3, 0, 0, 0))
    palette = chunk(b"PLTE", bytes([255, 0, 0, 0, 0, 255]), palette_flip)
    pixels = chunk(b"IDAT", zlib.compress(b"\0\0\1"))
    end = chunk(b"IEND", b"") if end is None else end
    return b"\x89PNG\r\n\x1a\n" + header + palette + before + pixels + after + end


def pixels(data):
    image = decode_image(data)
    return [image.getpixel((x, 0)) for x in range(image.width)]


FAULTY = {
    "bad checksum": chunk(b"tEXt", b"Software\0Paint", flip=1),
    "bad checksum on the colour key": chunk(b"tRNS", b"\0", flip=1),
    "colour key longer than the palette": chunk(b"tRNS", b"\0\0\0"),
    "short resolution": chunk(b"pHYs", b"\1"),
    "short gamma": chunk(b"gAMA", b""),
    "profile of an unknown method": chunk(b"iCCP", b"ICC\0\7abc"),
    "long comment": chunk(b"zTXt", b"Comment\0\0" + zlib.compress(bytes(3_000_000))),
    "stray frame": chunk(b"fcTL", b"\0\0\0\7" + bytes(22)),
}


@pytest.mark.parametrize("place", ["before", "after"])
@pytest.mark.parametrize("faulty", FAULTY.values(), ids=FAULTY)
def test_a_faulty_optional_chunk_is_passed_over(faulty, place):
    assert pixels(png(**{place: faulty})) == [RED, BLUE]


def test_only_the_first_colour_key_before_the_pixels_counts():
    assert pixels(png(chunk(b"tRNS", b"\0") + chunk(b"tRNS", b"\xff\0"))) == [CLEAR_RED, BLUE]
    assert pixels(png(after=chunk(b"tRNS", b"\0"))) == [RED, BLUE]


@pytest.mark.parametrize("end", [b"", chunk(b"IEND", b"") + bytes(99), chunk(b"IEND", b"", flip=1)])
def test_the_end_does_not_matter(end):
    assert pixels(png(end=end)) == [RED, BLUE]


def test_a_damaged_palette_and_every_cut_before_the_last_pixel_are_refused():
    for data in (png(palette_flip=1), *(png()[:size] for size in range(1, 63))):
        with pytest.raises(DataError, match="damaged"):
            decode_image(data)


def test_pillows_size_guard_is_neither_changed_nor_in_the_way(monkeypatch):
    code = "from PIL import Image as I; was = I.MAX_IMAGE_PIXELS; import rpgsim.data.disk.images; "
    subprocess.run([sys.executable, "-c", code + "assert was and was == I.MAX_IMAGE_PIXELS"], check=True)
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 0)
    assert pixels(png()) == [RED, BLUE]
