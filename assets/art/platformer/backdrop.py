"""The evening sky, and the strips of cloud and mountain that repeat across it."""

import math
from random import Random

from canvas import Canvas, shade
from landscape import STRIP, mountains, waves
from palette import GOLD, HAZE, NIGHT, SKY

SKY_HEIGHT = 160  # hills hide the rest of the view


def sky() -> Canvas:
    canvas = Canvas(428, SKY_HEIGHT)
    for x, y in canvas.points():
        from_sun = math.hypot(x - 140, y - 44)
        level = 0.1 + min(y / 135, 0.85) + 0.5 * math.exp(-from_sun / 55)
        canvas.put(x, y, GOLD[-1] if from_sun < 17 else shade(SKY, level, x, y, dither=0.3))
    return canvas


def twilight(rng: Random) -> Canvas:
    canvas = Canvas(428, SKY_HEIGHT)
    for x, y in canvas.points():
        halo = 0.3 * math.exp(-math.hypot(x - 92, y - 34) / 26)
        canvas.put(x, y, shade(NIGHT[3:5] + SKY[:8], y / 125 + halo, x, y, dither=0.3))
    for _ in range(150):
        canvas.put(rng.randrange(428), int(abs(rng.gauss(0, 40))), rng.choice((SKY[3], SKY[4], GOLD[5])))
    for x, y in canvas.points():
        if math.hypot(x - 92, y - 34) < 11 and math.hypot(x - 97, y - 31) > 9.5:
            canvas.put(x, y, GOLD[5])
    return canvas


def clouds(rng: Random) -> Canvas:
    """Banks with flat undersides."""
    canvas = Canvas(STRIP + 128, 100, wraps=True)
    banks = ((70, 92, 85, 46), (290, 46, 48, 20), (450, 98, 95, 62), (590, 30, 30, 11))
    for middle, base, half, tall in banks:
        bank = Canvas(canvas.width, base, wraps=True)
        places = [rng.uniform(-1, 1) for _ in range(half)]
        puffs = [(u, rng.random() * tall * (1 - abs(u)) ** 1.4) for u in places]
        balls = [(middle + u * half, base - up * 0.8, rng.uniform(0.6, 1) * (3 + tall * 0.2 * (1.1 - abs(u))))
                 for u, up in puffs]
        # Each coat lies lower than the last, and leaves a rim of that one in the light.
        for drop, color in ((0, HAZE[8]), (0.1, SKY[7]), (0.25, SKY[6]), (0.5, SKY[5])):
            for x, y, size in balls:
                bank.ball(x + drop * 8, y + drop * tall, size * 1.4 - drop * 6, size, (color,))
        canvas.paste(bank, 0, 0)
    return canvas


def sunbeams(rng: Random) -> Canvas:
    """For additive drawing."""
    canvas = Canvas(STRIP, 200, wraps=True)
    bands = waves(rng, (3, 7, 13))
    for x, y in canvas.points():
        level = int(max(0.0, bands(x - 0.55 * y) - 0.1) * math.sin(math.pi * y / 200) * 9)
        if level:
            canvas.put(x, y, (9 * level, 7 * level, 3 * level))
    return canvas


def backdrops() -> dict[str, Canvas]:
    return {
        "sky": sky(),
        "twilight": twilight(Random(1)),
        "clouds": clouds(Random(2)),
        "peaks": mountains(Random(12), 104, 6, HAZE[4:7], snow=HAZE[6::2]),
        "ridges": mountains(Random(21), 56, 11, HAZE[3:6], snow=None),
        "sunbeams": sunbeams(Random(4)),
    }
