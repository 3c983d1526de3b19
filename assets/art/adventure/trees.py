"""Trees and undergrowth."""

import math
from collections.abc import Sequence
from random import Random

from canvas import Canvas, shade
from palette import PINE, WOOD, Ramp

from .pixels import OUTLINE, stamp, within

Lobe = tuple[float, float, float]  # its middle and its radius
LOBES = ((24, 12, 10.5), (14, 18, 9.5), (34, 18, 9.5), (11, 27, 8), (37, 27, 8), (24, 22, 11), (18, 32, 7.5),
         (30, 32, 7.5))
TUFT = ((-1, -2), (0, -2), *((x, y) for y in (-1, 0) for x in range(-2, 3)), (-2, 1), (0, 1), (1, 1))


def crown(rng: Random, width: int, height: int, colors: Ramp, lobes: Sequence[Lobe],
          lift: float = 0) -> Canvas:
    """Lobes from back to front, each shingled with tufts of leaves from its foot to its top."""
    canvas = Canvas(width, height)
    for cx, cy, radius in lobes:
        canvas.ball(cx, cy + 1, radius + 0.5, radius * 0.9 + 0.5, colors[:3])
        tufts = [(x + rng.uniform(-0.8, 0.8), y + rng.uniform(-0.6, 0.6))
                 for x, y in within(cx, cy, radius - 1, radius * 0.9 - 1)
                 if y % 3 == 0 and (x + y // 3 * 2) % 4 == 0]
        for x, y in reversed(tufts):
            level = (0.56 + lift - 0.17 * (x - cx) / radius - 0.36 * (y - cy) / radius
                     - 0.3 * (cy / height - 0.5) - 0.25 * (cx / width - 0.5) + rng.uniform(-0.05, 0.05))
            for drop, tone in ((1, level - 0.19), (0, level)):
                color = shade(colors, tone, 0, 0, 0)
                for dx, dy in TUFT:
                    canvas.put(round(x) + dx, round(y) + dy + drop, color)
    canvas.outline(colors[0])
    return canvas


def bole(canvas: Canvas, middle: int, top: int, bottom: int, half: float) -> None:
    for y in range(top, bottom):
        wide = half + 3.5 * math.exp((y - bottom) / 2.5)
        for dx in range(-round(wide), round(wide)):
            if y < bottom - 1 or dx % 5 not in (1, 2):
                bark = 0.17 * math.sin(dx * 2.2 + math.sin(y * 0.5))
                level = 0.5 - 0.3 * dx / wide + bark - 0.4 * (y < bottom - 9)
                canvas.put(middle + dx, y, shade(WOOD[:5], level, 0, 0, 0))
    canvas.outline(OUTLINE)


def broadleaf(rng: Random, colors: Ramp, scale: float = 1, fruit: bool = False) -> Canvas:
    canvas = Canvas(round(24 * scale) * 2, round(42 * scale) + 12)
    bole(canvas, canvas.width // 2, canvas.height // 2, canvas.height - 1, 3.4 * scale)
    lobes = [((x + rng.uniform(-1, 1)) * scale, (y + rng.uniform(0, 2)) * scale, radius * scale)
             for x, y, radius in LOBES]
    canvas.paste(crown(rng, canvas.width, canvas.height - 10, colors, lobes), 0, 0)
    for x, y, _ in lobes if fruit else ():
        stamp(canvas, "Pp. ppR .RM", round(x) + rng.randint(-3, 1), round(y) + rng.randint(-2, 1))
    return canvas


def pine(rng: Random, height: int = 56) -> Canvas:
    canvas = Canvas(36, height)
    bole(canvas, 18, height - 14, height - 1, 2)
    tiers = (height - 10) // 9
    for tier in reversed(range(tiers)):
        top, half = 1 + tier * 8, 6 + tier * 10 / (tiers - 1)
        for dx in range(-round(half), round(half)):
            out = abs(dx + 0.5) / half
            start = top + round(out * 11 - 3 * (tier > 0))
            end = top + 15 - round(3 * out * out) - (0, 1, 3, 1)[(dx + tier) % 4] - rng.randint(0, 1)
            for y in range(start, max(end, start + 1)):
                level = 0.12 + 0.52 * (y - top) / 13 - 0.3 * dx / half + 0.2 * (y == start and dx < 0)
                canvas.put(18 + dx, y, shade(PINE[1:], level + 0.2 * (tier == 0) - 0.02 * tier, dx, y, 0.2))
            canvas.put(18 + dx, max(end, start + 1), PINE[0])
    canvas.outline(PINE[0])
    return canvas
