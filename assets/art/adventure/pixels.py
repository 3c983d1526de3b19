"""Pixel maps in this game's letters, and the shapes that its pictures are made of."""

import math
from collections.abc import Iterator, Mapping
from pathlib import Path

from canvas import Canvas, outlined_parts
from lights.relief import inflated, normal_map
from palette import BLUE, NIGHT, SHADOW, SKIN, VIOLET, Color
from platformer.pixels import LETTERS
from sheet import Tag, from_text, pack

TILE = 16
OUTLINE = NIGHT[2]
LEGEND = LETTERS | dict(zip("AaWi", SKIN[1:])) | dict(zip("jJqQVI", VIOLET)) | {"C": BLUE[5], "_": SHADOW}

Point = tuple[int, int]
Spot = tuple[float, float]


def drawn(text: str) -> Canvas:
    return from_text(text, LEGEND)


def stamp(canvas: Canvas, text: str, left: int, top: int) -> None:
    canvas.paste(drawn(text), left, top)


def both_halves(text: str) -> str:
    """A left half, followed by its mirror image."""
    return " ".join(row + row[::-1] for row in text.split())


def rimmed(canvas: Canvas, color: Color = OUTLINE) -> Canvas:
    """A pixel larger on each side, for its outline."""
    return outlined_parts(canvas.width + 2, canvas.height + 2, color, [(canvas, 1, 1)])


def recolored(canvas: Canvas, colors: Mapping[Color, Color]) -> Canvas:
    result = Canvas(canvas.width, canvas.height)
    result.pixels = {point: colors.get(color, color) for point, color in canvas.pixels.items()}
    return result


def blend(color: Color, other: Color, share: float) -> Color:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(color, other))
    return red, green, blue


def within(cx: float, cy: float, rx: float, ry: float) -> Iterator[Point]:
    """The pixels of an ellipse."""
    for y in range(math.floor(cy - ry), math.ceil(cy + ry)):
        for x in range(math.floor(cx - rx), math.ceil(cx + rx)):
            if ((x + 0.5 - cx) / rx) ** 2 + ((y + 0.5 - cy) / ry) ** 2 < 1:
                yield x, y


def oval(canvas: Canvas, cx: float, cy: float, rx: float, ry: float, color: Color) -> None:
    for x, y in within(cx, cy, rx, ry):
        canvas.put(x, y, color)


def inside(corners: str) -> Iterator[Point]:
    """The pixels of a polygon, whose corners are written as `x,y x,y x,y`."""
    spots = [(float(x), float(y)) for x, y in (corner.split(",") for corner in corners.split())]
    for y in range(int(min(y for _, y in spots)), math.ceil(max(y for _, y in spots))):
        cuts = sorted(ax + (y + 0.5 - ay) * (bx - ax) / (by - ay)
                      for (ax, ay), (bx, by) in zip(spots, spots[1:] + spots[:1])
                      if (ay > y + 0.5) != (by > y + 0.5))
        for left, right in zip(cuts[::2], cuts[1::2]):
            yield from ((x, y) for x in range(math.floor(left + 0.5), math.floor(right + 0.5)))


def polygons(canvas: Canvas, *shapes: str) -> None:
    """Each is the letter of its colour, followed by its corners."""
    for shape in shapes:
        for x, y in inside(shape[1:]):
            canvas.put(x, y, LEGEND[shape[0]])


def line(canvas: Canvas, start: Spot, end: Spot, color: Color, width: int = 1) -> None:
    steps = max(1, math.ceil(max(abs(end[0] - start[0]), abs(end[1] - start[1]))))
    for step in range(steps + 1):
        x, y = (math.floor(a + (b - a) * step / steps + 1 - width / 2) for a, b in zip(start, end))
        canvas.box(x, y, width, width, color)


def grounded(canvas: Canvas, x: float, y: float, rx: float, ry: float) -> Canvas:
    """With a shadow on the ground behind it."""
    result = Canvas(canvas.width, canvas.height)
    oval(result, x, y, rx, ry, SHADOW)
    result.paste(canvas, 0, 0)
    return result


def bumps(canvas: Canvas) -> Canvas:
    """The normal map of a picture that is rounded off at its edge. Its shadow lies flat."""
    body = Canvas(canvas.width, canvas.height)
    body.pixels = {point: color for point, color in canvas.pixels.items() if color != SHADOW}
    normals = recolored(canvas, {SHADOW: (128, 128, 255)})
    normals.paste(normal_map(inflated(body, 2)), 0, 0)
    return normals


def save_normals(path: Path, tags: Mapping[str, Tag], width: int) -> None:
    normals = {name: Tag([bumps(frame) for frame in tag.frames]) for name, tag in tags.items()}
    pack(normals, width)[0].save(path)
