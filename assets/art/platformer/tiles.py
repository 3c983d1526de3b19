"""The tiles. Each is described by a value, and drawn from that."""

import math
from functools import cache
from random import Random
from typing import NamedTuple

from canvas import Canvas, shade
from palette import BLUE, CAVE, HAZE, LEAF, PINE, SOIL, STONE, WATER, WOOD, Color

SIZE = 16
DEEP = -2 * SIZE  # a surface this far above no longer shows
WAVES = 4  # frames of water


class Ground(NamedTuple):
    material: str  # "earth", "rock" or "ruin"
    left: int  # the surface at each side, in pixels below the tile's top
    right: int
    open_sides: str  # of "l", "r" and "b"
    column: int  # in a pattern of two tiles by two
    row: int


class Trim(NamedTuple):
    kind: str
    column: int = 0
    row: int = 0
    open_sides: str = ""  # of "l", "r" and "t"
    frame: int = 0


Tile = Ground | Trim


@cache
def cobble(x: int, y: int) -> tuple[float, float, float]:
    """The way to the middle of the nearest stone of a 32-pixel pattern, and the light on this pixel of it."""
    rng = Random(11)
    seeds = [(i * 32 / 3 + j % 2 * 5 + rng.uniform(-3, 3), j * 8 + rng.uniform(-2, 2), rng.uniform(-.08, .08))
             for i in range(3) for j in range(4)]
    ways = [((sx - x + 16) % 32 - 16, (sy - y + 16) % 32 - 16, tone) for sx, sy, tone in seeds]
    first, second = sorted(ways, key=lambda way: math.hypot(way[0], 1.25 * way[1]))[:2]
    gap = math.hypot(second[0], 1.25 * second[1]) - math.hypot(first[0], 1.25 * first[1])
    bevel = math.copysign(0.15, 0.6 * first[0] + first[1]) if gap < 3.2 else 0
    return first[0], first[1], -0.33 if gap < 1.1 else first[2] + bevel


def brick(x: int, y: int) -> float:
    """The light on a pixel of masonry."""
    across, down = (x + y // 8 % 2 * 8) % 16, y % 8
    if across == 15 or down == 7:
        return -0.32
    tone = (0, -0.1, 0.06, -0.04, 0.02)[((x + y // 8 % 2 * 8) // 16 % 2 * 3 + y // 8 % 4) % 5]
    return tone + (0.17 if across == 0 or down == 0 else -0.14 if (x * 7 + y * 13) % 31 < 2 else 0)


def ground_pixel(tile: Ground, x: int, y: int) -> Color | None:
    def below_surface(at_x: float, at_y: float) -> float:
        return at_y + 0.5 - tile.left - (tile.right - tile.left) * (at_x + 0.5) / SIZE

    def from_sides(at_x: float, at_y: float) -> float:
        return min([{"l": at_x, "r": 15 - at_x, "b": 15 - at_y}[side] for side in tile.open_sides] + [99])

    u, v = x + SIZE * tile.column, y + SIZE * tile.row
    depth, side = below_surface(x, y), from_sides(x, y)
    if depth < 0 or depth + side < 2:
        return None
    fringe = (7, 8, 9, 8, 6, 5, 6, 8, 10, 9, 7, 5, 6, 7, 6, 5)[(u + u // 16 * 5) % 16]
    fringe -= {"earth": 0, "ruin": 3, "rock": 4}[tile.material]
    if depth < fringe:
        if tile.material == "rock":
            return CAVE[5 if depth < 2 else 4]
        if depth > fringe - 1 or side < 1:
            return LEAF[2]
        return LEAF[5 if depth < 2 else 4 if depth < fringe - 3 else 3]
    colors = {"earth": SOIL, "rock": CAVE[:5], "ruin": STONE[:5]}[tile.material]
    dx, dy, light = cobble(u, v)
    if tile.material == "ruin":
        dx, dy, light = 7.5 - (u + v // 8 % 2 * 8) % 16, 3.5 - v % 8, brick(u, v)
    if side < 1 or depth < fringe + 2:
        return colors[0 if side < 1 else 1]
    # Whole stones fade into the dark, so that the edge of the light is ragged.
    lit = max(1 - below_surface(x + dx, y + dy) / 34 if tile.left > DEEP else 0,
              0.8 - from_sides(x + dx, y + dy) / 16)
    level = 0.3 + 0.62 * lit + light if lit > 0.1 else 0
    return shade(colors, max(0.2 + 0.35 * light, level), x, y, dither=0)


def crag_pixel(tile: Trim, x: int, y: int) -> Color | None:
    """Rock in the background, which ends raggedly at its open sides and is mossy on top."""
    u, v = x + SIZE * tile.column, y + SIZE * tile.row
    inset = min([{"l": x, "r": 15 - x, "t": y}[side] for side in tile.open_sides] + [99])
    dx, dy, light = cobble(u // 2 % 32, v // 2 % 32) if tile.kind == "cave wall" else cobble(u, v // 2 % 32)
    inset -= round(5 + 3 * math.sin(v * math.tau / 32) + 2 * math.sin(math.tau * (v * 5 / 64 + u / 16)))
    if "t" in tile.open_sides:
        corner = math.hypot(*(max(0, 13 - d) for d in (y, x if "l" in tile.open_sides else 99)))
        inset = min(inset + 3, round(13 - corner))
    if inset < 0:
        return None
    if tile.kind == "cave wall":
        return CAVE[2] if inset < 2 else shade(CAVE[:3], 0.3 + 0.7 * light + 0.03 * (dx + dy), x, y, dither=0)
    if "t" in tile.open_sides and y < 11 + x % 3 or inset < 2 and light > 0:
        return PINE[4 if inset < 2 else 3]
    return shade(STONE[1:2] + HAZE[1:5], 0.4 + 0.8 * light + 0.035 * dx, x, y, dither=0)


def trim_pixel(tile: Trim, x: int, y: int) -> Color | None:
    u, v = x + SIZE * tile.column, y + SIZE * tile.row
    turn = math.tau * tile.frame / WAVES
    if tile.kind == "plank":  # its column is 0 at the left end and 2 at the right
        if y < 6:
            return WOOD[0 if y == 5 or u in (0, 47) else 2 if x % 8 == 7 else (5, 4, 4, 3, 2)[y]]
        return WOOD[1] if y < 8 and 3 < x < 12 else None
    if tile.kind == "post":
        return WOOD[1 if v % 16 in (9, 11) else (3, 2, 2, 1)[x - 6]] if 6 <= x < 10 else None
    if tile.kind in ("cave wall", "cliff"):
        return crag_pixel(tile, x, y)
    if tile.kind == "column":  # its row is 0 at the top
        if tile.row == 0 and y < 6:
            return STONE[(4, 3, 3, 2, 3, 1)[y]] if y < 4 or 0 < x < 15 else None
        return STONE[1 if y == 15 else (2, 4, 3, 4, 3, 2, 3, 2, 2, 1, 2, 1)[x - 2]] if 2 <= x < 14 else None
    if tile.kind == "waterfall":
        strand = Random(u // 2)
        along = (v - tile.frame * 8 + strand.randrange(32)) % 32
        return WATER[4] if along < strand.randint(2, 12) else WATER[3 if strand.random() < 0.7 else 2]
    if tile.kind == "waves":
        depth = y - 3 - 1.2 * math.sin(math.tau * x / 16 + turn)
        glint = y in (8, 12) and (x + y * 3 + tile.frame * 4) % 16 < 4
        if depth < 1:
            return BLUE[5] if depth >= 0 else None
        return WATER[4] if glint else shade(WATER[1:], 1 - depth / 13, x, y, dither=0.7)
    return shade(WATER[:2], 1 - v / 24, x, y, dither=0.9)


def draw_tile(tile: Tile) -> Canvas:
    canvas = Canvas(SIZE, SIZE)
    for x, y in canvas.points():
        color = ground_pixel(tile, x, y) if isinstance(tile, Ground) else trim_pixel(tile, x, y)
        if color:
            canvas.put(x, y, color)
    return canvas
