"""What stands on the land, and the small things that lie on it."""

import math
from random import Random

from canvas import Canvas, abreast, shade
from palette import FUR, GOLD, LEAF, NIGHT, PINE, RED, STONE, WHITE, WOOD, Ramp
from platformer.pixels import OUTLINE, figure, pixels
from platformer.plants import foliage, pine
from platformer.props import coin
from sheet import Tag

TRUNK = "...23321... " * 4 + "...34321... " * 3 + "...34221... ...44321... ..3432321.. .343.32.21."
STUMP = "..45554.. .4533354. .3455542. .3332221. 343232211 3..32...1"
HEARTH = "..vu.....vu.. vut.2..3..vut ut.232332..ut .vu.1221.vu.. .utvxu.vuut.. ...utt.ut...."
# Three for each of water, sand, grass, forest and scree.
LITTER = (
    "..lggl.. .lgGggl. lggg.... .llggl.. ..EEE...", "...P.... ..PzP... .lgPgl.. lgggggl. .ElllE..",
    "2...... 2...2.. g...2.. g.G.g.. L.g.L.g L.L.L.L c.c.c.c",
    "..p.. ppPpp .ppp. .R.R.", ".XX. XPXP .PP3", "..g..g g.L.L. .LL.L. ..33..",
    ".X....... XYX...X.. .X...XYX. .l....X.. ...X..l.. ..XYX.... ...X..... ...l.....",
    ".p...... pYp..... .R....p. .l...pYp Ll....R. ......lL", "..G....c. G.g.G.cXc .gLg...B. .lLl...l.",
    ".pXp.... pppXp... RRRRR.p. ..w..pXp ..W...w.", "g...g...g .L.gLg.L. .gL.L.Lg. ..lLlLl.. ...ElE...",
    ".44..... 4433..4. .w...433 .W....W.",
    ".xv..... xvut.... .tt...xu ......tt", "..G.. G.g.G .g4g. ..3..", "..xx. .xvvu xvuut .ttt.",
)


def broadleaf(rng: Random, colors: Ramp, size: float) -> Canvas:
    canvas = Canvas(48, 54)
    canvas.paste(pixels(TRUNK), 19, 42)
    middle = 42 - size
    canvas.ball(24, middle + 3, size + 1, size - 1, colors[:3], -0.1)
    spiral = [(n * 2.4 + rng.random() / 2, (size - 3) * math.sqrt(n / 13)) for n in range(14)]
    for x, y in sorted(((math.cos(t) * far, math.sin(t) * far) for t, far in spiral), key=lambda at: -at[1]):
        light = -(0.6 * x + y) / size
        first = 2 if light > 0.3 else 1 if light > -0.45 else 0
        canvas.ball(24 + x, middle + y + 1.5, 6.5, 5.5, colors[first:first + 3], -0.15)
        canvas.paste(foliage(rng, 14, 10, colors[first + 1:first + 4]), round(17 + x), round(middle + y - 5))
    canvas.outline(colors[0])
    return canvas


def fir(rng: Random, height: int) -> Canvas:
    crown = pine(rng, height, PINE[1:])
    canvas = Canvas(crown.width + 2, height + 6)
    canvas.paste(pixels("3321 " * 9), canvas.width // 2 - 2, height - 4)
    canvas.paste(crown, 1, 1)
    canvas.outline(PINE[0])
    return canvas


def palm(lean: float) -> Canvas:
    canvas = Canvas(48, 46)
    x = 24.0
    for up in range(29):
        x += lean * up / 28
        for dx in range(-2, 2):
            canvas.put(round(x) + dx, 44 - up, WOOD[4 - (dx + 2) * 2 // 3 - (up % 4 == 0)])
    for turn in (-1.9, -1.1, -2.7, -0.4, 3.0, 0.2, 2.2, 1.0):
        for step in range(15):
            u, v = x + math.cos(turn) * step, 14 + math.sin(turn) * step * 0.9 + step * step * 0.035
            for down in range(1 + round(3 * math.sin(step / 4.8)) - step % 2):
                canvas.box(round(u), round(v) + down, 2, 1, LEAF[max(2, 5 - down - (math.cos(turn) > 0))])
    canvas.outline(LEAF[0])
    return canvas


def boulder(rng: Random) -> Canvas:
    """Facets, each of which has one shade."""
    canvas = Canvas(22, 18)
    facets = [(math.cos(n * 1.05 + rng.random() * 0.6) * 0.7, math.sin(n * 1.05) * 0.7) for n in range(6)]
    facets.append((-0.15, -0.25))
    for x, y in canvas.points():
        u, v = (x - 10.5) / 9.5, (y - 10) / 8.5
        if y < 17 and u * u + v * v < 1 and max(u * a + v * b for a, b in facets) < 0.58:
            a, b = min(facets, key=lambda facet: math.dist(facet, (u, v)))
            canvas.put(x, y, shade(STONE[1:], 0.45 - 0.3 * a - 0.45 * b, x, y, 0))
    canvas.outline(STONE[0])
    return canvas


def crate() -> Canvas:
    canvas = Canvas(16, 21)
    canvas.box(1, 1, 14, 8, WOOD[5])
    canvas.box(1, 9, 14, 11, WOOD[3])
    canvas.box(3, 11, 10, 7, WOOD[1])
    for x in (3, 6, 10):
        canvas.box(x, 12, 3 - x % 2, 6, WOOD[2])
    for y in (3, 6):
        canvas.box(2, y, 12, 1, WOOD[4])
    for step in range(8):
        canvas.box(3 + step, 17 - step * 6 // 7, 3, 1, WOOD[4])
    for x, y in ((1, 9), (13, 9), (1, 18), (13, 18)):
        canvas.box(x, y, 2, 2, STONE[3])
    canvas.outline(OUTLINE)
    return canvas


def campfire(phase: float) -> Canvas:
    canvas = figure(15, 22, (pixels(HEARTH), 1, 15))
    for color, half, height in ((RED[3], 4, 14), (FUR[3], 3.2, 11), (GOLD[3], 2.3, 8), (WHITE, 1.2, 4)):
        height += round(1.5 * math.sin(2 * math.tau * phase + half))
        for up in range(height):
            share = up / height
            middle = 7 + 1.8 * share * math.sin(up * 0.55 - math.tau * phase)
            wide = half * math.sin(math.pi * (0.25 + 0.75 * share))
            for x in range(round(middle - wide + 0.4), round(middle + wide + 0.6)):
                canvas.put(x, 17 - up, color)
    return canvas


def shadow(width: int) -> Canvas:
    canvas = Canvas(width, width * 2 // 5)
    canvas.ball(width / 2, canvas.height / 2, width / 2, canvas.height / 2, NIGHT[1:2])
    return canvas


def outlined(text: str) -> Canvas:
    picture = pixels(text)
    return figure(picture.width + 2, picture.height + 2, (picture, 1, 1))


def litter() -> Canvas:
    tiles = [Canvas(16, 16) for _ in LITTER]
    for number, (tile, text) in enumerate(zip(tiles, LITTER)):
        tile.paste(pixels(text), 2 + number * 2 % 5, 3 + number * 3 % 5)
    return abreast(tiles)


def thing_tags(rng: Random) -> dict[str, Tag]:
    autumn = RED[:2] + FUR[1:5]
    return {
        "oak": Tag([broadleaf(rng, LEAF, size) for size in (13, 15, 17)]),
        "maple": Tag([broadleaf(rng, autumn, 15), broadleaf(rng, WOOD[:2] + GOLD[1:5], 14)]),
        "fir": Tag([fir(rng, height) for height in (36, 43, 50)]),
        "palm": Tag([palm(0.4), palm(-0.3)]),
        "boulder": Tag([boulder(rng) for _ in range(3)]),
        "stump": Tag([outlined(STUMP)]),
        "crate": Tag([crate()]),
        "coin": Tag([coin(math.pi * n / 6) for n in range(6)]),
        "campfire": Tag([campfire(n / 6) for n in range(6)], 90),
        "shadow": Tag([shadow(14), shadow(22), shadow(32)]),
        "wood": Tag([outlined("..3333345. .334444535 .223334535 .11222245.")]),
        "stone": Tag([outlined("..xxv.. .xXxvu. xxxvvut xvvuutt .uuttt.")]),
    }
