"""What stands in a court, and is lit."""

import math
from random import Random

from canvas import Canvas, shade
from palette import GOLD, LEAF, NIGHT, PINE, RED, VIOLET, WATER, Ramp
from sheet import Tag
from survivors import graveyard
from survivors.magic import dimmed
from survivors.pixels import OUTLINE, drawn, figure, mirrored, outlined

from .masonry import ROCK, SQUASH, arch, basin, gate
from .relief import Relief, inflated

DEEP = dimmed((NIGHT[2], WATER[0]), 5)[1:]
PILGRIM = """
    ....eeee.....
    ..eeEEEee....
    .eeEEeeeee...
    ReeEeerrrre..
    R.eeerkkkkr..
    ..ReerkSkSk..
    ..ReerSSSSS..
    ..RReerssr...
    ...RRyyYyR...
    ..ReeeRyRee..
    ..ReEeeReeeST
    .RReEeeRwRRs.
    .ReeeeeRwR...
    .ReeEeeRuR...
    RReeeeeRwRR..
    RRReeeRRwRR..
    rRRRRRRrwRr..
"""
STRIDES = ("..uw..uw. ..uuw.uuw", ".uw....uw .uw....uu", "...uwuw.. ...uuuuw.", "uw....uw. w.....uuw")
BRAZIER = mirrored("n.......... om..n...n.. onmmommmomm .oooooooooo .mnnnnnnnnn ..mmnmmnmmn ...dmmmmmmm "
                   ".....ddmmmm ........dmn .........mo ........mno .........mn "
                   ".......mmnn .....mnnooo ....mmmmnnn")
SCONCE = mirrored("n..n nmmo .nno ..mn ...u ..dm ..mn ...u ...w")
CANDLES = "....T...... ....T...... ....TS..T.. T...TS..TS. TS..TS..TS. TS.TTSs.TS. TSsSSSsTTSs"
URN = mirrored("..uUUU ..wDDD ...wuu ..uUUU .uUUUU uUGyGy uUUUUU uuUUUU wuuUUU .wuuuu ..wwuu ..wwww")


def turned(profile: list[int], random: Random, fluted: range = range(0), broken: bool = False) -> Relief:
    """Stone from a lathe, seen a little from above. The profile has a radius for each row, from the top."""
    widest = max(profile)
    rim = math.ceil(widest * SQUASH)
    relief = Relief(2 * widest + 2, len(profile) + 2 * rim + 1)
    for row, radius in reversed(list(enumerate(profile))):
        ledge = row == 0 or profile[row - 1] < radius
        joint = row in fluted and row % 11 == 0
        for x, y in relief.points():
            u, v = (x - widest - 0.5) / radius, (y - rim - row - 0.5) / (radius * SQUASH)
            if u * u + v * v >= 1 or (row == 0 and broken and random.random() < 0.3):
                continue
            groove = row in fluted and x % 3 == 0
            level = 0.72 if ledge else 0.6 - 0.16 * groove - 0.25 * joint - 0.22 * u * u
            level -= 0.3 * (row > 0 and max(profile[max(0, row - 3):row]) > radius)
            level -= 0.2 * (broken and row == 0)
            bulge = 0 if ledge else 0.55 * radius * math.sqrt(1 - u * u) - 0.3 * groove
            relief.carve(x, y, shade(ROCK, level + random.gauss(0, 0.02), x, y, dither=0), bulge)
    relief.upright = set(relief.pixels)
    relief.outline(ROCK[0])
    return relief


def creep(canvas: Canvas, x: float, rows: range, random: Random) -> None:
    """A stem of ivy."""
    for y in rows:
        x += random.uniform(-0.9, 0.9)
        canvas.put(round(x), y, PINE[1])
        if random.random() < 0.6:
            left, step = round(x) + random.randint(-2, 1), random.randint(2, 4)
            canvas.box(left, y, 2, 2, LEAF[step - 1])
            canvas.box(left, y, random.randint(1, 2), 1, LEAF[step])


def pillar(random: Random, shaft: int, broken: bool) -> Relief:
    capital = [] if broken else [8, 8, 8, 7, 6]
    fluted = range(len(capital) + 1, len(capital) + shaft)
    relief = turned(capital + [5] * shaft + [6, 6, 8, 8, 8, 8], random, fluted, broken)
    creep(relief, random.uniform(5, 12), range(relief.height - 4, relief.height // 2, -1), random)
    return relief


def ivy(random: Random) -> Relief:
    canvas = Canvas(30, 44)
    for x in range(5, 26, 3):
        creep(canvas, x, range(random.randint(14, 42) - abs(x - 15)), random)
    return inflated(canvas, 1)


def banner() -> Relief:
    relief = Relief(18, 34)
    for x, y in relief.points():
        hem = 33 - abs(x - 8.5) * 0.9
        fold = math.sin(x * 1.1 + y * 0.08) * y / 40
        emblem = math.hypot(x - 8.5, y - 14) < 4.6 and math.hypot(x - 10.5, y - 12.8) > 3.6
        if y < 2:
            relief.carve(x, y, GOLD[3 - 2 * y], 2 - y)
        elif 2 <= x < 16 and y < hem:
            trim = emblem or x in (3, 14) or hem - 3 < y < hem - 1.5
            relief.carve(x, y, GOLD[3] if trim else shade(RED, 0.4 + 0.16 * fold, x, y), fold)
    relief.upright = set(relief.pixels)
    return relief


def water() -> Canvas:
    canvas = Canvas(142, 80)
    for x, y in canvas.points():
        reach = math.hypot(x - 70.5, (y - 39.5) / SQUASH) / 71
        if reach < 1:
            canvas.put(x, y, shade(DEEP, reach ** 3, x, y, dither=0.9))
    return canvas


def lily(flowering: bool) -> Relief:
    canvas = Canvas(11, 9)
    canvas.ball(5.5, 5.5, 5, 3, LEAF[2:], lift=0.1)
    for notch in ((7, 6), (8, 7), (7, 7)):
        canvas.pixels.pop(notch, None)
    if flowering:
        canvas.paste(drawn("..I.. I.I.I PIYIP .PPP."), 2, 1)
    return inflated(canvas, 1)


def shrub(random: Random, colors: Ramp) -> Relief:
    canvas = Canvas(28, 20)
    for y, x in sorted((random.uniform(6, 14), random.uniform(6, 22)) for _ in range(16)):
        canvas.ball(x, y, 4.5, 3.8, colors, lift=(12 - y) / 40)
    canvas.outline(OUTLINE)
    return inflated(canvas)


def clips(random: Random) -> dict[str, Tag]:
    walk = [inflated(figure(15, 21, (legs, 2, 18), (PILGRIM, 1, 1 + step % 2)), 3)
            for step, legs in enumerate(STRIDES)]
    kinds: dict[str, list[Canvas]] = {
        "pillar": [pillar(random, 26, False), pillar(random, 26, False)],
        "stump": [pillar(random, 7, True), pillar(random, 13, True)],
        "pedestal": [turned([9, 9, 8, 6, 4, 4, 4, 4, 5, 7, 7, 11, 11, 11], random)],
        "gate": [gate(random)],
        "window frame": [arch(random, (28, 36), 9, 18, 4)],
        "basin": [basin(random)],
        "water": [water()],
        "lily": [lily(False), lily(False), lily(True)],
        "ivy": [ivy(random), ivy(random), ivy(random)],
        "banner": [banner()],
        "shrub": [shrub(random, PINE[1:]), shrub(random, LEAF[:5]), shrub(random, VIOLET[:5])],
        "tree": [inflated(graveyard.willow(random), 6), inflated(graveyard.pine(random, 58), 6)],
        "grave": [inflated(outlined(text), 2) for text in graveyard.GRAVES],
        "brazier": [inflated(outlined(BRAZIER), 3)],
        "sconce": [inflated(outlined(SCONCE), 2)],
        "candles": [inflated(drawn(CANDLES), 1)],
        "urn": [inflated(outlined(URN))],
        "pilgrim": [walk[0]],
    }
    return {name: Tag(frames) for name, frames in kinds.items()} | {"pilgrim walking": Tag(walk, 120)}
