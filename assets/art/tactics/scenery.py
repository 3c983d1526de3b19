"""Trees and other props, ripples, and the shadows of clouds."""

import math
from pathlib import Path
from random import Random

from canvas import Canvas, abreast, shade
from palette import BLUE, GOLD, INK, LEAF, NIGHT, PINE, RED, RIVER, STONE, WOOD, Ramp

from .buildings import SKULL, cone, masonry
from .pixels import stamp

WIDTH, HEIGHT = 32, 44  # of a prop, which stands four pixels above the bottom
OAKS, PINES, MAPLES, ROCKS, BUSHES = (0, 1, 2), (3, 4, 5), (6, 7), (8, 9), (10, 11)
COTTAGE, TENT, TOTEM, DEAD_TREE = 12, 13, 14, 15
RIPPLE_FRAMES = 6


def broadleaf(random: Random, colors: Ramp) -> Canvas:
    canvas = Canvas(WIDTH, HEIGHT)
    stamp(canvas, ".xWw. " * 7 + "xxWww", 14, 33)
    size = random.uniform(8, 10)
    canvas.ball(16, 24, size + 2, size, colors, -0.25)
    spiral = [(n * 2.4, size * math.sqrt(n / 17)) for n in range(17)]
    clumps = [(math.cos(turn) * far, math.sin(turn) * far) for turn, far in spiral]
    for x, y in sorted(clumps, key=lambda clump: -clump[1]):
        radius = random.uniform(3.4, 4.8)
        canvas.ball(16 + x, 22 + y * 0.9, radius, radius * 0.85, colors, -0.02 - (x * 0.6 + y) / 52)
    canvas.outline(colors[0])
    return canvas


def pine(random: Random) -> Canvas:
    canvas = Canvas(WIDTH, HEIGHT)
    stamp(canvas, "xWw " * 6, 15, 35)
    tiers = random.randint(4, 5)
    for tier in range(tiers):
        radius, bottom = 11 - tier * 8 / tiers, 35 - tier * 5
        for x in range(-11, 11):
            side = (x + 0.5) / radius
            hem = bottom + round(2 * (1 - side * side)) - x % 3 // 2
            for y in range(bottom - 9 + round(abs(side) * 9), hem if abs(side) < 1 else 0):
                level = 0.5 - 0.3 * side + tier * 0.04 + (y - bottom + 3) * 0.035
                level -= 0.3 if y == hem - 1 else 0
                canvas.put(16 + x, y, shade(PINE, level + 0.08, x, y))
    canvas.outline(PINE[0])
    return canvas


def heap(random: Random, colors: Ramp) -> Canvas:
    canvas = Canvas(WIDTH, HEIGHT)
    for x, y, radius in ((15, 36, 4.5), (19, 38, 3.2), (12, 39, 2.6)):
        aside, flat = random.uniform(-1, 1), random.uniform(0.75, 1)
        canvas.ball(x + aside, y, radius * 1.15, radius * flat, colors, 0.08)
    canvas.outline(colors[0])
    return canvas


def cottage() -> Canvas:
    canvas = Canvas(WIDTH, HEIGHT)
    canvas.box(4, 29, 24, 12, WOOD[5])
    for x in (4, 12, 19, 27):
        canvas.box(x, 29, 1, 12, WOOD[2])
    canvas.box(4, 30, 24, 2, WOOD[3])
    stamp(canvas, ".ww. " + "wxWw " * 6, 14, 34)
    for x in (7, 22):
        stamp(canvas, "www wYw wyw", x, 34)
    for y in range(14):
        for x in range(4 - y // 4, 28 + y // 4):
            tile = 0.15 if y % 3 == 2 or (x + y // 3 * 2) % 4 == 0 else 0
            canvas.put(x, 16 + y, shade(BLUE, 0.66 - y / 70 - x / 200 - tile, x, y, 0))
    masonry(canvas, 21, 12, 4, 7)
    canvas.outline(INK)
    return canvas


def horde_props() -> list[Canvas]:
    tent, totem, tree = (Canvas(WIDTH, HEIGHT) for _ in range(3))
    cone(tent, 16, 19, 13, 19, RED, stripes=2)
    stamp(tent, "..k.. " * 2 + ".kkk. " * 3 + "kkkkk " * 3, 14, 34)
    stamp(totem, "xW " * 14, 15, 27)
    stamp(totem, "XxxxxxxW .Re..Re. .Re..Re. .R...Re. ......R.", 12, 29)
    stamp(totem, SKULL, 13, 23)
    branches = "...x....... x..x....x.. x..xW..xW.. xW..x..x..x .xW.xW.x.xW ..xxxWxWxW. ....xWWW... "
    stamp(tree, branches + "....xWw.... " * 6 + "...xxWww...", 11, 27)
    for canvas in (tent, totem, tree):
        canvas.outline(INK)
    return [tent, totem, tree]


def ripple(frame: int) -> Canvas:
    canvas = Canvas(16, 16)
    for x, y, start in ((4, 2, 0), (11, 8, 3)):
        age = (frame + start) % RIPPLE_FRAMES
        length = (1, 3, 5, 4, 2, 0)[age]
        canvas.box(x - length // 2, y + age, length, 1, RIVER[5 if age == 2 else 4])
    return canvas


def clouds() -> Canvas:
    canvas = Canvas(640, 512)
    waves = (
        (1, 1, 0.3, 1), (2, -1, 2, 0.8), (1, -3, 4, 0.6), (3, 2, 1, 0.5), (5, -4, 3, 0.22), (7, 9, 5, 0.12),
    )
    for x, y in canvas.points():
        across, down = math.tau * x / canvas.width, math.tau * y / canvas.height
        cover = sum(size * math.sin(u * across + v * down + start) for u, v, start, size in waves)
        if cover > 0.85 or (cover > 0.7 and (x + y) % 2):
            canvas.put(x, y, NIGHT[3])
    return canvas


def save(folder: Path) -> None:
    random = Random(1)
    props = [broadleaf(random, LEAF) for _ in OAKS] + [pine(random) for _ in PINES]
    props += [broadleaf(random, RED[:1] + GOLD[:4]), broadleaf(random, RED[:3] + GOLD[1:4])]
    props += [heap(random, STONE) for _ in ROCKS] + [heap(random, LEAF) for _ in BUSHES]
    abreast([*props, cottage(), *horde_props()]).save(folder / "props.png")

    marks = [Canvas(16, 16) for _ in range(3)]  # what an editor shows for the hidden layers
    for mark, color in zip(marks, (RED[3], GOLD[3], BLUE[3])):
        mark.box(2, 2, 12, 12, color)
    abreast(marks + [ripple(frame) for frame in range(RIPPLE_FRAMES)]).save(folder / "tiles.png")
    clouds().save(folder / "clouds.png")
