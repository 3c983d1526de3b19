"""A small raster with the strokes that shaded pixel art needs."""

import math
import struct
import zlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from palette import SHADOW, Color, Ramp

BAYER = ((0, 8, 2, 10), (12, 4, 14, 6), (3, 11, 1, 9), (15, 7, 13, 5))
LIGHT = (-0.5, -0.65, 0.57)  # from the upper left


def shade(colors: Ramp, level: float, x: int, y: int, dither: float = 0.35) -> Color:
    """The colour at `level`, from 0 to 1, along a ramp. `dither` is the share of each step that is mixed."""
    step = level * (len(colors) - 1) + ((BAYER[y % 4][x % 4] + 0.5) / 16 - 0.5) * dither
    return colors[max(0, min(len(colors) - 1, round(step)))]


class Canvas:
    """Pixels that start transparent. One that wraps tiles from left to right."""

    def __init__(self, width: int, height: int, wraps: bool = False) -> None:
        self.width, self.height, self.wraps = width, height, wraps
        self.pixels: dict[tuple[int, int], Color] = {}

    def points(self) -> Iterator[tuple[int, int]]:
        return ((x, y) for y in range(self.height) for x in range(self.width))

    def put(self, x: int, y: int, color: Color) -> None:
        if self.wraps:
            x %= self.width
        if 0 <= x < self.width and 0 <= y < self.height:
            self.pixels[x, y] = color

    def box(self, left: int, top: int, width: int, height: int, color: Color) -> None:
        for y in range(top, top + height):
            for x in range(left, left + width):
                self.put(x, y, color)

    def ball(self, cx: float, cy: float, rx: float, ry: float, colors: Ramp, lift: float = 0) -> None:
        """A lit ellipsoid. `lift` brightens or darkens all of it."""
        for y in range(math.floor(cy - ry), math.ceil(cy + ry)):
            for x in range(math.floor(cx - rx), math.ceil(cx + rx)):
                u, v = (x + 0.5 - cx) / rx, (y + 0.5 - cy) / ry
                if u * u + v * v < 1:
                    lit = u * LIGHT[0] + v * LIGHT[1] + math.sqrt(1 - u * u - v * v) * LIGHT[2]
                    self.put(x, y, shade(colors, 0.36 + 0.48 * lit + lift, x, y))

    def outline(self, color: Color) -> None:
        for x, y in list(self.pixels):
            for neighbour in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
                if neighbour not in self.pixels:
                    self.put(*neighbour, color)

    def paste(self, other: "Canvas", left: int, top: int) -> None:
        for (x, y), color in other.pixels.items():
            self.put(left + x, top + y, color)

    def save(self, path: Path) -> None:
        """Writes an indexed PNG file whose first colour is transparent."""
        colors = sorted(set(self.pixels.values()))
        index = {color: number for number, color in enumerate(colors, start=1)}
        rows = bytearray((self.width + 1) * self.height)  # each row starts with a filter byte
        for (x, y), color in self.pixels.items():
            rows[y * (self.width + 1) + 1 + x] = index[color]
        chunks = [
            b"IHDR" + struct.pack(">IIBBBBB", self.width, self.height, 8, 3, 0, 0, 0),
            b"PLTE" + bytes(3) + b"".join(map(bytes, colors)),
            b"tRNS\0" + (b"\xff" * colors.index(SHADOW) + b"\x58" if SHADOW in index else b""),
            b"IDAT" + zlib.compress(rows, 9),
            b"IEND",
        ]
        framed = (struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in chunks)
        path.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(framed))


def abreast(frames: Sequence[Canvas]) -> Canvas:
    """Frames of one size, side by side."""
    width = frames[0].width
    result = Canvas(width * len(frames), frames[0].height)
    for number, frame in enumerate(frames):
        result.paste(frame, number * width, 0)
    return result


def outlined_parts(width: int, height: int, color: Color, parts: Iterable[tuple[Canvas, int, int]]) -> Canvas:
    """Parts at their places, from back to front, with one outline around them all."""
    result = Canvas(width, height)
    for part, left, top in parts:
        result.paste(part, left, top)
    result.outline(color)
    return result
