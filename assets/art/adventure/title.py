"""The island from the sea: at dusk with its lighthouse dark, and at night with the flame back."""

import math
from random import Random

from canvas import BAYER, Canvas, shade
from landscape import BACKDROP, cloud, waves
from palette import GOLD, HAZE, MEADOW, NIGHT, SHADOW, Ramp, ramp

from .buildings import lighthouse
from .island import CLIFF
from .people import HERO
from .pixels import blend, inside, recolored, stamp
from .scenery import PIECES
from .terrain import PERIOD, stones

HORIZON, SUN, LAMP = 168, (236, 160), (352, 42)
DUSK = ramp("161a37 1e2145 2b2a5c 43356f 66427f 93528a c4668a ea8783 fbb081 ffd894 fff1c9")
STARLIT = ramp("0b0d1e 10132a 161a37 1e2145 252a58 2d366b 36447d 42558f 5268a1 7f93c0 dfe6f5")


def headland(rng: Random) -> Canvas:
    canvas, pattern, edge = Canvas(*BACKDROP), stones(rng, 12, 24), waves(rng, (9, 23, 61))
    rock = set(inside("300,146 330,136 427,128 427,240 262,240 270,222 284,212 286,186 296,172"))
    for x, y in canvas.points():
        dx, dy, gap, tone = pattern[y % PERIOD][x % PERIOD]
        if x > 240 and y > 140 and (min(x + dx, 426), min(y + dy // 2, 239)) in rock:
            level = 0.62 + 0.1 * tone + 0.16 * (dx > 1) - (y - 140) / 330 - (x - 290) / 520
            canvas.put(x, y, shade(CLIFF, level * 0.3 if gap < 1.1 else level, x, y, 0))
    for x in range(292, canvas.width):
        top = round(128 + 20 * math.exp((292 - x) / 22))
        for y in range(top, round(153 + 4 * edge(x) + x % 2 * 2)):
            canvas.put(x, y, shade(MEADOW, 0.85 - (y - top) / 34 - (x - 292) / 600, x, y, 0.7))
    for kind, x, foot in (("Pine", 390, 132), ("Fir", 372, 133), ("Hut", 378, 146), ("Oak", 408, 152)):
        canvas.paste(PIECES[kind].picture, x, foot - PIECES[kind].picture.height)
    return canvas


def seascape(rng: Random, lit: bool) -> Canvas:
    canvas, sky = Canvas(*BACKDROP), STARLIT if lit else DUSK
    swells, hills = [waves(rng, (7, 17, 37)) for _ in range(HORIZON, canvas.height)], waves(rng, (5, 9, 21))
    for x, y in canvas.points():
        from_sun = math.hypot(x - SUN[0], y - SUN[1])
        if y < HORIZON:
            level = 0.72 * (y / HORIZON) ** 1.7 + 0.3 * math.exp(-from_sun / 60)
            color = sky[-1] if from_sun < 17 and not lit else shade(sky[:-1], level, x, y, 0.6)
            if HORIZON - y < 15 * hills(x) + 9 - x / 16:
                color = sky[4]
        else:
            near = (y - HORIZON) / 72
            swell = swells[(y - HORIZON) // (1 + (near > 0.4))](x / (0.5 + near))
            glitter = math.exp(-((x - SUN[0]) / (14 + 34 * near)) ** 2) * (0.3 + 0.45 * (swell > 0.1))
            color = shade(sky, 0.46 - 0.36 * near ** 0.6 + 0.1 * swell + glitter * (0.45 if lit else 0.8), x, y, 0)
        canvas.put(x, y, color)
    for _ in range(170 if lit else 50):
        canvas.put(rng.randrange(canvas.width), int(rng.random() ** 1.5 * (130 if lit else 70)),
                   rng.choice((sky[4], HAZE[5], HAZE[8])))
    for x, y, tone in ((-20, 104, 5), (50, 122, 6), (150, 100, 5), (246, 118, 6), (262, 66, 3), (370, 78, 4)):
        canvas.paste(recolored(cloud(Random(x)), dict(zip(HAZE[-3:], sky[tone - 1:]))), x, y)
    land = headland(Random(2))
    land.paste(lighthouse(1 if lit else None), LAMP[0] - 28, LAMP[1] - 22)
    land.paste(HERO.pose("up"), 288, 116)
    land.pixels = {point: color for point, color in land.pixels.items() if color != SHADOW}
    evening = {color: blend(color, NIGHT[4], 0.45 if lit else 0.3) for color in set(land.pixels.values())
               if color not in GOLD[3:]}
    canvas.paste(recolored(land, evening), 0, 0)
    for x, y in ((196, 84), (212, 76), (284, 50)):
        stamp(canvas, "xx...xx ..x.x.. ...v...", x, y)
    if lit:
        shine(canvas, sky)
    return canvas


def shine(canvas: Canvas, sky: Ramp) -> None:
    """The lamp's halo and beams, on the sky alone."""
    for (x, y), color in canvas.pixels.items():
        dx, dy = abs(x - LAMP[0]), y - LAMP[1]
        beam = max(0, 1 - (dy / (4 + dx * 0.12)) ** 4) * math.exp(-dx / 170) * 0.8
        steps = min(6, int(6 * (beam + math.exp(-math.hypot(dx, dy) / 20)) + BAYER[y % 4][x % 4] / 16))
        if steps and color in sky:
            canvas.pixels[x, y] = blend(color, GOLD[4], steps / 7)
