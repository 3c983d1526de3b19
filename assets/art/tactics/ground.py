"""Paints the valley as one picture, and once more in small for the minimap."""

import math
from pathlib import Path
from random import Random

from canvas import BAYER, Canvas, shade
from palette import GOLD, HEATH, INK, MEADOW, PINE, RED, RIVER, STONE, WHITE, WOOD, Ramp

from . import scenery
from .buildings import battlements, masonry
from .land import BRIDGES, CELL, CLIFF, COLUMNS, FIELDS, FORD_ROWS, HEIGHT, ROWS, SITES, WIDTH
from .land import Field, Valley, noise


def shadows(valley: Valley) -> set[tuple[int, int]]:
    """The light comes from the upper left."""
    ovals = [(x + 5, y, 13, 7) if kind < scenery.ROCKS[0] or kind in (scenery.COTTAGE, scenery.TENT)
             else (x + 2, y, 7, 3) for kind, x, y in valley.props]
    ovals += [(int(x * CELL) + 10, int(y * CELL) + 6, *((30, 15) if name == "camp" else (42, 19)))
              for name, x, y in SITES if name != "lookout"]
    dark = {(x + u, y + v) for x, y, rx, ry in ovals for u in range(-rx, rx) for v in range(-ry, ry)
            if ((u + 0.5) / rx) ** 2 + ((v + 0.5) / ry) ** 2 < 1}
    for left, _, right, bottom in BRIDGES:
        span = range(left * CELL + 3, right * CELL + 4)
        dark.update((x, bottom * CELL + y) for x in span for y in range(19))
    return dark


def rock_face(valley: Valley, x: int, y: int) -> float:
    """How bright the cliff is here: it is made of leaning columns, broken into blocks."""
    depth = next((k for k in range(1, CLIFF) if valley.mesa.at(x, y + CLIFF - k) < 0), CLIFF)
    facing = (valley.mesa.at(max(x - 3, 0), y) - valley.mesa.at(x + 3, y)) / 6
    column, across = divmod(x + round(2 * math.sin(x * 0.37) + 1.2 * math.sin(y * 0.3 + x * 0.1)), 7)
    block, down = divmod(depth + column * 5, 9)
    level = 0.6 + 0.16 * facing - 0.26 * depth / CLIFF + (column * 3 + block * 2) % 4 * 0.035
    if across == 6 or down == 8 or depth < 3:
        return level - 0.26
    return level + (0.15 if across == 0 or down == 0 else 0)


def paint(valley: Valley) -> Canvas:
    canvas, dark = Canvas(WIDTH, HEIGHT), shadows(valley)
    broad, patchy, fine = noise(5, 8), noise(6, 2.2), noise(7, 0.28)
    tones = Field(lambda x, y: broad(x, y) + 0.6 * patchy(x, y * 1.5))
    grains = Field(lambda x, y: fine(x, y * 1.4), 3)
    for y in range(HEIGHT):
        fields = (valley.water, valley.road, valley.wood, valley.mesa, tones, grains)
        tops, casts, banks = valley.mesa.row(y + CLIFF), valley.mesa.row(y - 5), valley.water.row(y - 4)
        ford = max(0.0, min(1.0, (y - FORD_ROWS[0] * CELL + 8) / 12, (FORD_ROWS[1] * CELL + 8 - y) / 12))
        for x, water, road, wood, rock, tone, grain in zip(range(WIDTH), *(field.row(y) for field in fields)):
            dry = (x - 66 * CELL) / 110 + tone * 0.9 + grain * 0.5 > BAYER[y % 4][x % 4] / 40
            colors: Ramp = HEATH if dry else MEADOW
            level = 0.56 + 0.1 * tone + 0.045 * grain
            top = tops[x] + grain * 1.5
            if top < 0:
                level += 0.3 if top > -4.5 else 0.12
                if top > -2.5:
                    colors, level = STONE, 0.72 + 0.2 * grain
            elif rock < 0 or (top < CLIFF and valley.mesa.at(x, y + CLIFF // 2) < 0):
                colors, level = STONE, rock_face(valley, x, y)
            else:
                if water < 0:
                    deep = min(1, -water / 34) * (1 - 0.72 * ford * (x > 40 * CELL))
                    colors, level = RIVER, 0.74 - 0.66 * deep + 0.05 * grain
                    level = 1 if water + grain > -1.3 else level - (0.25 if banks[x] > 0 else 0)
                elif water + grain * 2 < 6 + tone * 3:
                    colors, level = WOOD, 0.62 if water < 1.6 else 0.95 + 0.08 * grain
                elif road + grain * 3 < 0:
                    verge = road + grain * 3 > -1.5
                    colors, level = WOOD, 0.68 if verge else 0.82 + 0.1 * grain + 0.04 * tone
                else:
                    level -= max(0, min(0.3, (14 - wood) / 90)) - (0.12 if road + grain * 3 < 2.5 else 0)
                    level -= 0.4 if top < 2 else 0.15 if top < 5 else 0
                level -= 0.22 if casts[max(x - 8, 0)] + grain < 0 else 0
            canvas.pixels[x, y] = shade(colors, level - (0.2 if (x, y) in dark else 0), x, y, 0.25)
    return canvas


def sprinkle(canvas: Canvas, valley: Valley, random: Random) -> None:
    """Tufts, flowers and pebbles, each in the ramp of what it lies on."""
    blooms = noise(8, 3)
    for _ in range(15000):
        x, y = random.randrange(2, WIDTH - 2), random.randrange(2, HEIGHT - 2)
        under = canvas.pixels[x, y]
        for colors in (MEADOW, HEATH):
            if under in colors[1:-1]:
                step = colors.index(under)
                for dx, dy, by in ((-1, -1, 1), (1, -2, 1), (1, -1, 1), (0, 0, -1), (1, 0, -1)):
                    canvas.put(x + dx, y + dy, colors[step + by])
                if colors is MEADOW and step > 2 and blooms(x / CELL, y / CELL) > 0.5:
                    canvas.box(x, y - 2, 2, 1 + x % 2, random.choice((WHITE, WHITE, GOLD[3], RED[4])))
        if under == WOOD[4] and random.random() < 0.6:
            canvas.box(x, y, 2, 1, WOOD[5])
            canvas.box(x, y + 1, 2, 1, WOOD[3])
    for _ in range(70):
        x, y = random.randrange(45 * CELL, 54 * CELL), random.choice(FORD_ROWS) * CELL + random.randint(-5, 5)
        if valley.water.at(x, y) < 0:
            size = random.uniform(2, 4)
            canvas.ball(x, y + 1.5, size + 1.5, size * 0.8, RIVER[5:])
            canvas.ball(x, y, size, size * 0.8, STONE[1:])


def bridge(canvas: Canvas, left: int, top: int, right: int, bottom: int) -> None:
    width = right - left
    for y in range(top, bottom):
        for x in range(left, right):
            column, across = divmod(x + y // 5 % 2 * 4, 8)
            level = 0.58 + 0.06 * math.cos((x - left) / width * 4 - 1.4)
            level += (column * column * 3 + y // 5 * (column + 7)) % 7 * 0.022
            level -= (0.17 if across == 7 or y % 5 == 4 else 0) + (0.2 if y < top + 4 else 0)
            canvas.put(x, y, shade(STONE, level, x, y, 0))
    masonry(canvas, left, bottom, width, 13)
    for middle in (left + width // 2 + offset for offset in (-28, 0, 28)):
        for x in range(-10, 11):
            rise = round(math.sqrt(110 - x * x) * 0.8)
            canvas.box(middle + x, bottom + 13 - rise, 1, rise, RIVER[0] if rise > 3 else INK)
            canvas.box(middle + x, bottom + 12 - rise, 1, 3, INK)
    for y in (top - 5, bottom - 3):
        battlements(canvas, left, y, width)
        for x in (left - 3, right - 4):
            canvas.box(x - 1, y - 5, 9, 14, INK)
            masonry(canvas, x, y, 7, 8)
            canvas.box(x, y - 4, 7, 4, STONE[5])


def wheat(canvas: Canvas, left: int, top: int, right: int, bottom: int) -> None:
    canvas.box(left - 2, top, right - left + 4, bottom - top + 2, WOOD[2])
    for y in range(top, bottom - 3, 6):
        for x in range(left, right):
            for up, color in enumerate(GOLD[1:5][: 3 + (x * 7 + y) % 3 % 2]):
                canvas.put(x, y + 4 - up - x % 2, color)


def minimap(valley: Valley) -> Canvas:
    canvas = Canvas(COLUMNS, ROWS)
    for column, row in canvas.points():
        x, y, ground = (column + 0.5) * CELL, (row + 0.5) * CELL, valley.ground(column, row)
        grass = HEATH if column + row % 2 > 66 else MEADOW
        color = {"road": WOOD[3], "ford": RIVER[4], "grass": grass[2]}.get(ground)
        if color is None:
            rocky = min(valley.mesa.at(x, y), valley.mesa.at(x, y + CLIFF)) < 5
            rock = STONE[2 if valley.mesa.at(x, y + CLIFF) < 5 else 1]
            color = RIVER[1] if valley.water.at(x, y) < 5 else rock if rocky else PINE[1 + (column + row) % 2]
        canvas.put(column, row, color)
    return canvas


def save(folder: Path, valley: Valley) -> None:
    canvas = paint(valley)
    sprinkle(canvas, valley, Random(9))
    for draw, boxes in ((bridge, BRIDGES), (wheat, FIELDS)):
        for box in boxes:
            draw(canvas, *(edge * CELL for edge in box))
    canvas.save(folder / "ground.png")
    minimap(valley).save(folder / "minimap.png")
