"""Backdrops, and strips of scenery that tile from left to right. The farther, the hazier."""

import math
import random
from collections.abc import Callable

from canvas import Canvas, abreast, shade
from palette import GOLD, HAZE, LEAF, NIGHT, PINE, SKY, STONE, WOOD, Ramp
from sprites import conifer

STRIP = 512
BACKDROP = (427, 240)

Curve = Callable[[float], float]


def waves(rng: random.Random, counts: tuple[int, ...]) -> Curve:
    """A smooth curve between -1 and 1 that repeats with the strip."""
    phases = [rng.uniform(0, math.tau) for _ in counts]
    total = sum(1 / count for count in counts)
    return lambda x: sum(math.sin(math.tau * n * x / STRIP + p) / n for n, p in zip(counts, phases)) / total


def night(rng: random.Random) -> Canvas:
    canvas = Canvas(*BACKDROP)
    drift = waves(rng, (2, 3, 7))
    for x, y in canvas.points():
        band = (y - 190 + 0.35 * x + 22 * drift(x)) / 75
        canvas.put(x, y, shade(NIGHT, 0.1 + 0.65 * math.exp(-band * band), x, y, dither=0.8))
    for _ in range(170):
        canvas.put(rng.randrange(canvas.width), rng.randrange(canvas.height), rng.choice(STONE[1:4]))
    return canvas


def sky() -> Canvas:
    canvas = Canvas(*BACKDROP)
    for x, y in canvas.points():
        from_sun = math.hypot(x - 96, y - 66)
        level = min(y / 150, 0.9) + 0.5 * math.exp(-from_sun / 45)
        canvas.put(x, y, GOLD[-1] if from_sun < 14 else shade(SKY, level, x, y, dither=0.6))
    return canvas


def cloud(rng: random.Random) -> Canvas:
    canvas = Canvas(96, 28)
    for _ in range(26):
        offset = rng.uniform(-1, 1)
        size = rng.uniform(5, 12) * (1.1 - 0.75 * abs(offset))
        canvas.ball(48 + 38 * offset, 27 - size * rng.uniform(0.3, 1.3), size * 1.5, size, HAZE[-3:], 0.15)
    return canvas


def clouds(rng: random.Random) -> Canvas:
    return abreast([cloud(rng) for _ in range(3)])


def mountains(rng: random.Random, height: int, peaks: int, rock: Ramp, snow: Ramp | None) -> Canvas:
    """Peaks with a lit and a shaded face, whose feet fade into the haze."""
    canvas = Canvas(STRIP, height, wraps=True)
    canvas.box(0, height - 12, STRIP, 12, rock[-1])
    summits = [(rng.randint(0, height // 2), int((i + rng.random()) * STRIP / peaks)) for i in range(peaks)]
    for top, middle in sorted(summits):
        left = right = ridge = 0.0
        crags = waves(rng, (23, 41, 67))
        for y in range(top, height):
            left, right = left - rng.uniform(0.2, 2.4), right + rng.uniform(0.2, 2.4)
            ridge += rng.uniform(-1.6, 1.9)
            mist = max(0.0, (y / height - 0.55) / 0.38)
            for dx in range(round(left), round(right) + 1):
                x = middle + dx
                gully = crags(dx * 22 / (y - top + 8) + y * 0.2)
                lit = dx < ridge and gully > -0.55 or gully > 0.75
                if snow and y < height * 0.36 + 7 * gully:
                    canvas.put(x, y, snow[lit])
                else:
                    canvas.put(x, y, shade(rock, max(0.5 * lit, mist), x, y, dither=0.9))
    return canvas


def slope(canvas: Canvas, surface: Curve, colors: Ramp) -> None:
    """Fills below a curve, from the brightest colour at its edge to the darkest at the bottom."""
    for x, y in canvas.points():
        if y >= surface(x):
            canvas.put(x, y, shade(colors, 1 - (y - surface(x)) / 26, x, y, dither=0.9))


def woods(rng: random.Random, tree_height: int, count: int, colors: Ramp) -> Canvas:
    """Rolling hills with stands of pines."""
    canvas = Canvas(STRIP, tree_height + 56, wraps=True)
    hills, stands = waves(rng, (2, 3, 5)), waves(rng, (3, 4, 7))

    def surface(x: float) -> float:
        return tree_height + 14 + 13 * hills(x)

    slope(canvas, surface, colors)
    for depth in sorted(rng.uniform(1, 14) for _ in range(count)):
        x, height = rng.randrange(STRIP), round(tree_height * rng.uniform(0.6, 1))
        if stands(x) > -0.15:
            conifer(canvas, x, round(surface(x) + depth) - height, height, colors)
    return canvas


def ground(rng: random.Random) -> Canvas:
    """A path through grass. Its middle is 16 pixels down."""
    canvas = Canvas(STRIP, 64, wraps=True)
    upper, lower = waves(rng, (7, 19, 43)), waves(rng, (5, 17, 37))
    for x, y in canvas.points():
        if 11 + 2 * upper(x) < y < 22 + 3 * lower(x):
            canvas.put(x, y, shade(WOOD[3:], (y - 10) / 12, x, y, dither=0.8))
        elif y >= 4:
            canvas.put(x, y, shade(LEAF[2:5], 1 - (y - 4) / 52, x, y, dither=0.7))
    for _ in range(260):
        canvas.box(rng.randrange(STRIP), rng.randint(1, 3), 1, 4, rng.choice(LEAF[4:]))
        canvas.box(rng.randrange(STRIP), rng.randint(26, 56), 1, 2, rng.choice(LEAF[2:5]))
    for _ in range(60):
        canvas.box(rng.randrange(STRIP), rng.randint(14, 19), 2, 1, WOOD[3])
    return canvas


def reeds(rng: random.Random) -> Canvas:
    """Tall grass in shadow, for the very front."""
    canvas = Canvas(STRIP, 48, wraps=True)
    clumps = waves(rng, (3, 5, 11))
    for color in (PINE[2], PINE[1], PINE[0]):
        for _ in range(230):
            x, lean = rng.randrange(STRIP), rng.uniform(-9, 12)
            height = round(rng.uniform(0.4, 1) * (26 + 21 * clumps(x)))
            for up in range(height):
                share = up / height
                canvas.box(x + round(lean * share * share), 47 - up, math.ceil(3 * (1 - share)), 1, color)
    canvas.box(0, 45, STRIP, 3, PINE[0])
    return canvas
