"""The paving of one court, its walls, and what else is built of blocks."""

import math
from collections.abc import Callable, Hashable
from random import Random

from canvas import BAYER, shade
from palette import LEAF, NIGHT, PINE, STONE
from survivors.graveyard import noise
from survivors.magic import dimmed

from .relief import SIDES, Relief

COURT = (448, 256)
MIDDLE = (232, 168)
SQUASH = 0.56  # a circle on the ground is this much lower than it is wide
ROCK = (dimmed(STONE[0:2], 3)[:-1] + dimmed(STONE[1:3], 4)[:-1] + dimmed(STONE[2:4], 4)[:-1]
        + dimmed(STONE[3:5], 4))

Point = tuple[int, int]


def lay(relief: Relief, block_at: Callable[[int, int], Hashable], random: Random, tone: float,
        base: float = 0) -> None:
    """Bevelled blocks with mortar between them. `block_at` names each pixel's block, or gives None."""
    blocks = {point: block for point in relief.points() if (block := block_at(*point)) is not None}

    def same(x: int, y: int, block: Hashable) -> bool:
        return blocks.get((x % relief.width, y % relief.height) if relief.wraps else (x, y)) == block

    faces = {(x, y) for (x, y), block in blocks.items() if same(x + 1, y, block) and same(x, y + 1, block)}
    looks = {block: (random.gauss(tone, 0.06), random.gauss(0, 0.04), random.gauss(0, 0.04))
             for block in dict.fromkeys(blocks.values())}
    wear = noise(random, 110)
    corners: dict[Hashable, Point] = {}
    for (x, y), block in blocks.items():
        open_sides = sum(((x + dx) % relief.width, (y + dy) % relief.height) not in faces for dx, dy in SIDES)
        if (x, y) not in faces or (open_sides > 1 and random.random() < 0.7):
            relief.carve(x, y, shade(ROCK, tone - 0.4, x, y, dither=0), base)
            continue
        level, tilt_x, tilt_y = looks[block]
        left, top = corners.setdefault(block, (x, y))
        pit = wear(x, y * 1.5) < 0.24
        tilt = max(-0.5, min(0.5, tilt_x * (x - left) + tilt_y * (y - top)))
        level += 0.08 * ((x, y - 1) not in faces) - 0.08 * ((x, y + 1) not in faces) - 0.07 * pit
        relief.carve(x, y, shade(ROCK, level, x, y, dither=0),
                     base + 1.1 - 0.35 * open_sides - 0.3 * pit + tilt)


def courses(random: Random, size: Point, height: int, widths: Point) -> dict[Point, Point]:
    """Rows of blocks of uneven width, which join up from right to left."""
    blocks: dict[Point, Point] = {}
    for top in range(0, size[1], height):
        start = left = random.randrange(widths[1])
        while left < start + size[0]:
            room = start + size[0] - left
            width = room if room < widths[0] + widths[1] else random.randint(*widths)
            blocks |= {((left + x) % size[0], top + y): (left, top)
                       for x in range(width) for y in range(height)}
            left += width
    return blocks


def ring_block(u: float, v: float, inner: float, depth: float, length: float) -> tuple[str, int, int]:
    """The block at a place among rings that start `inner` from the middle."""
    ring = int((math.hypot(u, v) - inner) / depth)
    count = round(math.tau * (inner + depth * (ring + 0.5)) / length)
    return "ring", ring, int((math.atan2(v, u) / math.tau + 0.37 * ring) % 1 * count)


def floor(random: Random) -> Relief:
    """Flagstones around rings of paving, with grass wherever few people walk."""
    relief = Relief(*COURT, wraps=True)
    flags = courses(random, COURT, 8, (9, 17))

    def from_middle(x: int, y: int) -> tuple[float, float]:
        return x + 0.5 - MIDDLE[0], (y + 0.5 - MIDDLE[1]) / SQUASH

    def block_at(x: int, y: int) -> Hashable:
        u, v = from_middle(x, y)
        return ring_block(u, v, 0, 14.3, 17) if math.hypot(u, v) < 128.6 else flags[x, y]

    lay(relief, block_at, random, 0.52)
    broad, fine = noise(random, 9), noise(random, 48)

    def growth(x: int, y: int) -> float:
        u, v = from_middle(x, y)
        trodden = min(math.hypot(u, v) - 122, abs(u) - 26, abs(y - 176) - 16)
        wild = 0.65 * broad(x * 512 / COURT[0], y * 2) + 0.35 * fine(x * 512 / COURT[0], y * 2)
        return wild - 0.5 + max(-0.16, min(0.14, trodden / 130 - 0.12))

    for x, y in relief.points():
        lush = growth(x, y)
        if lush > 0.03:
            relief.carve(x, y, shade(PINE, 0.45 + lush, x, y), 1)
        elif lush > -0.1 and relief.heights[x, y] < 0.6 + 6 * lush + 0.6 * random.random():
            relief.carve(x, y, PINE[2 + (lush > -0.04)], 0.5)
    for _ in range(9000):
        x, y = random.randrange(COURT[0]), random.randrange(4, COURT[1])
        if growth(x, y) > 0.01:
            lean, colors = random.choice((-1, 0, 0, 1)), random.choice((PINE, PINE, LEAF))
            for up in range(random.randint(2, 3)):
                relief.carve(x + lean * (up // 2), y - up, colors[2 + up], 1.1 + 0.3 * up)
    return relief


def wall(random: Random) -> Relief:
    """A row of eight capstones over three rows of tiles for the face."""
    relief = Relief(128, 64, wraps=True)
    bricks = courses(random, (128, 64), 6, (9, 15))
    lay(relief, lambda x, y: (x // 16, y // 8) if y < 16 else None, random, 0.36)
    lay(relief, lambda x, y: bricks[x, y - 2] if 20 <= y < 56 else None, random, 0.54)
    lay(relief, lambda x, y: (x + 5) % 128 // 16 if 16 <= y < 20 else None, random, 0.72, base=1.5)
    lay(relief, lambda x, y: (x + 9) % 128 // 16 if y >= 56 else None, random, 0.5, base=1)
    relief.upright = {(x, y) for x, y in relief.points() if y >= 16}
    return relief


def arch_depth(x: float, y: float, half_width: float, spring: float) -> float:
    """How far a place is outside a pointed arch around x = 0, whose curves start at the height `spring`."""
    return math.hypot(abs(x) + half_width / 2, min(0, y - spring)) - 1.5 * half_width


def arch(random: Random, size: Point, half_width: int, spring: int, thickness: int) -> Relief:
    """The stones around a doorway or a window."""
    relief = Relief(*size)

    def block_at(x: int, y: int) -> Hashable:
        u = x + 0.5 - size[0] / 2
        if not 0 <= arch_depth(u, y, half_width, spring) < thickness:
            return None
        turn = math.atan2(y - spring, abs(u) + half_width / 2)
        along = y - spring if y > spring else turn * 1.7 * half_width
        return u < 0, along // (thickness + 1)

    lay(relief, block_at, random, 0.7)
    relief.upright = set(relief.pixels)
    return relief


def gate(random: Random) -> Relief:
    """It spans a gap of three tiles in a wall."""
    stones = arch(random, (64, 64), 18, 44, 7)
    relief = Relief(64, 64)
    behind = wall(random)
    for x, y in relief.points():
        source = stones if (x, y) in stones.pixels else behind
        if arch_depth(x - 31.5, y, 18, 44) >= 0 and (source is stones or 8 <= x < 56):
            relief.carve(x, y, source.pixels[x, y], source.heights[x, y] + (source is stones))
        elif 8 <= x < 56 and BAYER[y % 4][x % 4] / 16 < (62 - y) / 26:  # the gloom of the passage
            relief.put(x, y, NIGHT[1])
    relief.upright = behind.upright
    return relief


def basin(random: Random) -> Relief:
    """The kerb of a pool."""
    relief = Relief(160, 96)

    def kerb(drop: int) -> Callable[[int, int], Hashable]:
        def block_at(x: int, y: int) -> Hashable:
            u, v = x - 79.5, (y - drop - 44.5) / SQUASH
            return ring_block(u, v, 69, 10, 16) if 69 <= math.hypot(u, v) < 79 else None
        return block_at

    lay(relief, kerb(4), random, 0.3)
    relief.upright = set(relief.pixels)
    lay(relief, kerb(0), random, 0.62, base=1.5)
    return relief
