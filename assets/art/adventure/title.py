"""The island from the sea: at dusk with its lighthouse dark, and at night with the flame back."""

import math
from random import Random

from canvas import Canvas, shade
from landscape import BACKDROP, cloud, waves
from palette import GOLD, HAZE, MEADOW, NIGHT, SHADOW, SKY, Ramp, ramp

from .buildings import lighthouse
from .island import CLIFF
from .people import HERO
from .pixels import blend, inside, recolored, stamp
from .scenery import PIECES
from .terrain import PERIOD, stones

HORIZON, SUN, LAMP = 168, (236, 160), (352, 42)
DUSK = ramp("161a37 1e2145 2b2a5c 43356f 66427f 93528a c4668a ea8783 fbb081 ffd894 fff1c9")
STARLIT = ramp("0b0d1e 10132a 161a37 1e2145 252a58 2d366b 36447d 42558f 5268a1 7f93c0 dfe6f5")
BEAM = ramp("10132a 1e2145 33325e 4c4570 6d5c80 94788a bd9890 e0b898 f7d9a6 fff1c9")


def headland(rng: Random) -> Canvas:
    canvas, pattern, edge = Canvas(*BACKDROP), stones(rng, 12, 24), waves(rng, (9, 23, 61))
    rock = set(inside("298,138 427,128 427,224 330,224 272,220 276,204 290,198 290,176 296,168"))
    for x, y in canvas.points():
        dx, dy, gap, tone = pattern[y % PERIOD][x % PERIOD]
        if x > 240 and y > 140 and (min(x + dx, 426), y + dy // 4) in rock:
            level = 0.62 + 0.1 * tone + 0.16 * (dx > 1) - (y - 140) / 330 - (x - 290) / 520
            canvas.put(x, y, shade(CLIFF, level * 0.3 if gap < 1.1 else level, x, y, 0))
    for x in range(250, canvas.width):
        if foot := max((y for y in range(200, canvas.height) if (x, y) in canvas.pixels), default=0):
            canvas.box(x, foot, 1, round(3 + 2 * edge(x * 5)), SKY[4])
            canvas.box(x - 8, 233 + x // 9 % 3 * 2, int(edge(x * 3) > 0), 1, SKY[2])
    for x in range(293, canvas.width):
        top = round(128 + 20 * math.exp((292 - x) / 14))
        for y in range(top, round(153 + 4 * edge(x) + x % 2 * 2)):
            blade = 0.15 * (rng.random() < 0.1)
            canvas.box(x, y, 1, 3, CLIFF[0])
            canvas.put(x, y, shade(MEADOW, 0.95 - (y - top) / 36 - (x - 292) / 600 + blade, x, y, 0.7))
    for kind, x, foot in (("Pine", 398, 134), ("Fir", 374, 140), ("Rock", 380, 149), ("Fir", 408, 148)):
        canvas.paste(PIECES[kind].picture, x, foot - PIECES[kind].picture.height)
    return canvas


def seascape(rng: Random, lit: bool) -> Canvas:
    canvas, sky = Canvas(*BACKDROP), STARLIT if lit else DUSK
    swells, hills = [waves(rng, (7, 17, 37)) for _ in range(HORIZON, canvas.height)], waves(rng,
                                                                                            (4, 9, 23, 47))
    for x, y in canvas.points():
        from_sun = math.hypot(x - SUN[0], y - SUN[1])
        if y < HORIZON:
            level = 0.72 * (y / HORIZON) ** 1.7 + 0.3 * math.exp(-from_sun / 60)
            moon = math.hypot(x - SUN[0], y - 112) < 9 < math.hypot(x - SUN[0] - 4, y - 109) + 1
            disc = moon if lit else from_sun < 17
            color = sky[-1] if disc else shade(sky[:-1], min(level, 0.85) if lit else level, x, y, 0.6)
            if HORIZON - y < 10 * hills(x + 40) + 13 - x / 12:
                color = sky[4]
        else:
            near = (y - HORIZON) / 72
            swell = swells[(y - HORIZON) // (1 + (near > 0.4))](x / (0.5 + near))
            glitter = math.exp(-((x - SUN[0]) / (14 + 34 * near)) ** 2) * (0.3 + 0.45 * (swell > 0.1))
            level = 0.46 - 0.36 * near ** 0.6 + 0.1 * swell + glitter * (0.45 if lit else 0.8)
            color = shade(sky, level, x, y, 0)
        canvas.put(x, y, color)
    for _ in range(170 if lit else 50):
        canvas.put(rng.randrange(canvas.width), int(rng.random() ** 1.5 * (130 if lit else 70)),
                   rng.choice((sky[4], HAZE[5], HAZE[8])))
    for x, y, tone in ((-20, 104, 5), (50, 122, 6), (124, 96, 5), (252, 122, 6), (262, 66, 3), (370, 78, 4)):
        canvas.paste(recolored(cloud(Random(x)), dict(zip(HAZE[-3:], sky[tone - 1:]))), x, y)
    land = headland(Random(2))
    tower = lighthouse(1 if lit else None)
    for figure, x, y in ((tower, LAMP[0] - 28, LAMP[1] - 22), (HERO.pose("up"), 288, 116)):
        land.paste(recolored(figure, {SHADOW: MEADOW[1]}), x, y)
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
        level = beam + math.exp(-math.hypot(dx, dy) / 18)
        if level > 0.06 and color in sky:
            light = shade(BEAM, level, x, y, 0.8)
            canvas.pixels[x, y] = max(color, light, key=sum)
