"""The pieces that the game scatters as scenery. Each stands on the middle of its bottom edge."""

import math
from random import Random

from canvas import Canvas, shade
from palette import BLUE, CAVE, FUR, GOLD, HAZE, LEAF, PINE, RED, SOIL, STONE, WOOD, Color, Ramp
from sheet import Tag

from .pixels import pixels


def mixed(colors: Ramp, haze: Color, share: float) -> Ramp:
    def mix(color: Color) -> Color:
        r, g, b = (round(a + (h - a) * share) for a, h in zip(color, haze))
        return r, g, b

    return tuple(map(mix, colors))


def blades(rng: Random, width: int, height: int, count: int, colors: Ramp) -> Canvas:
    canvas = Canvas(width, height)
    for _ in range(count):
        lean, length = rng.uniform(-0.45, 0.45) * width, rng.randint(height // 2, height)
        for up in range(length):
            share = up / length
            thickness = math.ceil(height / 12 * (1 - share))
            x = round(width / 2 + lean * (0.3 + 0.7 * share * share)) - 1
            canvas.box(x, height - 1 - up, thickness, 1, colors[int(share * len(colors))])
    return canvas


def pine(rng: Random, height: int, colors: Ramp) -> Canvas:
    canvas = Canvas(height // 4 * 2 + 4, height)
    middle, tier = canvas.width // 2, max(3, height // 7)
    canvas.box(middle - 1, height // 2, 2, height, colors[0])
    for row in reversed(range(height - height // 10)):
        droop = row % tier / tier
        half = 0.17 * row + 0.09 * height * droop * min(1, 0.4 + row / height) + rng.uniform(0, 0.9)
        for x in range(-int(half), int(half) + 1):
            level = 0.3 - 0.4 * x / (half + 1) + 0.4 * droop - 0.25 * row / height
            sag = round(abs(x) * 0.3) + (x % 2 if height > 30 else 0)
            canvas.put(middle + x, row + sag, shade(colors, level, x, row, dither=0))
    return canvas


def foliage(rng: Random, width: int, height: int, colors: Ramp) -> Canvas:
    """A mound of leaves."""
    canvas = Canvas(width, height)
    for _ in range(width * height // 5):
        turn, reach = rng.uniform(0, math.tau), math.sqrt(rng.random())
        u, v = reach * math.cos(turn), reach * math.sin(turn)
        x, y = round((width - 3) * (1 + u) / 2), round((height - 2) * (1 + v) / 2)
        color = shade(colors, 0.45 - 0.25 * u - 0.45 * v + rng.uniform(-0.1, 0.1), 0, 0, dither=0)
        canvas.box(x, y, 3, 1, color)
        canvas.box(x + rng.randint(0, 1), y + 1, 2, 1, color)
    return canvas


def trunk(rng: Random) -> Canvas:
    canvas = Canvas(64, 84)

    def limb(x: float, y: float, lean: float, half: float, length: int) -> None:
        for up in range(length):
            lean += rng.uniform(-0.07, 0.07)
            x += lean
            wide = half * (1 - 0.45 * up / length) + (half > 4) * 7 * math.exp(-up / 3.5)
            for dx in range(-round(wide), round(wide) + 1):
                bark = 0.16 * math.sin(dx * 1.9 + 2 * math.sin(up * 0.19 + dx))
                level = 0.42 - 0.33 * dx / (wide + 1) + bark - 0.3 * (y - up < 42)
                canvas.put(round(x) + dx, round(y) - up, shade(WOOD[:5], level, 0, 0, dither=0))
            if half > 4 and up in (28, 36):
                limb(x, y - up, 0.8 if up == 28 else -0.8, 2.6, 26)

    limb(32, 83, 0, 5, 70)
    return canvas


def pebble(rng: Random, colors: Ramp) -> Canvas:
    canvas, size = Canvas(8, 6), rng.uniform(1, 2.7)
    canvas.ball(4, 3, size * 1.3, size, colors, 0.25)
    return canvas


def boulder(rng: Random) -> Canvas:
    canvas = Canvas(24, 12)
    for x, size in ((10, rng.uniform(6, 9)), (16, rng.uniform(3, 6))):
        canvas.ball(x, 11, size, size, STONE[1:5], 0.05)
    return canvas


def spike(rng: Random, height: int, colors: Ramp) -> Canvas:
    """Hangs from its top edge."""
    canvas = Canvas(10, height)
    for y in range(height):
        half = 4.5 * (1 - y / height) ** 1.3 + rng.uniform(0, 0.6)
        for x in range(-int(half), int(half) + 1):
            canvas.put(5 + x, y, shade(colors, 0.5 - 0.5 * x / half, x, y, dither=0))
    return canvas


def vine(rng: Random, height: int) -> Canvas:
    canvas = Canvas(6, height)
    for y in range(height):
        x = 2 + round(math.sin(y * 0.4))
        canvas.put(x, y, LEAF[1])
        if y % 3 == 0:
            canvas.box(x + rng.choice((-2, 1)), y, 2, 2, rng.choice(LEAF[2:5]))
    return canvas


def crystal(rng: Random, colors: Ramp) -> Canvas:
    canvas = Canvas(18, 20)
    for lean, height in ((-0.45, rng.randint(7, 12)), (0.5, rng.randint(6, 11)), (0.05, rng.randint(12, 19))):
        for up in range(height):
            for dx in range(-2, 3):
                if abs(dx) < height - up:
                    level = (3, 4, 3, 2, 1)[dx + 2] + (up > height - 4)
                    canvas.put(9 + dx + round(lean * (up + 5)), 19 - up, colors[level])
    return canvas


def plant_tags(rng: Random) -> dict[str, Tag]:
    blooms = (".Z.. ZYZ. .Z.. .l.. .Ll. .l..", ".P.. pzp. .p.. .l.. Ll.. .l.. .l.. .l..",
              ".c.. cB.. .Bc. bB.. .l.. .l.. .lL. .l.. .l..", ".zz. .Yy. .l.. .l.. .l..")
    fossils = (".3333. 32..23 3.33.3 3.3.23 .2.22.", "3....3 .3333. 2....2", ".Yy. YzyH .HH.",
               "..t... .tut.. tutts.")
    tags = {
        "grass": [blades(rng, 4, 4 + n % 4 * 2, 1, LEAF[2 + n % 2:5 + n % 2]) for n in range(12)],
        "turf": [blades(rng, 4, 3 + n % 2, 2, LEAF[4:]) for n in range(6)],
        "flower": [pixels(bloom) for bloom in blooms],
        "bush": [foliage(rng, 20 + 4 * n, 14 + 2 * n, LEAF[1:5]) for n in range(4)],
        "boulder": [boulder(rng) for _ in range(3)],
        "trunk": [trunk(rng) for _ in range(4)],
        "pebble": [pebble(rng, SOIL[:3 + n // 6]) for n in range(8)],
        "shard": [pebble(rng, CAVE[:3 + n // 6]) for n in range(8)],
        "fossil": [pixels(fossil) for fossil in fossils],
        "crystal": [crystal(rng, colors) for colors in (BLUE, BLUE, mixed(RED, BLUE[3], 0.3))],
        "stalactite": [spike(rng, height, CAVE[1:4]) for height in (8, 12, 18, 28)],
        "vine": [vine(rng, height) for height in (10, 16, 24, 34)],
        "reed": [blades(rng, 8, 21 + n, 1, PINE[:3]) for n in range(10)],
    }
    # From shadow to light, so that a crown can pick each sprig by where it hangs.
    for name, colors in (("green", LEAF), ("gold", WOOD[1:2] + GOLD[:5]), ("red", RED[:2] + FUR[1:5])):
        tags[f"{name} sprig"] = [foliage(rng, 7, 5, colors[n // 3:n // 3 + 2]) for n in range(15)]
    for name, height, haze, share in (("far", 10, HAZE[4], 0.78), ("middle", 20, HAZE[3], 0.6),
                                      ("near", 42, HAZE[1], 0.45), ("close", 84, HAZE[0], 0.25)):
        trees = [pine(rng, round(height * (0.65 + n / 16)), mixed(PINE[1:], haze, share)) for n in range(7)]
        if name != "close":
            trees += [foliage(rng, height // 3 * 2 + 2, height * 2 // 3, mixed(colors, haze, share + 0.05))
                      for colors in (LEAF[2:], GOLD[1:5])]
        tags[f"{name} tree"] = trees
    return {name: Tag(frames) for name, frames in tags.items()}
