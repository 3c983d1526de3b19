"""Pictures with a height for each pixel, and the normal maps that follow from them."""

import math

from canvas import Canvas
from palette import Color

SIDES = ((-1, 0), (1, 0), (0, -1), (0, 1))


class Relief(Canvas):
    """Heights are in pixels. What is `upright` leans towards the foot of the screen, as a wall does."""

    def __init__(self, width: int, height: int, wraps: bool = False) -> None:
        super().__init__(width, height, wraps)
        self.heights: dict[tuple[int, int], float] = {}
        self.upright: set[tuple[int, int]] = set()

    def carve(self, x: int, y: int, color: Color, height: float) -> None:
        self.put(x, y, color)
        self.heights[x % self.width if self.wraps else x, y] = height


def inflated(canvas: Canvas, depth: int = 4) -> Relief:
    """Rounds a flat picture off towards its edge, and raises its bright pixels."""
    relief = Relief(canvas.width, canvas.height)
    inside = set(canvas.pixels)
    for ring in range(1, depth + 1):
        for x, y in inside:
            color = canvas.pixels[x, y]
            relief.carve(x, y, color, 0.6 * math.sqrt(ring * (2 * depth - ring)) + sum(color) / 400)
        inside = {(x, y) for x, y in inside if all((x + dx, y + dy) in inside for dx, dy in SIDES)}
    return relief


def normal_map(canvas: Canvas) -> Canvas:
    """Green is up. Each channel has 15 steps, so that the map fits a palette. A plain canvas is flat."""
    relief = canvas if isinstance(canvas, Relief) else Relief(canvas.width, canvas.height)
    normals = Canvas(canvas.width, canvas.height)
    for x, y in canvas.pixels:
        here = relief.heights.get((x, y), 0)
        left, right, above, below = (
            relief.heights.get(((x + dx) % relief.width if relief.wraps else x + dx, y + dy), here)
            for dx, dy in SIDES)
        across, up = (left - right) / 2, (below - above) / 2 - 0.25 * ((x, y) in relief.upright)
        length = math.hypot(across, up, 1)
        red, green = (128 + 16 * round(7 * lean / length) for lean in (across, up))
        normals.put(x, y, (red, green, 128 + round(127 * math.sqrt(
            max(0, 1 - ((red - 128) / 127) ** 2 - ((green - 128) / 127) ** 2)))))
    return normals
