"""The houses of the village, and the lighthouse."""

import math
from random import Random

from canvas import Canvas, shade
from lights.glows import flame
from palette import BLUE, GOLD, HAZE, RED, STONE, WOOD, Ramp, ramp

from .pixels import OUTLINE, both_halves, drawn, grounded, line, recolored, rimmed, stamp

LIGHTHOUSE_PIVOT = (28, 114)
PLASTER = ramp("7d86b3 b3a3c2 dcc3d0 fde6dc fff3dd")
THATCH = (WOOD[1], *ramp("7a4a2c a06c34 c8933f e3b85a f6dc8c"))
TILES = (RED[0], *ramp("6b2536 96363a bf5140 dc7850 f0a572"))
SLATES = (BLUE[0], *ramp("27366b 34518a 4670a6 6695bf 9cc3da"))
WINDOW = """
    .22222222. 2zZZ2zZzY2 2ZZz2ZzYY2 2222222222 2zzY2zYYy2 2YYy2YYyo2 4555555554 LpLgPLpgLP .32222221.
"""
DOOR = ("...222222... .2211111122. 214343343312 " + "214343343212 " * 3 + "21vu43343212 "
        + "214343343212 " * 2 + "2143433Yz212 2143433yH212 214343343212 21vu43343212 214343343212 "
        + "213232232112 xxxxxxxxxxxv vvvvvvvvvvuu")
CHIMNEY = "xxxxxxxv xkkkkkku xvvvvvuu .uttutt. .vvtvut. .ttttts. .vtvvut. .utuutt. .ttttts. .vvtvut."


def roof(canvas: Canvas, rng: Random, height: int, colors: Ramp, thatched: bool) -> None:
    """Hipped, in courses of shingles or of straw."""
    course, width = (8, 1) if thatched else (5, 6)
    tones = [rng.uniform(-0.09, 0.09) for _ in range(199)]
    for y in range(height):
        inset = 1 + round((1 - y / height) ** (1.8 if thatched else 1) * 10)
        for x in range(inset, canvas.width - inset):
            row, down = divmod(y + (round(tones[x % 199] * 12) if thatched else 0), course)
            column, across = divmod(x + row * 3, width)
            hip = 13 + y * 0.05 - y / height * 11 + 9 * (1 - y / height)
            level = 0.72 - 0.15 * y / height + tones[(column * 7 + row * 31) % 199]
            level += 0.16 * (x < hip) - 0.28 * (x > canvas.width - hip) + 0.14 * (down == course - 2)
            level -= 0.3 * (down == 0 or not thatched and (across == 0 or down == 4 and across in (1, 5)))
            level = 0.95 - 0.3 * y if y < 3 else 0.22 if y >= height - 2 else level
            canvas.put(x, 6 + y, shade(colors, level, x, y, 0))


def house(rng: Random, width: int, depth: int, colors: Ramp, boards: bool = False) -> Canvas:
    """`depth` is the height of its roof in the picture."""
    canvas = Canvas(width, depth + 31)
    eave, foot = depth + 6, canvas.height - 1
    for y in range(eave, foot):
        for x in range(5, width - 5):
            shadow = 0.45 * (y < eave + 3) + 0.15 * (y < eave + 5)
            if y >= foot - 5:
                joint = (y - foot) % 3 == 0 or (x + (y - foot) // 3 * 3) % 7 == 0
                color = STONE[1 if joint else 3 - (y - foot) % 3 // 2]
            elif boards or not 7 <= x < width - 7 or y == foot - 6 or abs(x - width / 2 + 0.5) // 2 == 5:
                color = shade(WOOD[1:], 0.25 + boards * (0.4 - 0.3 * (y % 4 == 0)) - shadow * 0.7, x, y, 0)
            else:
                color = shade(PLASTER, 0.85 - shadow - 0.25 * (rng.random() < 0.04), x, y, 0)
            canvas.put(x, y, color)
    roof(canvas, rng, depth, colors, colors == THATCH)
    stamp(canvas, DOOR, width // 2 - 6, foot - 17)
    inset = (width // 2 - 14) // 2 + (1 if not boards else 3)
    for left in (inset, width - 10 - inset):
        stamp(canvas, WINDOW, left, eave + 6)
    canvas.paste(rimmed(drawn(CHIMNEY)), width // 2 + 14 - 8 * boards, 0)
    if width > 80:
        dormer = both_halves(".......P .....PPp ...PPppR .PPppRR2 PppRR2ww RRM2wwww ..2ww222 ..2w2zZ2 "
                             "..2w2Zz2 ..2w2222 ..2w2YY2 ..222222")
        canvas.paste(rimmed(recolored(drawn(dormer), dict(zip(RED[1:], colors[2:])))), 24, 19)
    canvas.outline(OUTLINE)
    return canvas


def lighthouse(fire: float | None) -> Canvas:
    """`fire` is the phase of its flame, if it burns."""
    canvas = Canvas(56, 126)

    def drum(top: int, bottom: int, upper: float, lower: float, colors: Ramp, courses: int = 0) -> None:
        for y in range(top, bottom):
            half = upper + (lower - upper) * (y - top) / (bottom - top)
            for dx in range(-round(half), round(half)):
                u = (dx + 0.5) / (half + 0.5)
                level = 0.3 + 0.62 * math.cos((u + 0.4) * 1.45) - 0.3 * (35 < y < 41)
                if courses:
                    level -= 0.17 * (y % courses == 0 or int(math.asin(u) * 14 + y // courses * 4) % 8 == 0)
                sag = round(upper / 5 * math.sqrt(1 - u * u))
                canvas.box(28 + dx, y + sag, 1, 2, shade(colors, level, dx, y, 0.2))

    drum(106, 118, 21, 22, STONE[1:5], 4)
    drum(103, 106, 20, 22, STONE[2:])
    for band in reversed(range(5)):
        drum(35 + 14 * band, 49 + 14 * band, 12 + 1.3 * band, 13.3 + 1.3 * band,
             TILES[1:2] + RED[1:5] if band % 2 else (HAZE[2], *PLASTER), 7)
    drum(33, 36, 17, 14, STONE[:4])
    drum(30, 33, 17, 17, STONE[1:5])
    drum(14, 29, 9, 9, (*BLUE[:2], HAZE[2], HAZE[3]) if fire is None else GOLD[2:])
    if fire is not None:
        canvas.paste(flame(12, 15, fire), 22, 14)
    for x in (19, 23, 32, 36):
        line(canvas, (x, 15), (x, 29), STONE[1])
    drum(12, 14, 12, 12, RED[:3])
    drum(10, 12, 10, 12, RED[1:5])
    drum(4, 11, 2, 11, RED[1:5])
    stamp(canvas, "zY Yy yH", 27, 1)
    stamp(canvas, DOOR, 22, 106)
    for y in (54, 82):
        stamp(canvas, ".tt. tkkt " + ("tnNt tNbt" if fire is None else "tzZt tYzt") + " tttt xxxv", 26, y)
    canvas.outline(OUTLINE)
    for dx in range(-17, 17):
        y = 25 + round(3.4 * math.sqrt(1 - ((dx + 0.5) / 17.5) ** 2))
        canvas.box(28 + dx, y, 1, 5 if dx % 4 == 0 or dx in (-17, 16) else 1, STONE[0])
    return grounded(canvas, 30, 119, 26, 7)
