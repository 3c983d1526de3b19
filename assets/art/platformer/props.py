"""What the hero collects, rides and lights, and the effects."""

import math
from random import Random

from canvas import Canvas, shade
from palette import BLUE, FUR, GOLD, LEAF, RED, SKIN, STONE, WOOD, Color
from sheet import Tag

from .pixels import OUTLINE, figure, pixels
from .tiles import brick

GEM = """
    ..cXXccB..
    .cXXccBBb.
    cXcccBBbbN
    BBBccBbbNN
    .BBccBbbN.
    ..BBcbbN..
    ...BcbN...
    ....Bb....
"""
HEART = ".PP...pp. PwPp.pppR PPppppppR ppppppppR .pppppRR. ..pppRR.. ...pRR... ....R...."
THORNS = """
    ..p.........p...
    ..p....p....p...
    .pR....p...pR...
    .XxR..pR...XxR..
    .Xxu..XxR..Xxu..
    .Xxu..Xxu..Xxu..
    XXvut.Xxu.XXvut.
    XxvutXXvutXxvut.
    XxvutXxvutXxvutt
    xvutsxvutsxvutts
"""
LAMP = """
    ...t...
    ..uut..
    .vuutt.
    vuuttts
    .s{0}s.
    .s{1}s.
    .s{1}s.
    .s{0}s.
    .uttts.
"""


def coin(turn: float) -> Canvas:
    canvas = Canvas(12, 12)
    half = max(1.0, 5 * abs(math.cos(turn)))
    for x, y in canvas.points():
        u, v = (x - 5.5) / half, (y - 5.5) / 5
        if u * u + v * v < 1:
            rim = u * u + v * v > 0.5
            slot = abs(x - 5.5) < 1 and abs(v) < 0.4 and half > 2
            level = (5 if u + v < -0.6 else 4 if u + v < 0.4 else 2) if rim else 2 if slot else 3
            canvas.put(x, y, GOLD[level])
    canvas.outline(GOLD[0])
    return canvas


def toadstool(squash: int) -> Canvas:
    canvas, cap = Canvas(28, 20), Canvas(28, 13 + squash // 2)
    for x in range(10, 18):
        canvas.box(x, 10, 1, 10, SKIN[(4, 5, 5, 4, 4, 3, 3, 2)[x - 10]])
    cap.ball(14, cap.height - 1, 11 + squash / 2, 9 - squash, RED[1:5], 0.12)
    for x, up, size in ((8, 4, 3), (14, 7 - squash, 3), (19, 4, 2), (13, 3, 2)):
        cap.box(x, cap.height - up, size, 2, SKIN[5])
    canvas.paste(cap, 0, 0)
    canvas.outline(OUTLINE)
    return canvas


def lantern(flicker: int | None) -> Canvas:
    post = Canvas(24, 40)
    for x, level in enumerate((4, 3, 2)):
        post.box(5 + x, 2, 1, 38, WOOD[level])
        post.box(3, 4 + x, 16, 1, WOOD[level])
    for step in range(5):
        post.box(8 + step, 11 - step, 1, 2, WOOD[2])
    post.paste(pixels(".vxxvu. vxvvuut vvuuutt"), 3, 37)
    glass = ("tNt", "NbN") if flicker is None else (("YzY", "zZz"), ("yYy", "YZY"), ("zZz", "ZZZ"))[flicker]
    return figure(24, 40, (post, 0, 0), (pixels(LAMP.format(*glass)), 12, 7))


def raft() -> Canvas:
    canvas = Canvas(48, 14)
    for left in range(1, 44, 9):
        canvas.ball(left + 5, 7.5, 5, 5, WOOD[1:5], 0.1)
        canvas.ball(left + 5, 8, 2.4, 2.4, WOOD[3:], 0.2)
    for y, level in enumerate((5, 4, 3, 1)):
        canvas.box(1, 1 + y, 46, 1, WOOD[level])
    for x in (5, 40):
        canvas.paste(pixels("xXx vxv vxv uvu"), x, 1)
    canvas.outline(OUTLINE)
    return canvas


def signpost() -> Canvas:
    board = "55555555554.. 444444441444. 4411111111443 333333331332. 22222222222.."
    return figure(16, 18, (pixels("32 " * 16), 6, 2), (pixels(board), 1, 3))


def beacon() -> Canvas:
    canvas = Canvas(56, 104)
    for x, y in canvas.points():
        half = 22 if 14 <= y < 22 else 14 + y // 14 + 3 * (y > 95)
        if y >= 14 and abs(x - 27.5) < half:
            light = 0.62 - 0.3 * (x - 27.5) / half - 0.3 * (22 <= y < 26)
            canvas.put(x, y, shade(STONE, light + brick(x, y), x, y, dither=0))
    canvas.paste(pixels("y..y...y...y...y..y. YzzYYYYYYYyyyyyyHHHH .YzYYYyyyyyyyHHHHHh. ..yYyyyyyyHHHHHhhh.."
                        " ....HHHHHHHhhhhh.... .......yyHHhh....... .....YYyyyHHHhh....."), 18, 7)
    for top, half, height, color in ((78, 7, 26, WOOD[2]), (58, 3, 11, STONE[0])):
        for x in range(-half, half):
            drop = round(half - math.sqrt(half * half - (x + 0.5) ** 2))
            canvas.box(28 + x, top + drop, 1, height - drop, color if x % 4 else WOOD[0])
    for x in range(12):
        canvas.box(22 + x, 22, 1, 24 + abs(2 * x - 11) // 2, GOLD[3] if x in (0, 11) else BLUE[2 + (x < 5)])
    canvas.paste(pixels("o....o oO..Oo oOOOOo okOOko wwoow. .wkkw."), 25, 30)
    rng = Random(3)
    for _ in range(70):
        up = abs(rng.gauss(0, 22))
        canvas.ball(13 + rng.uniform(-3, 5) + up / 14, 102 - up, 2, 1.6, LEAF[1:5], 0.1)
    canvas.outline(OUTLINE)
    return canvas


def grey(level: float) -> Color:
    value = round(level * 8) * 255 // 8
    return value, value, value


def glow() -> Canvas:
    """For additive drawing, in which black is nothing."""
    canvas = Canvas(64, 64)
    for x, y in canvas.points():
        canvas.put(x, y, grey(max(0.0, 1 - math.hypot(x - 31.5, y - 31.5) / 38) ** 1.6))
    return canvas


def puff() -> Canvas:
    canvas = Canvas(6, 6)
    canvas.ball(3, 3, 3, 3, SKIN[4:], 0.3)
    return canvas


def prop_tags() -> dict[str, Tag]:
    glints = ["."] * 5 + ["..... ..... ..X..", "..X.. ..X.. XXXXX ..X.. ..X..", "..... ..X.. .XXX. ..X.."]
    empty_heart = HEART.translate(str.maketrans("PwpR", "tuts"))
    leaf = Canvas(4, 3)
    leaf.ball(2, 1.5, 2, 1.3, FUR[3:])
    return {
        "coin": Tag([coin(math.pi * n / 8) for n in range(8)], 80),
        "gem": Tag([figure(14, 12, (pixels(GEM), 2, 2), (pixels(glint), 2, 1)) for glint in glints]),
        "heart": Tag([figure(11, 10, (pixels(heart), 1, 1)) for heart in (empty_heart, HEART)]),
        "thorns": Tag([figure(18, 12, (pixels(THORNS), 1, 1))]),
        "toadstool": Tag([toadstool(squash) for squash in (0, 0, 1, 2, 1, 0)], 140),
        "lantern.dark": Tag([lantern(None)]),
        "lantern.lit": Tag([lantern(flicker) for flicker in (0, 1, 0, 2)], 120),
        "raft": Tag([raft()]),
        "sign": Tag([signpost()]),
        "beacon": Tag([beacon()]),
        "glow": Tag([glow()]),
        "puff": Tag([puff()]),
        "spark": Tag([pixels("..Z.. ..Z.. ZZZZZ ..Z.. ..Z..")]),
        "leaf": Tag([leaf]),
    }
