"""A sheet of tiles for each ground, which is laid over those before it.

A ground is known at the corners of tiles. A sheet has a column for each set of corners, and a row for each
place in a block of four by four tiles, over which its texture and its ragged edge repeat.
"""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

from canvas import Canvas, shade
from palette import GOLD, HEATH, LEAF, MEADOW, RIVER, SOIL, STONE, WOOD, Color, ramp

TILE, BLOCK = 16, 64
WAVE_FRAMES = 4
CLIFF = 14  # pixels of height
SAND = ramp("a66f45 bf8a55 d6a86c e3bb80 edcf98 f7e3b5")

# From how far a pixel is inside the ground, about 1 for 16 pixels, and its place in the block.
Painter = Callable[[float, int, int], Color | None]
Table = list[list[float]]


def noise(seed: int, across: int, down: int) -> Table:
    """From -1 to 1, with so many bumps to a block."""
    rng = Random(seed)
    knots = [[rng.uniform(-1, 1) for _ in range(across)] for _ in range(down)]

    def at(x: float, y: float) -> float:
        u, v = (0.5 - 0.5 * math.cos(math.pi * (t % 1)) for t in (x, y))
        rows = (knots[(int(y) + n) % down] for n in (0, 1))
        top, bottom = (row[int(x)] * (1 - u) + row[(int(x) + 1) % across] * u for row in rows)
        return top * (1 - v) + bottom * v

    return [[at(x * across / BLOCK, y * down / BLOCK) for x in range(BLOCK)] for y in range(BLOCK)]


PATCHES, RAGS, GRAIN = noise(1, 4, 6), noise(2, 10, 10), noise(3, BLOCK, BLOCK)
BLADES, RIPPLES, SEAMS = noise(4, 32, 16), noise(5, 7, 24), noise(6, 20, 5)


def depth(corners: int, x: int, y: int) -> float:
    u, v = (x % TILE + 0.5) / TILE, (y % TILE + 0.5) / TILE
    weights = ((1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v)
    return sum(weight for bit, weight in enumerate(weights) if corners >> bit & 1) - 0.5


def shore(frame: int, inside: float, x: int, y: int) -> Color:
    inside += 0.06 + 0.07 * RAGS[y][x]
    swell = math.sin(math.tau * frame / WAVE_FRAMES + 2 * PATCHES[y][x])
    if inside > 0.09:
        speck = 0.2 * round(GRAIN[y][x] * 0.53)
        return shade(SAND, 0.66 + 0.1 * RIPPLES[y][x] + 0.06 * PATCHES[y][x] + speck, x, y, 0.5)
    if inside > 0.03 * swell:
        return SAND[1 if inside < 0.05 else 2]
    if inside > -0.08 + 0.03 * swell:
        return RIVER[6]
    if inside > -0.2 or abs(inside + 0.3 - 0.04 * swell) < 0.025 and RAGS[x][y] > -0.2:
        return RIVER[5]
    if inside > -0.35 + 0.04 * ((x + y) % 2):
        return RIVER[4]
    return RIVER[4] if RIPPLES[y][(x + frame % 3) % BLOCK] + 0.14 * swell > 0.72 else RIVER[3]


def deep(frame: int, inside: float, x: int, y: int) -> Color | None:
    if inside + 0.16 * RIPPLES[y][x] + 0.06 * ((x + y) % 2) < 0:
        return None
    glint = RIPPLES[y][x] + 0.16 * math.sin(math.tau * frame / WAVE_FRAMES + 3 * RAGS[y][x])
    return RIVER[4 if glint > 0.98 else 3 if glint > 0.74 else 1 if glint < -0.8 else 2]


def grass(inside: float, x: int, y: int) -> Color | None:
    inside += -0.08 + 0.08 * RAGS[y][x] + 0.08 * BLADES[y][x]
    if inside < 0:
        return SAND[1] if inside > -0.06 else None
    if inside < 0.13:
        return MEADOW[2 if inside < 0.06 else 6]
    tuft = 0.14 * round(BLADES[y][x] * 0.64)
    return shade(MEADOW, 0.65 + 0.05 * PATCHES[y][x] + 0.03 * RAGS[y][x] + tuft, x, y, 0.3)


def forest(inside: float, x: int, y: int) -> Color | None:
    inside += -0.06 + 0.14 * RAGS[y][x] + 0.2 * BLADES[y][x]
    if inside < 0.12:
        return MEADOW[3] if inside > -0.1 else None
    if GRAIN[y][x] > 0.975:
        return (HEATH[5], GOLD[1], LEAF[4])[(x + y) % 3]
    return shade(MEADOW, 0.34 + 0.07 * PATCHES[x][y] + 0.14 * round(BLADES[y][x] * 0.7), x, y, 0.3)


def scree(inside: float, x: int, y: int) -> Color | None:
    inside += -0.06 + 0.16 * RAGS[y][x] + 0.12 * BLADES[y][x]
    if inside < 0.08:
        return HEATH[4] if inside > -0.08 else None
    if GRAIN[y][x] > 0.96 or GRAIN[y - 1][x] > 0.96:
        return STONE[4] if GRAIN[y][x] > 0.96 else HEATH[2]
    return shade(HEATH, 0.72 + 0.07 * PATCHES[y][x] + 0.07 * RIPPLES[y][x], x, y, 0.5)


def flat_tile(paint: Painter, corners: int, left: int, top: int) -> Canvas:
    tile = Canvas(TILE, TILE)
    for x, y in tile.points():
        if color := paint(depth(corners, x, y), left + x, top + y):
            tile.put(x, y, color)
    return tile


def plank_tile(corners: int, left: int, top: int) -> Canvas:
    def covers(x: int, y: int) -> bool:
        return bool(corners >> ((x >= 8) + 2 * (y >= 8)) & 1)

    tile = Canvas(TILE, TILE)
    for x, y in tile.points():
        if not covers(x, y):
            if covers(x, y - 2):
                tile.put(x, y, WOOD[1] if covers(x, y - 1) or x % 8 in (1, 2) else SOIL[0])
        elif not all(covers(x + dx, y + dy) for dx, dy in ((-1, 0), (1, 0), (0, -1))) or x % 4 == 3:
            tile.put(x, y, WOOD[2])
        else:
            board = GRAIN[(top + y + 8) % BLOCK // TILE][(left + x) // 4]
            nail = y in (5, 10) and x % 4 == 1
            level = 0.76 + 0.14 * board - 0.06 * (x % 4 - 1)
            tile.put(x, y, WOOD[1] if nail else shade(WOOD, level, x, y, 0))
    return tile


def cliff_tile(corners: int, left: int, top: int) -> Canvas:
    """Each pixel of its foot is a column of rock, which the next row of tiles may hide."""
    tile = Canvas(TILE, TILE + CLIFF)
    for y in range(TILE):
        for x in range(TILE):
            u, v = left + x, top + y
            inside = depth(corners, x, y) + 0.04 + 0.1 * RAGS[v][u]
            if inside < 0:
                continue
            facing = (depth(corners, max(x - 1, 0), y) - depth(corners, min(x + 1, 15), y)) * 1.6
            for up in range(CLIFF):
                seam = SEAMS[(v - up) % BLOCK][u]
                level = 0.2 + 0.017 * up - facing + 0.16 * seam - 0.2 * (abs(seam) < 0.12)
                tile.put(x, y + CLIFF - up, shade(STONE[:5], level if up else 0, x, up, 0))
            slab = RAGS[u][v] + 0.6 * PATCHES[v][u]
            level = 0.62 + 0.1 * slab - 0.2 * (abs(slab + 0.3) < 0.04)
            color = shade(STONE, 0.2 if inside < 0.05 else 0.8 if inside < 0.16 else level, x, y, 0.3)
            mossy = inside > 0.2 and 0.6 * RAGS[v][u] + 0.6 * BLADES[v][u] > 0.72
            tile.put(x, y, MEADOW[4 if BLADES[v][u] > 0 else 3] if mossy else color)
    return tile


def sheet(*frames: Callable[[int, int, int], Canvas]) -> Canvas:
    """The frames of an animated ground lie below each other."""
    places = [(left, top) for top in range(0, BLOCK, TILE) for left in range(0, BLOCK, TILE)]
    rows = [[make(corners, *place) for corners in range(16)] for make in frames for place in places]
    height = rows[0][0].height
    result = Canvas(16 * TILE, len(rows) * height)
    for number, row in enumerate(rows):
        for corners, tile in enumerate(row):
            result.paste(tile, corners * TILE, number * height)
    return result


def save_grounds(folder: Path) -> None:
    for name, waves in (("sand", shore), ("deep", deep)):
        frames = (partial(flat_tile, partial(waves, frame)) for frame in range(WAVE_FRAMES))
        sheet(*frames).save(folder / f"{name}.png")
    for name, paint in (("grass", grass), ("forest", forest), ("scree", scree)):
        sheet(partial(flat_tile, paint)).save(folder / f"{name}.png")
    sheet(plank_tile).save(folder / "planks.png")
    sheet(cliff_tile).save(folder / "cliff.png")
